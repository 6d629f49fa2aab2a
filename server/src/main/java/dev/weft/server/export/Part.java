package dev.weft.server.export;

import static java.util.Objects.requireNonNull;

import dev.weft.api.Node;
import dev.weft.api.Relationship;
import dev.weft.api.Result;
import dev.weft.api.Transaction;
import dev.weft.engine.value.ValueText;

import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/// The nodes whose first label is one, or the relationships of one type: mostly, things with the same properties.
///
/// @param name the empty text for the nodes without a label
record Part(boolean ofNodes, String name) {
    /// A node has its id and its labels; a relationship the ids of its ends and its type.
    record Entity(List<Long> ids, List<String> names, Map<String, Object> properties) {}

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
        Result rows = snapshot.query(query.formatted(ValueText.name(name)));
        while (rows.next()) {
            if (rows.get(0) instanceof Relationship link) {
                visitor.visit(
                        new Entity(
                                List.of((long) link.start().id(), (long) link.end().id()),
                                List.of(name),
                                link.properties()));
                count++;
            } else if (rows.get(0) instanceof Node node && first(node.labels()).equals(name)) {
                visitor.visit(new Entity(List.of(node.id()), node.labels(), node.properties()));
                count++;
            }
        }
        return count;
    }

    private static String first(List<String> labels) {
        return labels.isEmpty() ? "" : Collections.min(labels);
    }
}
