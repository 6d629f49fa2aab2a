package dev.weft.server.export;

import dev.weft.api.wire.RowSink;
import dev.weft.engine.column.Column;
import dev.weft.engine.value.NodeRef;
import dev.weft.engine.value.RelationshipRef;

import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/// Hands the rows of a [Part]'s query to a visitor. A row has the ids, the labels unless the part knows them, and then
/// either a value for each key or one map of them all.
final class EntitySink implements RowSink {
    private final Part part;
    private final EntityVisitor visitor;
    private final long[] ids;
    private final int firstProperty;
    private final Column boxed = new Column();
    private int place;
    private boolean held;

    EntitySink(Part part, EntityVisitor visitor) {
        this.part = part;
        this.visitor = visitor;
        ids = new long[part.ofNodes() ? 1 : 2];
        firstProperty = ids.length + (part.soleNames() == null ? 1 : 0);
    }

    @Override
    public void cell(Column column, int row) {
        if (place >= firstProperty) {
            if (held && !column.isNull(row)) {
                visitor.property(place - firstProperty, column, row);
            }
        } else if (place < ids.length) {
            ids[place] = column.words()[row];
            List<String> names = part.soleNames();
            if (place == ids.length - 1 && names != null) {
                begin(names, true);
            }
        } else {
            List<String> labels = Part.texts(column.get(row));
            begin(labels, part.holds(labels));
        }
        place++;
    }

    @Override
    public void value(@Nullable Object value) {
        if (!(value instanceof Map<?, ?> properties)) {
            cell(columnOf(value), 0);
        } else if (held) {
            new TreeMap<>(properties)
                    .forEach(
                            (key, each) ->
                                    visitor.property(
                                            Collections.binarySearch(part.keys(), (String) key), columnOf(each), 0));
        }
    }

    @Override
    public void node(NodeRef node, List<String> labels, List<String> keys, List<Column> values) {
        throw new IllegalArgumentException("a part's query returns no node");
    }

    @Override
    public void relationship(RelationshipRef relationship, String type, List<String> keys, List<Column> values) {
        throw new IllegalArgumentException("a part's query returns no relationship");
    }

    /// Returns whether the row was of the part.
    boolean endRow() throws IOException {
        place = 0;
        if (held) {
            visitor.end();
        }
        return held;
    }

    private void begin(List<String> names, boolean ofPart) {
        held = ofPart;
        if (held) {
            visitor.begin(ids, names);
        }
    }

    private Column columnOf(@Nullable Object value) {
        boxed.fill(value, 1);
        return boxed;
    }
}
