package dev.weft.engine.substring;

import dev.weft.engine.column.Column;
import dev.weft.engine.column.Scan;
import dev.weft.engine.index.Follower;
import dev.weft.engine.index.IndexedVersions;
import dev.weft.engine.index.Reader;
import dev.weft.engine.record.Records;

import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;

/// One pass over those of some entities that belong in an index as a reader sees them, each once.
final class CandidateScan implements Scan {
    private static final int FEWEST_SPLIT = 8 * Column.BATCH_ROWS;

    private final Follower side;
    private final Reader reader;
    private final int[] ids;
    private final AtomicInteger morsels = new AtomicInteger();

    /// It sorts the `ids`, which may repeat.
    CandidateScan(Follower side, int[] ids, Reader reader) {
        this.side = side;
        this.reader = reader;
        this.ids = ids;
        Arrays.sort(ids);
    }

    @Override
    public boolean worthSplitting() {
        return ids.length > FEWEST_SPLIT;
    }

    @Override
    public Cursor newCursor() {
        return new Checker();
    }

    private final class Checker implements Cursor {
        private final Records records = new Records();
        private final IndexedVersions indexed = new IndexedVersions(side.indexes, side.index);

        @Override
        public long claim() {
            long morsel = morsels.getAndIncrement();
            long first = morsel * Column.BATCH_ROWS;
            records.resize(0);
            if (first >= ids.length) {
                return END;
            }
            for (int at = (int) first; at < Math.min(ids.length, first + Column.BATCH_ROWS); at++) {
                if (at == 0 || ids[at] != ids[at - 1]) {
                    records.add(ids[at], 0, 0);
                }
            }
            return morsel;
        }

        @Override
        public boolean next(Column out) {
            if (records.size == 0) {
                return false;
            }
            reader.cancellation().check();
            side.indexes.table(side.index.coverage.entity).read(reader.view(), records);
            int count = indexed.read(records);
            records.resize(0);
            indexed.toEntities(indexed.ids(), count, out);
            return count > 0;
        }
    }
}
