package dev.weft.cypher.eval;

import dev.weft.cypher.function.Kernel;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.value.ArrayMap;
import dev.weft.engine.value.MapKeys;
import dev.weft.engine.value.NodeRef;
import dev.weft.engine.value.PathRef;
import dev.weft.engine.value.RelationshipRef;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/// The kernels that put lists, maps and paths together.
final class Constructors {
    private Constructors() {}

    /// Elements of one kind stay unboxed. A single list does not, as it may be a constant that many rows will share.
    static void lists(Column[] elements, int rows, Column out) {
        out.clear();
        if (rows == 1 || !areOfOneKind(elements)) {
            for (int row = 0; row < rows; row++) {
                out.append(Arrays.asList(valuesOf(elements, row)));
            }
            return;
        }
        Column unboxed = out.ownElements();
        for (int row = 0; row < rows; row++) {
            for (Column element : elements) {
                unboxed.appendRow(element, row);
            }
            out.appendList(row * elements.length, elements.length);
        }
    }

    /// A key that comes twice has the later value.
    static Kernel maps(List<String> keys) {
        Map<String, Integer> sources = new LinkedHashMap<>();
        for (int i = 0; i < keys.size(); i++) {
            sources.put(keys.get(i), i);
        }
        MapKeys shared = new MapKeys(sources.keySet());
        Column[] columns = new Column[sources.size()];
        return (values, rows, out) -> {
            int place = 0;
            for (int source : sources.values()) {
                columns[place++] = values[source];
            }
            out.clear();
            for (int row = 0; row < rows; row++) {
                out.append(new ArrayMap(shared, valuesOf(columns, row)));
            }
        };
    }

    /// The first of `parts` is the start node, and the others are hops.
    static void paths(Column[] parts, int rows, Column out) {
        out.clear();
        for (int row = 0; row < rows; row++) {
            out.append(path(parts, row));
        }
    }

    @SuppressWarnings("unchecked") // The lists are those of a pattern's edges.
    private static @Nullable PathRef path(Column[] parts, int row) {
        List<List<RelationshipRef>> hops = new ArrayList<>(parts.length - 1);
        for (int i = 1; i < parts.length; i++) {
            Object hop = parts[i].get(row);
            if (hop == null) {
                return null;
            }
            hops.add(hop instanceof RelationshipRef one ? List.of(one) : (List<RelationshipRef>) hop);
        }
        return parts[0].get(row) instanceof NodeRef start ? PathRef.along(start, hops) : null;
    }

    private static @Nullable Object[] valuesOf(Column[] columns, int row) {
        @Nullable Object[] values = new Object[columns.length];
        for (int i = 0; i < values.length; i++) {
            values[i] = columns[i].get(row);
        }
        return values;
    }

    private static boolean areOfOneKind(Column[] columns) {
        for (Column column : columns) {
            if (column.kind() == ColumnKind.OBJECT || column.kind() != columns[0].kind()) {
                return false;
            }
        }
        return true;
    }
}
