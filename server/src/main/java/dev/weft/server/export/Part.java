package dev.weft.server.export;

import static java.util.Objects.requireNonNull;

import dev.weft.api.Transaction;
import dev.weft.api.wire.RowSource;
import dev.weft.engine.value.ValueText;

import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/// The nodes whose first label is one, or the relationships of one type: mostly, things with the same properties.
///
/// @param name the empty text for the nodes without a label
record Part(boolean ofNodes, String name) {

    interface Visitor {
        void visit(Entity entity) throws IOException;
    }

    /// Nodes come first.
    static List<Part> allOf(Transaction snapshot) {
        List<Part> parts = new ArrayList<>();
        Set<String> firstLabels = new TreeSet<>();
        for (List<@Nullable Object> row : snapshot.query("MATCH (n) RETURN DISTINCT labels(n)").rows()) {
            firstLabels.add(first(((List<?>) requireNonNull(row.getFirst())).stream().map(String::valueOf).toList()));
        }
        firstLabels.forEach(label -> parts.add(new Part(true, label)));
        for (List<@Nullable Object> row :
                snapshot.query("MATCH ()-[r]->() RETURN DISTINCT type(r) AS type ORDER BY type").rows()) {
            parts.add(new Part(false, String.valueOf(row.getFirst())));
        }
        return parts;
    }

    /// Returns how many there were.
    long forEach(Transaction snapshot, Visitor visitor) throws IOException {
        String query =
                !ofNodes
                        ? "MATCH ()-[n:%s]->() RETURN n"
                        : name.isEmpty() ? "MATCH (n) WHERE labels(n) = [] RETURN n" : "MATCH (n:%s) RETURN n";
        long count = 0;
        RowSource rows = (RowSource) snapshot.query(query.formatted(ValueText.name(name)));
        for (Entity entity = new Entity(); rows.next(entity); ) {
            if (first(entity.names).equals(name)) {
                visitor.visit(entity);
                count++;
            }
        }
        return count;
    }

    private static String first(List<String> labels) {
        return labels.isEmpty() ? "" : labels.size() == 1 ? labels.getFirst() : Collections.min(labels);
    }
}
