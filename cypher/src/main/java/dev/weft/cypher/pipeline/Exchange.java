package dev.weft.cypher.pipeline;

import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.batch.MorselSource;
import dev.weft.cypher.batch.Operator;
import dev.weft.cypher.batch.RowBuffer;
import dev.weft.cypher.batch.Stage;
import dev.weft.cypher.eval.EvalContext;
import dev.weft.cypher.load.RowReports;
import dev.weft.engine.column.Column;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.graph.GraphTransaction;
import dev.weft.engine.spool.ColumnSpool;

import org.agrona.collections.LongArrayList;
import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;

/// Passes rows from one set of lanes to another, in partitions that keep the order of the source.
///
/// It works in *rounds*. First all threads fill it from the source, and then all empty it, each taking whole
/// partitions. So what searches before the exchange never runs beside what updates after it, and sees all that the
/// earlier rounds have written.
final class Exchange implements AutoCloseable {
    /// What a lane sends in a round is still in the cache when it is received.
    private static final long SHORT_ROUND_BYTES = 1 << 20;

    private static final long LONG_ROUND_BYTES = 1 << 29;

    private final Routing routing;
    private final BooleanSupplier refill;
    private final Execution execution;
    private final List<Sender> senders = new ArrayList<>();
    private final List<Lane> lanes = new ArrayList<>();

    private final AtomicInteger nextPartition = new AtomicInteger();
    private boolean ended;

    /// The failure that is to be blamed on the earliest row so far.
    private @Nullable WeftException failure;

    private volatile long lastMorsel = Long.MAX_VALUE;

    /// `refill` is asked for more whenever the inputs have run out.
    Exchange(List<Lane> inputs, Routing routing, BooleanSupplier refill, Execution execution) {
        this.refill = refill;
        this.routing = routing;
        this.execution = execution;
        GraphTransaction transaction = execution.environment.transaction();
        long share = longRoundBytes(transaction) / inputs.size();
        for (Lane input : inputs) {
            Sender sender =
                    new Sender(
                            input,
                            routing,
                            () -> transaction.newSpool(execution.memory),
                            routing.links ? share : Math.min(share, SHORT_ROUND_BYTES));
            senders.add(sender);
            lanes.add(new Lane(sender.pacedSource(), sender, input.context()));
        }
    }

    static long longRoundBytes(GraphTransaction transaction) {
        return Math.min(transaction.spoolAllowance(), LONG_ROUND_BYTES);
    }

    Receiver newReceiver(EvalContext context) {
        return new Receiver(context);
    }

    /// Fills the partitions again, once the last ones have been written. False if there are no more rows.
    boolean nextRound() {
        senders.forEach(Sender::reset);
        if (failure != null) {
            throw failure;
        }
        if (ended && !refill.getAsBoolean()) {
            return false;
        }
        if (routing.links) {
            execution.environment.transaction().link();
        }
        fill();
        ended = senders.stream().anyMatch(Sender::isExhausted);
        nextPartition.set(0);
        return true;
    }

    @Override
    public void close() {
        senders.forEach(Sender::close);
    }

    /// The rows before one that fails here are still written, since one of them may fail too.
    private void fill() {
        try {
            Scatter.counting(lanes, execution.environment.workers()).next();
        } catch (WeftException thrown) {
            Sender first = Collections.min(senders, Comparator.comparingLong(sender -> sender.failedMorsel));
            if (thrown.code() == ErrorCode.MEMORY_LIMIT || thrown.code() == ErrorCode.WRITE_CONFLICT) {
                throw thrown;
            }
            note(thrown, first.failedMorsel);
            first.shipStaged();
        }
    }

    private synchronized void note(WeftException thrown, long morsel) {
        if (failure == null || RowReports.originOf(thrown) < RowReports.originOf(failure)) {
            failure = thrown;
        }
        lastMorsel = Math.min(lastMorsel, morsel);
    }

    /// The start of a lane that the exchange feeds. A morsel is a partition.
    final class Receiver implements MorselSource {
        private final ColumnSpool.Reader reader = new ColumnSpool.Reader();
        private final Column[] columns = new Column[routing.live.length];
        private final RowBuffer small;
        private final Batch piece;
        private final Batch out;
        private int partition;

        /// For each sender, how many of its batches have been read.
        private final int[] taken = new int[senders.size()];

        private long morsel;

        private Receiver(EvalContext context) {
            Arrays.setAll(columns, _ -> new Column());
            small = new RowBuffer(routing.live, context.memory());
            piece = new Batch(context.slots());
            out = new Batch(context.slots());
        }

        /// Ends a partition at a row that fails, so that the others can show whether an earlier row does.
        Operator guard(Operator end) {
            return new Stage(end) {
                @Override
                public @Nullable Batch next() {
                    try {
                        return input.next();
                    } catch (WeftException thrown) {
                        if (RowReports.originOf(thrown) == RowReports.NO_ORIGIN) {
                            throw thrown;
                        }
                        note(thrown, morsel);
                        input.rewind();
                        return null;
                    }
                }
            };
        }

        @Override
        public long claim() {
            partition = nextPartition.getAndIncrement();
            Arrays.fill(taken, 0);
            return partition < routing.count ? partition : NONE;
        }

        /// Small batches are joined.
        @Override
        public @Nullable Batch next() {
            small.clear();
            for (int sender = earliestSender(); sender >= 0; sender = earliestSender()) {
                Sender.Lot lot = senders.get(sender).lots[partition];
                int rows = (int) (lot.spool.rowsBefore(taken[sender] + 1) - lot.spool.rowsBefore(taken[sender]));
                if (small.size() + rows > Column.BATCH_ROWS) {
                    break;
                }
                read(lot, taken[sender]++, rows);
                if (small.size() == 0 && rows >= Column.BATCH_ROWS / 4) {
                    return piece;
                }
                small.append(piece, 0, rows);
            }
            return small.size() == 0 ? null : small.putInto(out.reset(small.size()));
        }

        @Override
        public void rewind() {
            Arrays.fill(taken, Integer.MAX_VALUE);
        }

        @Override
        public void close() {
            rewind();
        }

        /// The one whose next batch for the partition comes first in the source, or -1.
        private int earliestSender() {
            int earliest = -1;
            long least = lastMorsel;
            for (int sender = 0; sender < taken.length; sender++) {
                LongArrayList morsels = senders.get(sender).lots[partition].morsels;
                if (taken[sender] < morsels.size() && morsels.getLong(taken[sender]) <= least) {
                    least = morsels.getLong(taken[sender]);
                    earliest = sender;
                }
            }
            return earliest;
        }

        /// What it frees is there for the writes to use.
        private void read(Sender.Lot from, int batch, int rows) {
            reader.load(from.spool, batch, batch + 1);
            from.spool.freeBefore(batch + 1);
            reader.read(columns, rows);
            piece.reset(rows);
            for (int i = 0; i < columns.length; i++) {
                piece.put(routing.live[i], columns[i]);
            }
            morsel = from.morsels.getLong(batch);
        }
    }
}
