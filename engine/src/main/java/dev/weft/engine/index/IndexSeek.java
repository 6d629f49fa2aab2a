package dev.weft.engine.index;

import dev.weft.engine.column.Column;
import dev.weft.engine.column.Matches;
import dev.weft.engine.column.Scan;
import dev.weft.engine.mvcc.RecordTable;
import dev.weft.engine.mvcc.View;
import dev.weft.engine.record.Records;
import dev.weft.engine.schema.EntityKind;

import org.jspecify.annotations.Nullable;

import java.util.Arrays;
import java.util.function.LongFunction;

/// Finds the entities whose keys equal those of each row of a batch. It belongs to one thread.
///
/// In an index of relationships, its [#nodes] are those relationships.
public final class IndexSeek extends Matches {
    private final Indexes indexes;
    private final EntityIndex index;
    private final RecordTable table;
    private final View view;
    private final KeyCodes codes = new KeyCodes();
    private final Records candidates = new Records();
    private @Nullable StoredKeys stored;

    private Column[] key = {};
    private int size;
    private int[] payloads = {};
    private long[] scratch = {};
    private int[] undecided = {};
    private boolean certain;

    private int row;
    private int lastId;

    public IndexSeek(Indexes indexes, EntityIndex index, View view) {
        this.indexes = indexes;
        this.index = index;
        this.table = indexes.table(index.coverage.entity);
        this.view = view;
    }

    /// Starts on a column for each of the index's keys. They must not change until the last batch has been read.
    public void open(Column[] newKey, int newSize) {
        key = newKey;
        size = newSize;
        row = 0;
        lastId = EntityIndex.BEFORE_FIRST;
        codes.compute(key, size);
        if (payloads.length < size) {
            payloads = new int[codes.codes.length];
            scratch = new long[payloads.length];
            undecided = new int[payloads.length];
        }
        int locked = index.lockForProbe(codes.codes, size);
        try {
            index.probe(codes.codes, size, scratch, undecided, payloads);
            // Under the lock, because a stale entry leaves the index before its entity becomes settled.
            certain = codes.exact && index.isExact() && allSettled();
        } finally {
            index.unlockAfterProbe(locked);
        }
    }

    @Override
    public int next() {
        int count = 0;
        while (count == 0 && row < size) {
            long[] found = startBatch(size);
            count = gatherCandidates();
            finishBatch(count);
            if (certain) {
                for (int i = 0; i < count; i++) {
                    found[i] = candidates.ids[i];
                }
            } else {
                count = keepMatching(found);
                nodes.truncate(count);
            }
        }
        if (count > 0 && index.coverage.entity == EntityKind.RELATIONSHIP) {
            indexes.toRelationships(index.coverage.label, candidates.setIds(nodes).ids, count, nodes);
        }
        return count;
    }

    /// Makes it a pass that has a batch of keys for each morsel.
    public Scan scan(long morsels, LongFunction<Column[]> keysOf) {
        return new Scan.Serial() {
            private long claimed;

            @Override
            public long claim() {
                if (claimed == morsels) {
                    return END;
                }
                Column[] batch = keysOf.apply(claimed);
                open(batch, batch[0].size());
                return claimed++;
            }

            @Override
            public boolean next(Column out) {
                boolean found = IndexSeek.this.next() > 0;
                if (found) {
                    out.copy(nodes);
                }
                return found;
            }
        };
    }

    private boolean allSettled() {
        for (int i = 0; i < size; i++) {
            int payload = payloads[i];
            if (payload != CodeTable.NONE
                    && !(EntityIndex.isSingle(payload) && table.isSettled(view, EntityIndex.singleId(payload)))) {
                return false;
            }
        }
        return true;
    }

    private int gatherCandidates() {
        int[] ids = candidates.resize(rows.length).ids;
        int count = 0;
        while (row < size && count < rows.length) {
            int payload = codes.isIncomplete(row) ? CodeTable.NONE : payloads[row];
            if (EntityIndex.isSingle(payload)) {
                ids[count] = EntityIndex.singleId(payload);
                rows[count++] = row++;
            } else if (payload == CodeTable.NONE) {
                row++;
            } else {
                count = gatherSet(ids, count);
            }
        }
        candidates.size = count;
        return count;
    }

    private int gatherSet(int[] ids, int count) {
        int end = count + index.read(codes.codes[row], lastId, ids, count, rows.length - count);
        Arrays.fill(rows, count, end, row);
        if (end == rows.length) {
            lastId = ids[end - 1];
        } else {
            lastId = EntityIndex.BEFORE_FIRST;
            row++;
        }
        return end;
    }

    private int keepMatching(long[] found) {
        if (stored == null) {
            stored = new StoredKeys(indexes);
        }
        table.read(view, candidates);
        stored.read(index.coverage, candidates);
        int count = 0;
        for (int i = 0; i < stored.covered.size; i++) {
            int keyRow = rows[stored.origins[i]];
            if (stored.equal(i, key, keyRow)) {
                rows[count] = keyRow;
                found[count++] = stored.covered.ids[i];
            }
        }
        return count;
    }
}
