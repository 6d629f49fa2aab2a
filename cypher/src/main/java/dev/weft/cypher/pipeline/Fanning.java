package dev.weft.cypher.pipeline;

import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.batch.MorselSource;
import dev.weft.cypher.batch.Operator;
import dev.weft.cypher.batch.RowNumbers;
import dev.weft.cypher.batch.Stage;
import dev.weft.cypher.eval.EvalContext;
import dev.weft.cypher.plan.Chain;
import dev.weft.cypher.plan.Op;
import dev.weft.cypher.relational.Argument;
import dev.weft.engine.column.Column;

import org.jspecify.annotations.Nullable;

import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;

/// Shares out the rows of the start of a plan, where a few of them fan out into many: an expansion from one node.
///
/// The start runs on one thread at a time. Its batches are copied and cut into morsels, which the lanes take from
/// there.
final class Fanning {
    /// So many rows, over all the ops of the lanes, are worth waking a thread for.
    private static final double LARGE_WORK = 24.0 * Column.BATCH_ROWS;

    private static final double MORSEL_WORK = 4.0 * Column.BATCH_ROWS;

    /// Degrees vary so much that a plan which is expected to do this share of [#LARGE_WORK] often does all of it.
    private static final double PROMISING_SHARE = 0.2;

    private static final double FEWEST_ROWS = Column.BATCH_ROWS / 32.0;
    private static final double LEAST_GROWTH = 4;

    /// The rows of the op at `at` are to be shared, and each is expected to make so much work.
    record Cut(int at, double workPerRow) {}

    private final Operator start;
    private final double workPerRow;
    private final int slots;
    private final Queue<Batch> copies = new ArrayDeque<>();
    private int morselRows = Column.BATCH_ROWS;
    private int position;
    private long morsels;
    private boolean ended;
    private @Nullable RuntimeException failure;

    /// `start` must share its context with no other operator.
    Fanning(Operator start, Cut cut, int slots) {
        this.start = start;
        this.workPerRow = cut.workPerRow;
        this.slots = slots;
    }

    /// The earliest place with enough rows, before the heaviest run of ops that lanes can take.
    static @Nullable Cut cutOf(Chain chain) {
        List<Op> ops = chain.ops();
        Cut cut = null;
        double heaviest = LARGE_WORK * PROMISING_SHARE;
        double work = 0;
        for (int at = ops.size() - 2; at >= 0; at--) {
            work = ops.get(at + 1).isRowWise() ? work + chain.estimatedRows().get(at + 1) : 0;
            double rows = chain.estimatedRows().get(at);
            if (work >= heaviest && rows >= FEWEST_ROWS && work >= LEAST_GROWTH * rows) {
                heaviest = work;
                cut = new Cut(at, work / rows);
            }
        }
        return cut == null || Pipelines.stopsEarly(ops.subList(cut.at + 1, ops.size())) ? null : cut;
    }

    /// Runs the start until it is clear whether its rows are worth sharing, and returns that.
    synchronized boolean readAhead() {
        double work = 0;
        while (work < LARGE_WORK && !ended) {
            work += workPerRow * copyNext();
        }
        if (work >= LARGE_WORK) {
            morselRows = (int) Math.clamp(MORSEL_WORK / workPerRow, 1, Column.BATCH_ROWS);
        }
        return work >= LARGE_WORK;
    }

    MorselSource newSource(EvalContext context) {
        return new Source(new Argument(context));
    }

    /// Returns how many rows it has copied.
    private int copyNext() {
        try {
            Batch rows = start.next();
            ended = rows == null;
            if (rows != null) {
                copies.add(copyOf(rows));
                return rows.size();
            }
        } catch (RuntimeException thrown) {
            ended = true;
            failure = thrown;
        }
        return 0;
    }

    private Batch copyOf(Batch rows) {
        Batch copy = new Batch(slots).reset(rows.size());
        for (int slot = 0; slot < slots; slot++) {
            if (rows.binds(slot)) {
                Column column = new Column();
                column.copy(rows.column(slot));
                copy.put(slot, column);
            }
        }
        return copy;
    }

    private final class Source extends Stage implements MorselSource {
        private final Argument morsel;
        private final Batch out = new Batch(slots);
        private int[] rows = RowNumbers.none();
        private @Nullable RuntimeException due;

        Source(Argument morsel) {
            super(morsel);
            this.morsel = morsel;
        }

        @Override
        public long claim() {
            synchronized (Fanning.this) {
                if (copies.isEmpty() && !ended) {
                    copyNext();
                }
                Batch copy = copies.peek();
                if (copy == null) {
                    due = failure;
                    failure = null;
                    return due == null ? NONE : morsels++;
                }
                int count = Math.min(morselRows, copy.size() - position);
                rows = RowNumbers.consecutive(rows, position, count);
                morsel.feed(out.select(copy, rows, count));
                position += count;
                if (position == copy.size()) {
                    copies.remove();
                    position = 0;
                }
                return morsels++;
            }
        }

        @Override
        public @Nullable Batch next() {
            if (due != null) {
                throw due;
            }
            return morsel.next();
        }
    }
}
