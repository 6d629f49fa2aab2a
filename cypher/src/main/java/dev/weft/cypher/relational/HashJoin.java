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
import java.util.function.Supplier;

/// Joins each input row to the rows of a [JoinTable] that have its keys.
public final class HashJoin extends Stage {
    private final Supplier<JoinTable> source;
    private final Evaluator[] values;
    private final Column[] keys;
    private final int[] returned;
    private final Cancellation cancellation;
    private final int[] inputRows = new int[Column.BATCH_ROWS];
    private final int[] tableRows = new int[Column.BATCH_ROWS];
    private final Batch whole;
    private final Batch matches;
    private final Batch out;
    private JoinTable.@Nullable Probe probe;
    private @Nullable Batch rows;

    /// The table has the `returned` slots. It is not asked for until a row needs it.
    public HashJoin(
            Operator input, List<Expr> keyValues, Supplier<JoinTable> source, int[] returned, EvalContext context) {
        super(input);
        this.returned = returned;
        this.source = source;
        values = new ExpressionCompiler(context).compileAll(keyValues);
        keys = new Column[values.length];
        cancellation = context.cancellation();
        whole = new Batch(context.slots());
        matches = new Batch(context.slots());
        out = new Batch(context.slots());
    }

    @Override
    public @Nullable Batch next() {
        while (true) {
            cancellation.check();
            int count = rows == null ? 0 : probe().next(inputRows, tableRows);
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
            probe().open(keys, rows.size());
        }
    }

    @Override
    protected void reset() {
        rows = null;
    }

    private JoinTable.Probe probe() {
        if (probe == null) {
            JoinTable table = source.get();
            table.rows().putInto(whole.reset(table.rows().size()));
            probe = table.new Probe();
        }
        return probe;
    }
}
