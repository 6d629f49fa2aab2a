package dev.weft.cypher.batch;

import dev.weft.engine.column.Column;
import dev.weft.engine.heap.WorkingMemory;
import dev.weft.engine.spool.ColumnSpool;

import org.jspecify.annotations.Nullable;

import java.util.Arrays;
import java.util.function.Supplier;

/// Copies of any number of rows, in order, which one thread or several can read back.
///
/// Up to a batch of rows waits in a buffer. Only when that overflows is there a spool, which the buffer then feeds with
/// full batches.
public final class SpooledRows implements AutoCloseable {
    private static final int MORSEL_BYTES = 1 << 18;
    private static final int MOST_MORSEL_ROWS = 16 * Column.BATCH_ROWS;

    /// Few rows make small morsels, so that the threads still end together.
    private static final int LEAST_MORSELS = 64;

    private final int[] slots;
    private final int width;
    private final Supplier<ColumnSpool> spools;

    /// The rows that came after all of those in the spool.
    private final RowBuffer latest;

    private @Nullable ColumnSpool spool;
    private Column[] arriving = {};
    private long size;

    /// Only the `slots` are kept, of batches that have `width`.
    public SpooledRows(int[] slots, int width, Supplier<ColumnSpool> spools, WorkingMemory memory) {
        this.slots = slots;
        this.width = width;
        this.spools = spools;
        this.latest = new RowBuffer(slots, memory);
    }

    public long size() {
        return size;
    }

    public long spooledBytes() {
        return spool == null ? 0 : spool.bytes();
    }

    public void add(Batch rows) {
        size += rows.size();
        if (slots.length == 0) {
            return;
        }
        boolean large = spool != null && rows.size() >= Column.BATCH_ROWS / 4;
        if (latest.size() > 0 && (large || latest.size() + rows.size() > Column.BATCH_ROWS)) {
            openSpool().append(latest.columns(), latest.size());
            latest.clear();
        }
        if (large) {
            for (int i = 0; i < slots.length; i++) {
                arriving[i] = rows.column(slots[i]);
            }
            openSpool().append(arriving, rows.size());
        } else {
            latest.append(rows, 0, rows.size());
        }
    }

    /// A pass over the rows from `from` up to `to`.
    public Pass read(long from, long to) {
        return new Pass(from, to, slots.length == 0, false);
    }

    /// Like [#read], for a reader who looks at no column.
    public Pass count(long from, long to) {
        return new Pass(from, to, true, false);
    }

    /// A last pass over all the rows, which frees them as it goes.
    public Pass drain() {
        return new Pass(0, size, slots.length == 0, true);
    }

    /// Drops the rows. More can be added.
    @Override
    public void close() {
        if (spool != null) {
            spool.close();
        }
        // Each later barrier of a statement closes this one again.
        if (size > 0) {
            latest.clear();
        }
        size = 0;
    }

    private ColumnSpool openSpool() {
        if (spool == null) {
            spool = spools.get();
            arriving = new Column[slots.length];
        }
        return spool;
    }

    private long spooledRows() {
        return spool == null ? 0 : spool.rowsBefore(spool.batches());
    }

    /// Its sources share the rows out.
    public final class Pass {
        private final long size;
        private final long end;
        private final boolean blank;
        private final boolean frees;
        private final long morselRows;
        private long position;
        private long morsels;

        private Pass(long from, long to, boolean blank, boolean frees) {
            this.blank = blank;
            this.size = to - from;
            this.position = from;
            this.end = to;
            this.frees = frees;
            this.morselRows = Math.clamp(size / LEAST_MORSELS, Column.BATCH_ROWS, MOST_MORSEL_ROWS);
        }

        public long size() {
            return size;
        }

        public MorselSource newSource() {
            return new Source(this);
        }

        private synchronized long claim(Source source) {
            if (position == end) {
                return MorselSource.NONE;
            }
            source.position = position;
            long next = Math.min(position + morselRows, end);
            if (!blank && spool != null && position < spooledRows()) {
                source.batch = spool.batchOf(position);
                int to = source.batch + 1;
                while (to < spool.batches()
                        && spool.rowsBefore(to) < next
                        && spool.bytesBefore(to) - spool.bytesBefore(source.batch) < MORSEL_BYTES) {
                    to++;
                }
                source.reader().load(spool, source.batch, to);
                if (frees) {
                    spool.freeBefore(to);
                }
                next = Math.min(spool.rowsBefore(to), end);
            }
            source.end = next;
            position = next;
            return morsels++;
        }
    }

    private final class Source implements MorselSource {
        private final Pass pass;
        private final Batch whole = new Batch(width);
        private final RowRange range = new RowRange(width);
        private ColumnSpool.@Nullable Reader reader;
        private Column[] columns = {};
        private long position;
        private long end;
        private int batch;

        Source(Pass pass) {
            this.pass = pass;
        }

        @Override
        public long claim() {
            return pass.claim(this);
        }

        @Override
        public @Nullable Batch next() {
            if (position == end) {
                return null;
            }
            long first;
            if (pass.blank) {
                first = position;
                whole.reset((int) Math.min(end - position, Column.BATCH_ROWS));
            } else if (spool != null && position < spooledRows()) {
                first = spool.rowsBefore(batch++);
                whole.reset((int) (spool.rowsBefore(batch) - first));
                reader().read(columns, whole.size());
                for (int i = 0; i < slots.length; i++) {
                    whole.put(slots[i], columns[i]);
                }
            } else {
                first = spooledRows();
                latest.putInto(whole.reset(latest.size()));
            }
            Batch rows = range.of(whole, (int) (position - first), (int) Math.min(end - first, whole.size()));
            position += rows.size();
            return rows;
        }

        @Override
        public void rewind() {
            position = end;
        }

        @Override
        public void close() {
            rewind();
        }

        ColumnSpool.Reader reader() {
            if (reader == null) {
                reader = new ColumnSpool.Reader();
                columns = new Column[slots.length];
                Arrays.setAll(columns, _ -> new Column());
            }
            return reader;
        }
    }
}
