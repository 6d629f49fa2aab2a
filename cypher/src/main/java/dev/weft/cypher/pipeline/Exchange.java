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

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/// Passes rows from one set of lanes to another, in partitions that keep the order of the source.
///
/// It works in *rounds*. First all threads fill it from the source, and then all empty it, each taking whole
/// partitions. So what searches before the exchange never runs beside what updates after it, and sees all that the
/// earlier rounds have written.
final class Exchange implements AutoCloseable {
    /// What a lane sends in a round is still in the cache when it is received.
    private static final long SHORT_ROUND_BYTES = 1 << 20;

    private static final long LONG_ROUND_BYTES = 1 << 29;

    private final Partitioning partitioning;
    private final Execution execution;
    private final List<Sender> senders = new ArrayList<>();
    private final List<Lane> lanes = new ArrayList<>();

    /// In the order of the source.
    private final List<Sender.Shipment> shipments = new ArrayList<>();

    private final AtomicInteger nextPartition = new AtomicInteger();
    private boolean ended;

    /// The failure that is to be blamed on the earliest row so far.
    private @Nullable WeftException failure;

    private volatile long lastMorsel = Long.MAX_VALUE;

    Exchange(List<Lane> inputs, Partitioning partitioning, Execution execution) {
        this.partitioning = partitioning;
        this.execution = execution;
        GraphTransaction transaction = execution.environment.transaction();
        long share = Math.min(transaction.spoolAllowance(), LONG_ROUND_BYTES) / inputs.size();
        for (Lane input : inputs) {
            Sender sender =
                    new Sender(
                            input,
                            partitioning,
                            transaction.newSpool(execution.memory),
                            partitioning.links ? share : Math.min(share, SHORT_ROUND_BYTES));
            senders.add(sender);
            lanes.add(new Lane(sender.pacedSource(), sender, input.context()));
        }
    }

    Receiver newReceiver(EvalContext context) {
        return new Receiver(context);
    }

    /// Fills the partitions again, once the last ones have been written. False if there are no more rows.
    boolean nextRound() {
        shipments.clear();
        senders.forEach(Sender::reset);
        if (failure != null) {
            throw failure;
        }
        if (ended) {
            return false;
        }
        if (partitioning.links) {
            execution.environment.transaction().link();
        }
        fill();
        senders.forEach(sender -> shipments.addAll(sender.shipments));
        shipments.sort(Comparator.comparingLong(each -> each.morsel));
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
        private final Column[] columns = new Column[partitioning.live.length];
        private final RowBuffer small;
        private final Batch piece;
        private final Batch out;
        private int partition;
        private int shipment;

        /// How many of the partition's batches in that shipment have been read.
        private int taken;

        private long morsel;

        private Receiver(EvalContext context) {
            Arrays.setAll(columns, _ -> new Column());
            small = new RowBuffer(partitioning.live, context.memory());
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
            shipment = 0;
            taken = 0;
            return partition < partitioning.count ? partition : NONE;
        }

        /// Small batches are joined.
        @Override
        public @Nullable Batch next() {
            small.clear();
            while (shipment < shipments.size() && shipments.get(shipment).morsel <= lastMorsel) {
                Sender.Shipment next = shipments.get(shipment);
                int batch = next.firstBatches[partition] + taken;
                if (batch == next.firstBatches[partition + 1]) {
                    shipment++;
                    taken = 0;
                    continue;
                }
                int rows = (int) (next.spool.rowsBefore(batch + 1) - next.spool.rowsBefore(batch));
                if (small.size() + rows > Column.BATCH_ROWS) {
                    break;
                }
                read(next, batch, rows);
                if (small.size() == 0 && rows >= Column.BATCH_ROWS / 4) {
                    return piece;
                }
                small.append(piece, 0, rows);
            }
            return small.size() == 0 ? null : small.putInto(out.reset(small.size()));
        }

        @Override
        public void rewind() {
            shipment = shipments.size();
        }

        @Override
        public void close() {
            rewind();
        }

        private void read(Sender.Shipment from, int batch, int rows) {
            reader.load(from.spool, batch, batch + 1);
            reader.read(columns, rows);
            piece.reset(rows);
            for (int i = 0; i < columns.length; i++) {
                piece.put(partitioning.live[i], columns[i]);
            }
            morsel = from.morsel;
            taken++;
        }
    }
}
