package dev.weft.importer.parquet;

import dev.hardwood.metadata.RepetitionType;
import dev.hardwood.schema.SchemaNode;
import dev.hardwood.schema.SchemaNode.GroupNode;
import dev.hardwood.schema.SchemaNode.PrimitiveNode;
import dev.weft.engine.column.Column;
import dev.weft.importer.rows.Nesting;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/// The type of a column, or of a part of one, and the way from its [Leaves] to Cypher's values.
///
/// Each list, map and optional struct is a *layer* of every leaf below it, so any one of those leaves tells where it is
/// null and how many items it has.
sealed interface Shape permits Scalar, Shape.ListOf, Shape.MapOf, Shape.Struct {
    int NO_LAYER = -1;

    /// The place in the schema of one of its leaves.
    int leaf();

    /// Makes `out` some of the chunk's items of this shape. They are rows, unless it lies in a list or a map.
    void read(Leaves[] leaves, int from, int count, Column out);

    /// Throws [UnsupportedOperationException], with a sentence about "the column", for a type that can't be read.
    static Shape of(SchemaNode column) {
        return of(column, 0, 1, false);
    }

    /// @param layer how many layers are around the node
    /// @param counted whether the node's repetition is that of a list around it
    private static Shape of(SchemaNode node, int layer, int depth, boolean counted) {
        boolean repeated = !counted && node.repetitionType() == RepetitionType.REPEATED;
        if (node instanceof PrimitiveNode primitive) {
            return repeated ? new ListOf(layer, Scalar.of(primitive)) : Scalar.of(primitive);
        }
        GroupNode group = (GroupNode) node;
        if (depth == Nesting.DEEPEST) {
            throw new UnsupportedOperationException(
                    "is nested deeper than the limit of " + Nesting.DEEPEST + " levels.");
        }
        if (group.isVariant()) {
            throw new UnsupportedOperationException("has the type VARIANT, which Weft does not read.");
        }
        SchemaNode element = group.getListElement();
        if (element != null && !repeated) {
            return new ListOf(layer, of(element, layer + 1, depth + 1, group.children().contains(element)));
        }
        SchemaNode key = group.getMapKey();
        SchemaNode value = group.getMapValue();
        if (key != null && !repeated) {
            Shape keys = of(key, layer + 1, depth + 1, false);
            return value == null
                    ? new ListOf(layer, keys)
                    : new MapOf(layer, keys, of(value, layer + 1, depth + 1, false));
        }
        if (repeated || group.isList() || group.isMap() || group.children().isEmpty()) {
            throw new UnsupportedOperationException("has a group that is no standard list, map or struct.");
        }
        boolean optional = group.repetitionType() == RepetitionType.OPTIONAL;
        Map<String, Shape> members = new LinkedHashMap<>();
        for (SchemaNode child : group.children()) {
            if (members.put(child.name(), of(child, optional ? layer + 1 : layer, depth + 1, false)) != null) {
                throw new UnsupportedOperationException("has two fields named '" + child.name() + "'.");
            }
        }
        return new Struct(optional ? layer : NO_LAYER, members);
    }

    private static List<@Nullable Object> box(Shape shape, Leaves[] leaves, int from, int to) {
        Column column = new Column();
        shape.read(leaves, from, to - from, column);
        List<@Nullable Object> values = new ArrayList<>(to - from);
        for (int i = 0; i < to - from; i++) {
            values.add(column.get(i));
        }
        return values;
    }

    record ListOf(int layer, Shape element) implements Shape {
        @Override
        public int leaf() {
            return element.leaf();
        }

        @Override
        public void read(Leaves[] leaves, int from, int count, Column out) {
            Leaves any = leaves[leaf()];
            int[] offsets = any.layerOffsets[layer];
            int first = offsets[from];
            out.clear();
            element.read(leaves, first, offsets[from + count] - first, out.ownElements());
            for (int at = from; at < from + count; at++) {
                if (any.layerValidity[layer].isNull(at)) {
                    out.appendNull();
                } else {
                    out.appendList(offsets[at] - first, offsets[at + 1] - offsets[at]);
                }
            }
        }
    }

    /// Cypher's keys are text, so other keys are spelled out. Of equal keys the last wins, as the format says.
    record MapOf(int layer, Shape key, Shape value) implements Shape {
        @Override
        public int leaf() {
            return key.leaf();
        }

        @Override
        public void read(Leaves[] leaves, int from, int count, Column out) {
            Leaves any = leaves[leaf()];
            int[] offsets = any.layerOffsets[layer];
            int first = offsets[from];
            List<@Nullable Object> keys = box(key, leaves, first, offsets[from + count]);
            List<@Nullable Object> values = box(value, leaves, first, offsets[from + count]);
            out.clear();
            for (int at = from; at < from + count; at++) {
                Map<String, @Nullable Object> map = new LinkedHashMap<>();
                for (int entry = offsets[at] - first; entry < offsets[at + 1] - first; entry++) {
                    Object name = keys.get(entry);
                    map.put(
                            name instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : String.valueOf(name),
                            values.get(entry));
                }
                out.append(any.layerValidity[layer].isNull(at) ? null : map);
            }
        }
    }

    record Struct(int layer, Map<String, Shape> members) implements Shape {
        @Override
        public int leaf() {
            return members.values().iterator().next().leaf();
        }

        @Override
        public void read(Leaves[] leaves, int from, int count, Column out) {
            Leaves any = leaves[leaf()];
            Map<String, List<@Nullable Object>> columns = new LinkedHashMap<>();
            members.forEach((name, shape) -> columns.put(name, box(shape, leaves, from, from + count)));
            out.clear();
            for (int i = 0; i < count; i++) {
                Map<String, @Nullable Object> map = LinkedHashMap.newLinkedHashMap(columns.size());
                for (Map.Entry<String, List<@Nullable Object>> column : columns.entrySet()) {
                    map.put(column.getKey(), column.getValue().get(i));
                }
                out.append(layer != NO_LAYER && any.layerValidity[layer].isNull(from + i) ? null : map);
            }
        }
    }
}
