package dev.weft.cypher.relational;

import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.batch.Cutoff;
import dev.weft.cypher.batch.Operator;
import dev.weft.cypher.batch.RowNumbers;
import dev.weft.cypher.batch.Stage;
import dev.weft.cypher.bound.Step;
import dev.weft.cypher.eval.EvalContext;
import dev.weft.engine.column.Column;
import dev.weft.engine.work.Cancellation;
import dev.weft.engine.work.Workers;

import org.jspecify.annotations.Nullable;

import java.util.List;

/// ORDER BY. Rows that tie keep their order. Before a LIMIT it holds only about twice the rows wanted.
public final class Sort extends Stage {
    private final Leaders leaders;
    private final Cancellation cancellation;
    private final Batch out;
    private int[] selected = RowNumbers.none();

    /// Null until the input has been drained.
    private int @Nullable [] order;

    private int rowsGiven;
    private @Nullable Cutoff cutoff;

    /// `window` is that of a [Page] that follows directly. The sort leaves it to the page to skip rows.
    public Sort(
            Operator input,
            List<Step.SortKey> keys,
            int[] live,
            @Nullable Window window,
            @Nullable Workers workers,
            EvalContext context) {
        super(input);
        leaders = new Leaders(keys, live, window, workers, context);
        cancellation = context.cancellation();
        out = new Batch(context.slots());
    }

    /// Keeps a source that is in the order of the first key told of how far it must go.
    public void reportTo(@Nullable Cutoff source) {
        cutoff = source;
    }

    @Override
    public @Nullable Batch next() {
        long wanted = leaders.wanted();
        if (order == null) {
            for (Batch rows = input.next(); rows != null; rows = input.next()) {
                cancellation.check();
                if (leaders.admit(rows) > 0 && cutoff != null) {
                    leaders.report(cutoff);
                }
            }
            order = leaders.sort();
        }
        int count = (int) Math.min(Column.BATCH_ROWS, Math.min(leaders.rows().size(), wanted) - rowsGiven);
        if (count == 0) {
            reset();
            return null;
        }
        cancellation.check();
        selected = RowNumbers.reserve(selected, count);
        System.arraycopy(order, rowsGiven, selected, 0, count);
        rowsGiven += count;
        return out.select(leaders.rows(), selected, count);
    }

    @Override
    protected void reset() {
        leaders.clear();
        if (cutoff != null) {
            cutoff.clear();
        }
        order = null;
        rowsGiven = 0;
    }
}
