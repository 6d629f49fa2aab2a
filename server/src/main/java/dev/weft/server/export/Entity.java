package dev.weft.server.export;

import static java.util.Objects.requireNonNull;

import dev.weft.api.Node;
import dev.weft.api.Relationship;
import dev.weft.api.wire.RowSink;
import dev.weft.engine.column.Column;
import dev.weft.engine.value.NodeRef;
import dev.weft.engine.value.RelationshipRef;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/// The node or the relationship that a [Part] has reached. It is filled again for each, with no map made.
final class Entity implements RowSink {
    /// A node's id, or those of a relationship's ends.
    final List<Long> ids = new ArrayList<>();

    /// Its labels, or its type.
    final List<String> names = new ArrayList<>();

    final List<String> keys = new ArrayList<>();
    final List<Object> values = new ArrayList<>();

    @Override
    public void node(NodeRef node, List<String> labels, List<String> ownKeys, List<Column> cells) {
        fill(ownKeys, cells);
        ids.add((long) node.id());
        names.addAll(labels);
    }

    @Override
    public void relationship(RelationshipRef relationship, String type, List<String> ownKeys, List<Column> cells) {
        fill(ownKeys, cells);
        join(relationship.start(), relationship.end(), type);
    }

    /// The first rows of a result have been drawn ahead, and so come boxed.
    @Override
    public void value(@Nullable Object value) {
        switch (requireNonNull(value)) {
            case Node node -> {
                fill(node.properties());
                ids.add(node.id());
                names.addAll(node.labels());
            }
            case Relationship link -> {
                fill(link.properties());
                join(link.start().id(), link.end().id(), link.type());
            }
            default -> throw new IllegalArgumentException("neither a node nor a relationship: " + value);
        }
    }

    @Override
    public void cell(Column column, int row) {
        value(column.get(row));
    }

    private void join(long start, long end, String type) {
        ids.add(start);
        ids.add(end);
        names.add(type);
    }

    private void clear() {
        ids.clear();
        names.clear();
        keys.clear();
        values.clear();
    }

    private void fill(Map<String, Object> properties) {
        clear();
        keys.addAll(properties.keySet());
        values.addAll(properties.values());
    }

    private void fill(List<String> ownKeys, List<Column> cells) {
        clear();
        for (int i = 0; i < ownKeys.size(); i++) {
            keys.add(ownKeys.get(i));
            values.add(requireNonNull(cells.get(i).get(0)));
        }
    }
}
