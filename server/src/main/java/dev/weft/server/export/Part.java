package dev.weft.server.export;

import static java.util.Objects.requireNonNull;

import dev.weft.api.Transaction;
import dev.weft.api.wire.RowSource;
import dev.weft.engine.value.ValueText;

import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/// The nodes whose first label is one, or the relationships of one type: mostly, things with the same properties.
///
/// @param name the empty text for the nodes without a label
/// @param soleNames the labels, or the type, of all that has this name. Null if they differ from node to node
/// @param keys of the properties, in order
record Part(boolean ofNodes, String name, @Nullable List<String> soleNames, List<String> keys) {
    /// The engine reads a key for a batch of rows at once. Of more keys than this, most rows have only a few.
    private static final int MOST_KEYS_AS_COLUMNS = 256;

    /// Nodes come first.
    static List<Part> allOf(Transaction snapshot) {
        Set<String> firstLabels = new TreeSet<>();
        Map<String, List<List<String>>> setsByLabel = new HashMap<>();
        for (List<@Nullable Object> row : snapshot.query("MATCH (n) RETURN DISTINCT labels(n)").rows()) {
            List<String> labels = texts(row.getFirst());
            firstLabels.add(first(labels));
            for (String label : labels.isEmpty() ? List.of("") : labels) {
                setsByLabel.computeIfAbsent(label, _ -> new ArrayList<>()).add(labels);
            }
        }
        List<Part> parts = new ArrayList<>();
        for (String label : firstLabels) {
            List<List<String>> sets = requireNonNull(setsByLabel.get(label));
            List<String> keys = sorted(snapshot, match(true, label) + " UNWIND keys(n) AS key RETURN DISTINCT key");
            parts.add(new Part(true, label, sets.size() == 1 ? sets.getFirst() : null, keys));
        }
        // A scan of one type visits every node, so all types share this one.
        Map<String, List<String>> keysByType = new HashMap<>();
        String ofTypes = "MATCH ()-[r]->() UNWIND keys(r) AS key RETURN DISTINCT type(r), key";
        for (List<@Nullable Object> row : snapshot.query(ofTypes).rows()) {
            keysByType
                    .computeIfAbsent(String.valueOf(row.get(0)), _ -> new ArrayList<>())
                    .add(String.valueOf(row.get(1)));
        }
        for (String type : sorted(snapshot, "CALL db.relationshipTypes()")) {
            List<String> keys = keysByType.getOrDefault(type, List.of()).stream().sorted().toList();
            parts.add(new Part(false, type, List.of(type), keys));
        }
        return parts;
    }

    /// Returns how many there were.
    long forEach(Transaction snapshot, EntityVisitor visitor) throws IOException {
        List<String> items = new ArrayList<>(ofNodes ? List.of("id(n)") : List.of("id(a)", "id(b)"));
        if (soleNames == null) {
            items.add("labels(n)");
        }
        if (keys.size() > MOST_KEYS_AS_COLUMNS) {
            items.add("properties(n)");
        } else {
            keys.forEach(key -> items.add("n." + ValueText.quoted(key)));
        }
        RowSource rows = (RowSource) snapshot.query(match(ofNodes, name) + " RETURN " + String.join(", ", items));
        long count = 0;
        for (var entity = new EntitySink(this, visitor); rows.next(entity); ) {
            count += entity.endRow() ? 1 : 0;
        }
        return count;
    }

    /// Whether a node that has this label is of this part, and not of an earlier label's.
    boolean holds(List<String> labels) {
        return first(labels).equals(name);
    }

    static List<String> texts(@Nullable Object list) {
        return ((List<?>) requireNonNull(list)).stream().map(String::valueOf).toList();
    }

    private static String match(boolean ofNodes, String name) {
        String match =
                !ofNodes ? "MATCH (a)-[n:%s]->(b)" : name.isEmpty() ? "MATCH (n) WHERE labels(n) = []" : "MATCH (n:%s)";
        return match.formatted(ValueText.name(name));
    }

    private static List<String> sorted(Transaction snapshot, String query) {
        return snapshot.query(query).rows().stream().map(row -> String.valueOf(row.getFirst())).sorted().toList();
    }

    private static String first(List<String> labels) {
        return labels.isEmpty() ? "" : Collections.min(labels);
    }
}
