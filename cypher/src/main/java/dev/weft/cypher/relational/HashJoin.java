package dev.weft.cypher.relational;

import dev.weft.cypher.aggregate.JoinTable;
import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.batch.Evaluator;
import dev.weft.cypher.batch.Operator;
import dev.weft.cypher.batch.Stage;
import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.eval.EvalContext;
import dev.weft.cypher.eval.ExpressionCompiler;
import dev.weft.engine.column.Column;
import dev.weft.engine.work.Cancellation;

import org.jspecify.annotations.Nullable;

import java.util.List;

/// Joins each input row to the rows of a [JoinTable] that have its keys.
public final class HashJoin extends Stage {
    private final JoinTable.Probe probe;
    private final Evaluator[] values;
    private final Column[] keys;
    private final int[] returned;
    private final Cancellation cancellation;
    private final int[] inputRows = new int[Column.BATCH_ROWS];
    private final int[] tableRows = new int[Column.BATCH_ROWS];
    private final Batch whole;
    private final Batch matches;
    private final Batch out;
    private @Nullable Batch rows;

    /// The table has the `returned` slots.
    public HashJoin(Operator input, List<Expr> keyValues, JoinTable table, int[] returned, EvalContext context) {
        super(input);
        this.returned = returned;
        probe = table.new Probe();
        values = new ExpressionCompiler(context).compileAll(keyValues);
        keys = new Column[values.length];
        cancellation = context.cancellation();
        whole = table.rows().putInto(new Batch(context.slots()).reset(table.rows().size()));
        matches = new Batch(context.slots());
        out = new Batch(context.slots());
    }

    @Override
    public @Nullable Batch next() {
        while (true) {
            cancellation.check();
            int count = rows == null ? 0 : probe.next(inputRows, tableRows);
            if (rows != null && count > 0) {
                out.select(rows, inputRows, count);
                matches.select(whole, tableRows, count);
                for (int slot : returned) {
                    out.put(slot, matches.column(slot));
                }
                return out;
            }
            rows = input.next();
            if (rows == null) {
                return null;
            }
            for (int key = 0; key < keys.length; key++) {
                keys[key] = values[key].evaluate(rows);
            }
            probe.open(keys, rows.size());
        }
    }

    @Override
    protected void reset() {
        rows = null;
    }
}
