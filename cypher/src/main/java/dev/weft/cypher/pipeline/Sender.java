package dev.weft.cypher.pipeline;

import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.batch.MorselSource;
import dev.weft.cypher.batch.RowBuffer;
import dev.weft.cypher.batch.RowNumbers;
import dev.weft.cypher.batch.Stage;
import dev.weft.engine.column.Column;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.spool.ColumnSpool;

import org.agrona.collections.LongArrayList;
import org.jspecify.annotations.Nullable;

import java.util.Arrays;
import java.util.function.Supplier;

/// The end of a lane that feeds an [Exchange]. It sorts the rows of each morsel by partition, spools them, and yields
/// none.
final class Sender extends Stage {
    /// The rows that this has for one partition.
    static final class Lot {
        final ColumnSpool spool;

        /// That of each batch.
        final LongArrayList morsels = new LongArrayList();

        Lot(ColumnSpool spool) {
            this.spool = spool;
        }

        void clear() {
            spool.close();
            morsels.clear();
        }
    }

    /// With more partitions than this, one batch has too few rows for each, so several are sorted together.
    private static final int MOST_PARTITIONS_PER_BATCH = 4;

    private static final int MOST_STAGED_ROWS = 32 * Column.BATCH_ROWS;

    final Lot[] lots;

    /// That of the last morsel that failed, or more than any.
    long failedMorsel = Long.MAX_VALUE;

    private final MorselSource source;
    private final Routing routing;
    private final long roundBytes;
    private final RowBuffer staged;
    private final Column[] arriving;
    private final Column[] leaving;
    private final long[] hashes = new long[Column.BATCH_ROWS];
    private final int[] piece = new int[Column.BATCH_ROWS];
    private final int[] ends;
    private int[] partitions = RowNumbers.none();
    private int[] sorted = RowNumbers.none();
    private long morsel;
    private long bytes;
    private boolean exhausted;

    Sender(Lane lane, Routing routing, Supplier<ColumnSpool> spools, long roundBytes) {
        super(lane.end());
        this.source = lane.source();
        this.routing = routing;
        this.lots = new Lot[routing.count];
        Arrays.setAll(lots, _ -> new Lot(spools.get()));
        this.roundBytes = roundBytes;
        this.staged = new RowBuffer(routing.live, lane.context().memory());
        this.arriving = new Column[routing.live.length];
        this.leaving = new Column[arriving.length];
        Arrays.setAll(leaving, _ -> new Column());
        this.ends = new int[routing.count];
    }

    /// The lane's source, which pauses while this has its share of a round.
    MorselSource pacedSource() {
        return new Paced();
    }

    /// Whether the source has run out in this round.
    boolean isExhausted() {
        return exhausted;
    }

    @Override
    public @Nullable Batch next() {
        for (Batch rows = pull(); rows != null; rows = pull()) {
            partitions = RowNumbers.reserve(partitions, staged.size() + rows.size());
            routing.assign(rows, hashes, partitions, staged.size());
            if (routing.count <= MOST_PARTITIONS_PER_BATCH) {
                for (int i = 0; i < arriving.length; i++) {
                    arriving[i] = rows.column(routing.live[i]);
                }
                ship(arriving, rows.size());
            } else {
                staged.append(rows, 0, rows.size());
                if (staged.size() >= MOST_STAGED_ROWS) {
                    shipStaged();
                }
            }
        }
        shipStaged();
        return null;
    }

    /// Ships what has been staged, which a morsel that fails leaves behind.
    void shipStaged() {
        if (staged.size() > 0) {
            ship(staged.columns(), staged.size());
            staged.clear();
        }
    }

    /// Drops the rows.
    @Override
    protected void reset() {
        Arrays.stream(lots).forEach(Lot::clear);
        bytes = 0;
        exhausted = false;
    }

    private @Nullable Batch pull() {
        try {
            return input.next();
        } catch (WeftException failure) {
            failedMorsel = morsel;
            throw failure;
        }
    }

    private void ship(Column[] columns, int rows) {
        sort(rows);
        for (int partition = 0, from = 0; partition < ends.length; partition++) {
            Lot lot = lots[partition];
            bytes -= lot.spool.bytes();
            while (from < ends[partition]) {
                int count = Math.min(ends[partition] - from, piece.length);
                System.arraycopy(sorted, from, piece, 0, count);
                for (int i = 0; i < columns.length; i++) {
                    leaving[i].gather(columns[i], piece, count);
                }
                lot.spool.append(leaving, count);
                lot.morsels.addLong(morsel);
                from += count;
            }
            bytes += lot.spool.bytes();
        }
    }

    /// A counting sort, which keeps the order within a partition.
    private void sort(int rows) {
        sorted = RowNumbers.reserve(sorted, rows);
        Arrays.fill(ends, 0);
        for (int row = 0; row < rows; row++) {
            ends[partitions[row]]++;
        }
        for (int partition = 0, start = 0; partition < ends.length; partition++) {
            int count = ends[partition];
            ends[partition] = start;
            start += count;
        }
        for (int row = 0; row < rows; row++) {
            sorted[ends[partitions[row]]++] = row;
        }
    }

    private final class Paced extends Stage implements MorselSource {
        Paced() {
            super(source);
        }

        @Override
        public long claim() {
            if (bytes > roundBytes) {
                return NONE;
            }
            morsel = source.claim();
            exhausted = morsel == NONE;
            return morsel;
        }

        @Override
        public @Nullable Batch next() {
            return source.next();
        }
    }
}
