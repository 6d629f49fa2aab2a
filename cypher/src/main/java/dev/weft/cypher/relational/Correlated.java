package dev.weft.cypher.relational;

import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.batch.Operator;
import dev.weft.cypher.batch.RowBuffer;
import dev.weft.cypher.batch.RowNumbers;
import dev.weft.cypher.batch.Stage;
import dev.weft.cypher.eval.EvalContext;
import dev.weft.engine.column.Column;
import dev.weft.engine.work.Cancellation;

import org.jspecify.annotations.Nullable;

import java.util.Arrays;

/// Joins each input row to the rows that an inner chain gives for it, keeping the input's order.
///
/// The inner rows are copied and gathered into full batches, however few each outer row has.
abstract class Correlated extends Stage {
    final Argument argument;
    final Operator inner;
    private final Cancellation cancellation;
    private final RowBuffer returned;
    private final Batch out;
    private int[] outerRows = RowNumbers.none();
    private @Nullable Batch outer;

    Correlated(Operator input, Argument argument, Operator inner, int[] returned, EvalContext context) {
        super(input);
        this.argument = argument;
        this.inner = inner;
        this.returned = new RowBuffer(returned, context.memory());
        cancellation = context.cancellation();
        out = new Batch(context.slots());
    }

    /// Starts on a batch of outer rows.
    abstract void open(Batch rows);

    /// Takes one step, which joins at most [#room] rows. False if `rows` is finished and there was nothing to do.
    abstract boolean advance(Batch rows);

    final int room() {
        return Column.BATCH_ROWS - returned.size();
    }

    /// Joins an outer row to the inner rows from `from` up to `to`.
    final void join(int outerRow, Batch innerRows, int from, int to) {
        repeatOuter(outerRow, to - from);
        returned.append(innerRows, from, to);
    }

    /// Joins each of the inner rows from `from` up to `to` to the outer row that `owners` has for it.
    final void join(long[] owners, Batch innerRows, int from, int to) {
        int offset = returned.size() - from;
        outerRows = RowNumbers.reserve(outerRows, offset + to);
        for (int row = from; row < to; row++) {
            outerRows[offset + row] = (int) owners[row];
        }
        returned.append(innerRows, from, to);
    }

    final void joinNulls(int outerRow) {
        repeatOuter(outerRow, 1);
        returned.appendNulls();
    }

    @Override
    public final @Nullable Batch next() {
        returned.clear();
        while (true) {
            cancellation.check();
            Batch rows = outer;
            if (rows == null) {
                rows = input.next();
                if (rows == null) {
                    return null;
                }
                open(rows);
            }
            boolean more = true;
            while (more && room() > 0) {
                more = advance(rows);
            }
            outer = more ? rows : null;
            if (returned.size() > 0) {
                return returned.putInto(out.select(rows, outerRows, returned.size()));
            }
        }
    }

    @Override
    protected final void reset() {
        outer = null;
        inner.rewind();
    }

    @Override
    public final void close() {
        super.close();
        inner.close();
    }

    private void repeatOuter(int outerRow, int count) {
        int start = returned.size();
        outerRows = RowNumbers.reserve(outerRows, start + count);
        Arrays.fill(outerRows, start, start + count, outerRow);
    }
}
