package dev.weft.cypher.eval;

import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.batch.Evaluator;
import dev.weft.cypher.function.Properties;
import dev.weft.cypher.function.temporal.TemporalColumns;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.column.MapRows;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.graph.GraphReader;
import dev.weft.engine.value.NodeRef;
import dev.weft.engine.value.RelationshipRef;
import dev.weft.engine.value.ValueText;

import org.jspecify.annotations.Nullable;

/// Asks something of each value, which the store answers for a whole column if that holds only nodes or only
/// relationships.
abstract class GraphRead implements Evaluator {
    private final Evaluator target;
    private final Column out = new Column();

    private GraphRead(Evaluator target) {
        this.target = target;
    }

    /// `target.key`.
    static Evaluator property(Evaluator target, String key, GraphReader graph) {
        return new GraphRead(target) {
            private @Nullable MapRows maps;
            private @Nullable RepeatedReads repeated;

            @Override
            void readAll(Column entities, Column results) {
                if (RepeatedReads.areLikely(entities)) {
                    repeated = repeated == null ? new RepeatedReads() : repeated;
                    if (repeated.tryRead(graph, entities, key, results)) {
                        return;
                    }
                }
                graph.readProperty(entities, key, results);
            }

            @Override
            boolean tryReadWords(Column values, int rows, Column results) {
                if (values.kind() != ColumnKind.OBJECT) {
                    return TemporalColumns.tryRead(values, key, rows, results);
                }
                maps = maps == null ? new MapRows() : maps;
                boolean ofOneTable = rows > 0 && maps.open(values, 0, false) == rows;
                if (ofOneTable) {
                    maps.read(key, results);
                }
                return ofOneTable;
            }

            @Override
            @Nullable Object read(Object value) {
                return Properties.of(value, key, graph);
            }
        };
    }

    /// `target:Label`, which for a relationship tests its type.
    static Evaluator hasLabel(Evaluator target, String label, GraphReader graph) {
        return new GraphRead(target) {
            @Override
            void readAll(Column entities, Column results) {
                graph.hasLabel(entities, label, results);
            }

            @Override
            Object read(Object value) {
                return switch (value) {
                    case NodeRef node -> graph.labels(node).contains(label);
                    case RelationshipRef relationship -> graph.type(relationship).equals(label);
                    default ->
                            throw new WeftException(
                                    ErrorCode.TYPE,
                                    "Type mismatch: expected a node or a relationship to test for :%s, but got %s."
                                            .formatted(ValueText.name(label), ValueText.describe(value)));
                };
            }
        };
    }

    abstract void readAll(Column entities, Column results);

    abstract @Nullable Object read(Object value);

    /// Answers for a whole column of other values, if it can.
    boolean tryReadWords(Column values, int rows, Column results) {
        return false;
    }

    @Override
    public final Column evaluate(Batch rows) {
        Column targets = target.evaluate(rows);
        if (targets.kind() == ColumnKind.NODE || targets.kind() == ColumnKind.RELATIONSHIP) {
            readAll(targets, out);
            return out;
        }
        if (tryReadWords(targets, rows.size(), out)) {
            return out;
        }
        out.clear();
        for (int row = 0; row < rows.size(); row++) {
            Object value = targets.get(row);
            out.append(value == null ? null : read(value));
        }
        return out;
    }
}
