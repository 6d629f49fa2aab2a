package dev.weft.cypher.session;

import dev.weft.api.GraphPath;
import dev.weft.api.Node;
import dev.weft.api.Relationship;
import dev.weft.api.wire.RowSink;
import dev.weft.cypher.procedure.survey.VirtualEntity;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.graph.EntityData;
import dev.weft.engine.graph.GraphReader;
import dev.weft.engine.graph.GraphTransaction;
import dev.weft.engine.heap.Holding;
import dev.weft.engine.value.EntityRef;
import dev.weft.engine.value.NodeRef;
import dev.weft.engine.value.PathRef;
import dev.weft.engine.value.RelationshipRef;
import dev.weft.engine.work.Cancellation;

import org.jspecify.annotations.Nullable;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/// Gives the nodes, relationships and paths in a value their data, so that it outlives the transaction.
final class ResultValues {
    /// A box and a reference. A text counts in full wherever it occurs, as it does once it is encoded.
    private static final int VALUE_BYTES = 32;

    private static final int CONTAINER_BYTES = 96;

    private final GraphReader graph;
    private final Cancellation cancellation;
    private final Holding holding;
    private @Nullable EntityData data;

    ResultValues(GraphTransaction transaction) {
        graph = transaction.latest().newReader();
        cancellation = transaction.cancellation();
        holding = transaction.newResultHolding();
    }

    /// Stops counting the values exported so far, which have been handed over or dropped.
    void release() {
        holding.dropValues();
    }

    /// What the values exported since [#release] take.
    long bytes() {
        return holding.valueBytes();
    }

    /// Boxes only what the sink has no plainer form for.
    void send(Column column, int row, RowSink sink) {
        ColumnKind kind = column.isNull(row) ? ColumnKind.NULL : column.kind();
        if (kind != ColumnKind.NODE && kind != ColumnKind.RELATIONSHIP && kind != ColumnKind.OBJECT) {
            sink.cell(column, row);
            return;
        }
        Object value = column.get(row);
        if (value instanceof NodeRef node) {
            EntityData found = read(node);
            sink.node(node, found.labels(), found.keys(), found.values());
        } else if (value instanceof RelationshipRef relationship) {
            EntityData found = read(relationship);
            sink.relationship(relationship, graph.type(relationship), found.keys(), found.values());
        } else if (value instanceof List<?> list && list.size() > Column.BATCH_ROWS) {
            holding.addValueBytes((long) list.size() * VALUE_BYTES);
            sink.value(exportedAsRead(list));
        } else {
            sink.value(export(value));
        }
    }

    /// A copy of a long list would outlive several collections, which costs far more than encoding it.
    private List<@Nullable Object> exportedAsRead(List<?> list) {
        return new AbstractList<@Nullable Object>() {
            @Override
            public @Nullable Object get(int index) {
                if (index % Column.BATCH_ROWS == 0) {
                    cancellation.check();
                }
                Object element = list.get(index);
                return element instanceof Number ? element : export(element);
            }

            @Override
            public int size() {
                return list.size();
            }
        };
    }

    @Nullable Object export(@Nullable Object value) {
        holding.addValueBytes(VALUE_BYTES + ownBytes(value));
        return switch (value) {
            case NodeRef node -> node(node);
            case RelationshipRef relationship -> relationship(relationship);
            case PathRef path ->
                    new GraphPath(
                            path.nodes().stream().map(this::node).toList(),
                            path.relationships().stream().map(this::relationship).toList());
            case VirtualEntity virtual -> virtual.entity();
            case List<?> list -> {
                List<@Nullable Object> elements = new ArrayList<>();
                for (Object element : list) {
                    if (elements.size() % Column.BATCH_ROWS == 0) {
                        cancellation.check();
                    }
                    elements.add(export(element));
                }
                yield elements;
            }
            case Map<?, ?> map -> {
                Map<String, @Nullable Object> entries = new LinkedHashMap<>();
                map.forEach((key, entry) -> entries.put((String) key, export(entry)));
                yield entries;
            }
            case null, default -> value;
        };
    }

    private static long ownBytes(@Nullable Object value) {
        return switch (value) {
            case String text -> text.length();
            case byte[] bytes -> bytes.length;
            case Number _, Boolean _ -> 0;
            case Map<?, ?> map -> CONTAINER_BYTES + (long) map.size() * VALUE_BYTES;
            case null, default -> CONTAINER_BYTES;
        };
    }

    private <T> T counted(T properties) {
        holding.addValue(properties);
        return properties;
    }

    /// A deleted entity comes out empty, as in Neo4j.
    private EntityData read(EntityRef entity) {
        if (data == null) {
            data = new EntityData();
        }
        graph.read(entity, data);
        return data;
    }

    private Node node(NodeRef node) {
        EntityData found = read(node);
        return new Node(node.id(), node.elementId(), found.labels(), counted(found.properties()));
    }

    private Relationship relationship(RelationshipRef relationship) {
        return new Relationship(
                relationship.id(),
                relationship.elementId(),
                graph.type(relationship),
                new NodeRef(relationship.start()),
                new NodeRef(relationship.end()),
                counted(read(relationship).properties()));
    }
}
