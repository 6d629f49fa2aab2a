package dev.weft.cypher.read;

import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.batch.Operator;
import dev.weft.cypher.batch.Stage;
import dev.weft.cypher.eval.EvalContext;
import dev.weft.cypher.plan.Op;
import dev.weft.engine.column.Column;
import dev.weft.engine.graph.GraphView;

import org.jspecify.annotations.Nullable;

/// Gives each row the number of nodes with a label.
public final class NodeCount extends Stage {
    private final Op.CountNodes op;
    private final GraphView graph;
    private final Column counts = new Column();
    private final Batch out;

    public NodeCount(Operator input, Op.CountNodes op, GraphView graph, EvalContext context) {
        super(input);
        this.op = op;
        this.graph = graph;
        this.out = new Batch(context.slots());
    }

    @Override
    public @Nullable Batch next() {
        Batch rows = input.next();
        if (rows == null) {
            return null;
        }
        counts.fill(graph.newScan(op.label()).count(), rows.size());
        out.extend(rows);
        op.targets().forEach(target -> out.put(target.slot(), counts));
        return out;
    }
}
