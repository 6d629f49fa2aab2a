package dev.weft.engine.index;

import dev.weft.engine.column.Column;
import dev.weft.engine.record.Header;
import dev.weft.engine.record.Records;
import dev.weft.engine.schema.EntityKind;

import org.agrona.collections.IntHashSet;

import java.util.Arrays;
import java.util.Objects;

/// Removes all the entries of entities whose creation has been undone, a batch at a time. It belongs to one thread.
public final class IndexEraser {
    private final Indexes indexes;
    private final EntityKind entity;
    private final StoredKeys stored;
    private final KeyCodes codes = new KeyCodes();
    private final IntHashSet labels = new IntHashSet();
    private final long[] scratch = new long[Column.BATCH_ROWS];
    private final int[] undecided = new int[Column.BATCH_ROWS];
    private final int[] payloads = new int[Column.BATCH_ROWS];

    public IndexEraser(Indexes indexes, EntityKind entity) {
        this.indexes = indexes;
        this.entity = entity;
        this.stored = new StoredKeys(indexes);
    }

    /// Each of these was the only version of its entity. Descending ids leave sorted sets from the end, at no cost.
    public void erase(Records versions) {
        labels.clear();
        for (int row = 0, known = 0; entity == EntityKind.NODE && row < versions.size; row++) {
            if (Header.labelSet(versions.headers[row]) != known) {
                known = Header.labelSet(versions.headers[row]);
                Arrays.stream(indexes.tokens.labelSets().labels(known)).forEach(labels::add);
            }
        }
        labels.stream().map(indexes::findOfLabel).filter(Objects::nonNull).forEach(index -> erase(index, versions));
        for (Schema.Entry entry : indexes.schema().entries()) {
            if (entry.index().coverage.entity == entity) {
                erase(entry.index(), versions);
            }
        }
    }

    private void erase(EntityIndex index, Records versions) {
        stored.read(index.coverage, versions);
        int count = stored.covered.size;
        if (count > 0) {
            codes.compute(stored.values, count);
            index.exclusively(() -> remove(index, count));
        }
    }

    private void remove(EntityIndex index, int count) {
        index.probe(codes.codes, count, scratch, undecided, payloads); // Only to overlap the cache misses.
        for (int row = 0; row < count; row++) {
            if (!codes.isIncomplete(row)) {
                index.remove(codes.codes[row], stored.covered.ids[row]);
            }
        }
    }
}
