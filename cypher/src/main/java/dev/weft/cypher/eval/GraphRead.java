package dev.weft.cypher.eval;

import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.batch.Evaluator;
import dev.weft.cypher.function.entity.Properties;
import dev.weft.cypher.function.entity.PropertyReader;
import dev.weft.engine.column.Column;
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
        PropertyReader reader = new PropertyReader(graph);
        return new GraphRead(target) {
            @Override
            boolean tryReadAll(Column values, int rows, Column results) {
                return reader.tryRead(values, key, rows, results);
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
            boolean tryReadAll(Column values, int rows, Column results) {
                boolean areEntities = values.kind().isEntity();
                if (areEntities) {
                    graph.hasLabel(values, label, results);
                }
                return areEntities;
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

    /// Answers for a whole column, if it can.
    abstract boolean tryReadAll(Column values, int rows, Column results);

    abstract @Nullable Object read(Object value);

    @Override
    public final Column evaluate(Batch rows) {
        Column targets = target.evaluate(rows);
        if (tryReadAll(targets, rows.size(), out)) {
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
