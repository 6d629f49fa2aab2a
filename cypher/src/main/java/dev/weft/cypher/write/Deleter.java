package dev.weft.cypher.write;

import dev.weft.api.Counter;
import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.batch.Evaluator;
import dev.weft.cypher.bound.Step;
import dev.weft.cypher.eval.ExpressionCompiler;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.graph.GraphWriter;
import dev.weft.engine.value.NodeRef;
import dev.weft.engine.value.PathRef;
import dev.weft.engine.value.RelationshipRef;
import dev.weft.engine.value.ValueText;

/// Deletes nodes, relationships and paths.
final class Deleter {
    private final Writing writing;
    private final boolean detach;
    private final Evaluator[] targets;
    private final Column nodes = new Column();
    private final Column relationships = new Column();

    Deleter(Step.Delete step, Writing writing) {
        this.writing = writing;
        this.detach = step.detach();
        this.targets = new ExpressionCompiler(writing.context()).compileAll(step.targets());
    }

    Batch delete(Batch rows) {
        writing.context().cancellation().check();
        nodes.clear();
        relationships.clear();
        for (Evaluator target : targets) {
            Column values = target.evaluate(rows);
            for (int row = 0; row < rows.size(); row++) {
                collect(values, row);
            }
        }
        GraphWriter writer = writing.writer();
        long detached = detach ? writer.detach(nodes) : 0;
        writing.counters().add(Counter.RELATIONSHIPS_DELETED, detached + writer.delete(relationships));
        writing.counters().add(Counter.NODES_DELETED, writer.delete(nodes));
        return rows;
    }

    private void collect(Column values, int row) {
        if (values.isNull(row)) {
            return;
        }
        if (values.kind().isEntity()) {
            (values.kind() == ColumnKind.NODE ? nodes : relationships).appendRow(values, row);
            return;
        }
        switch (values.get(row)) {
            case NodeRef node -> nodes.append(node);
            case RelationshipRef relationship -> relationships.append(relationship);
            case PathRef path -> {
                path.nodes().forEach(nodes::append);
                path.relationships().forEach(relationships::append);
            }
            case null, default ->
                    throw new WeftException(
                            ErrorCode.TYPE,
                            "Expected a node, a relationship or a path to delete, but got %s."
                                    .formatted(ValueText.describe(values.get(row))));
        }
    }
}
