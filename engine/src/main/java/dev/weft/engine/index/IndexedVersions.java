package dev.weft.engine.index;

import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.record.Records;
import dev.weft.engine.schema.EntityKind;

/// Picks out the versions that belong in an index, and reads their keys. It belongs to one thread.
///
/// Of nodes, those are all that have the label, even if they lack a key. Of relationships, they are those that the
/// index lists, since nothing else tells a relationship's type from its id.
public final class IndexedVersions {
    private final Indexes indexes;
    private final EntityIndex index;
    private final StoredKeys stored;
    private final KeyCodes codes = new KeyCodes();
    private final Column[] listedKeys;
    private final int[] found = new int[1];
    private Column[] keys = {};

    public IndexedVersions(Indexes indexes, EntityIndex index) {
        this.indexes = indexes;
        this.index = index;
        this.stored = new StoredKeys(indexes);
        this.listedKeys = StoredKeys.newColumns(index.coverage.keys.length);
    }

    /// Returns how many belong. They keep their order.
    public int read(Records versions) {
        readKeys(versions);
        return keepBelonging();
    }

    /// The half of [#read] that reads the versions' buffers. It takes no lock, so the caller may hold a record's latch.
    public void readKeys(Records versions) {
        stored.read(index.coverage, versions);
        keys = stored.values;
    }

    /// The other half. The caller must hold no latch: whoever has the index's lock may be waiting for one.
    public int keepBelonging() {
        Records covered = stored.covered;
        if (index.coverage.entity == EntityKind.NODE) {
            return covered.size;
        }
        codes.compute(keys, covered.size);
        int[] rows = stored.origins;
        int count = 0;
        for (int row = 0; row < covered.size; row++) {
            int id = covered.ids[row];
            if (!codes.isIncomplete(row) && index.read(codes.codes[row], id - 1, found, 0, 1) > 0 && found[0] == id) {
                covered.ids[count] = id;
                rows[count++] = row;
            }
        }
        if (count < covered.size) {
            for (int i = 0; i < keys.length; i++) {
                listedKeys[i].gather(keys[i], rows, count);
            }
            keys = listedKeys;
        }
        return count;
    }

    public int[] ids() {
        return stored.covered.ids;
    }

    /// A column for each key of the index.
    public Column[] keys() {
        return keys;
    }

    /// Makes `out` the nodes or the relationships with the first `count` of these ids, which belong.
    public void toEntities(int[] ids, int count, Column out) {
        if (index.coverage.entity == EntityKind.RELATIONSHIP) {
            indexes.toRelationships(index.coverage.label, ids, count, out);
            return;
        }
        long[] nodes = out.start(ColumnKind.NODE, count);
        for (int i = 0; i < count; i++) {
            nodes[i] = ids[i];
        }
    }
}
