package dev.weft.cypher.read;

import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.batch.Operator;
import dev.weft.cypher.batch.Stage;
import dev.weft.cypher.eval.EvalContext;
import dev.weft.cypher.plan.Op;
import dev.weft.engine.adjacency.Degrees;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;

import org.jspecify.annotations.Nullable;

/// Gives each row the number of relationships that a hop would follow from it.
public final class Degree extends Stage {
    private final Op.Degree op;
    private final Degrees degrees;
    private final Column[] taken;
    private final Column counts = new Column();
    private final Batch out;

    public Degree(Operator input, Op.Degree op, Degrees degrees, EvalContext context) {
        super(input);
        this.op = op;
        this.degrees = degrees;
        taken = new Column[op.taken().size()];
        out = new Batch(context.slots());
    }

    @Override
    public @Nullable Batch next() {
        Batch rows = input.next();
        if (rows == null) {
            return null;
        }
        Column nodes = rows.column(op.from().slot());
        long[] words = counts.start(ColumnKind.INTEGER, rows.size());
        if (op.onlyLoops()) {
            degrees.countLoops(nodes, Expand.columnsOf(rows, op.taken(), taken), words);
        } else {
            degrees.count(nodes, Expand.columnsOf(rows, op.taken(), taken), words);
        }
        out.extend(rows).put(op.target().slot(), counts);
        return out;
    }
}
