package dev.weft.engine.order;

import dev.weft.engine.column.Column;
import dev.weft.engine.column.Scan;
import dev.weft.engine.index.IndexedVersions;
import dev.weft.engine.index.Reader;
import dev.weft.engine.mvcc.RecordTable;
import dev.weft.engine.mvcc.View;
import dev.weft.engine.record.Records;
import dev.weft.engine.work.Cancellation;

/// One pass over a range of an index, from either end. The morsels are in the order of the keys; their rows may not be.
public final class OrderedScan implements Scan {
    /// A LIMIT is often content with the first few.
    private static final int FIRST_MORSEL_ENTRIES = 16;

    private static final int FEWEST_SPLIT_ENTRIES = 1 << 13;

    private final OrderedIndex ordered;
    private final KeyRange range;
    private final boolean descending;
    private final Runnable narrow;
    private final View view;
    private final Cancellation cancellation;
    private int morselEntries = Math.min(FIRST_MORSEL_ENTRIES, Column.BATCH_ROWS);
    private long morsels;

    /// It uses `range` up. `narrow` runs before each morsel is taken, and may shorten the range at its far end.
    public OrderedScan(OrderedIndex ordered, KeyRange range, boolean descending, Runnable narrow, Reader reader) {
        this.narrow = narrow;
        this.ordered = ordered;
        this.range = range;
        this.descending = descending;
        this.view = reader.view();
        this.cancellation = reader.cancellation();
    }

    @Override
    public boolean worthSplitting() {
        return ordered.shareOf(range) * ordered.population() > FEWEST_SPLIT_ENTRIES;
    }

    @Override
    public Cursor newCursor() {
        return new Checker();
    }

    private synchronized long claim(Entries out, Leaves.Scratch scratch) {
        narrow.run();
        ordered.take(range, descending, morselEntries, view, out, scratch);
        morselEntries = Math.min(4 * morselEntries, Column.BATCH_ROWS);
        long morsel = out.size == 0 ? END : morsels++;
        range.sift(out);
        return morsel;
    }

    private final class Checker implements Cursor {
        private final Leaves.Scratch scratch = new Leaves.Scratch();
        private final Entries candidates = new Entries();
        private final Entries visible = new Entries();
        private final Entries unmatched = new Entries();
        private final Records records = new Records();
        private final IndexedVersions indexed = new IndexedVersions(ordered.indexes, ordered.index);
        private final OrderKeys keys = new OrderKeys();
        private final RecordTable table = ordered.indexes.table(ordered.index.coverage.entity);

        @Override
        public long claim() {
            return OrderedScan.this.claim(candidates, scratch);
        }

        @Override
        public boolean next(Column out) {
            cancellation.check();
            if (candidates.size == 0) {
                return false;
            }
            System.arraycopy(candidates.ids, 0, records.resize(candidates.size).ids, 0, candidates.size);
            table.read(view, records);
            int count = keepMatching(indexed.read(records));
            candidates.size = 0;
            if (unmatched.size > 0) {
                ordered.prune(unmatched, view, scratch);
            }
            indexed.toEntities(records.ids, count, out);
            return count > 0;
        }

        /// Leaves in `records` the ids of the candidates whose keys are those of the versions that were read.
        private int keepMatching(int belonging) {
            keys.encode(indexed.keys(), belonging, visible);
            int[] visibleIds = indexed.ids();
            unmatched.reset(0, 0);
            int count = 0;
            for (int candidate = 0, row = 0; candidate < candidates.size; candidate++) {
                int id = candidates.ids[candidate];
                boolean belongs = row < belonging && visibleIds[row] == id;
                if (belongs && candidates.compareKeys(candidate, visible, row) == 0) {
                    records.ids[count++] = id;
                } else {
                    unmatched.append(candidates, candidate, candidate + 1);
                }
                row += belongs ? 1 : 0;
            }
            return count;
        }
    }
}
