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
    private final Records listed = new Records();
    private final int[] found = new int[1];

    public IndexedVersions(Indexes indexes, EntityIndex index) {
        this.indexes = indexes;
        this.index = index;
        this.stored = new StoredKeys(indexes);
    }

    /// Returns how many belong. They keep their order.
    public int read(Records versions) {
        stored.read(index.coverage, versions);
        if (index.coverage.entity == EntityKind.RELATIONSHIP) {
            Records covered = stored.covered;
            codes.compute(stored.values, covered.size);
            listed.resize(0);
            for (int row = 0; row < covered.size; row++) {
                int id = covered.ids[row];
                if (!codes.isIncomplete(row)
                        && index.read(codes.codes[row], id - 1, found, 0, 1) > 0
                        && found[0] == id) {
                    listed.add(covered, row);
                }
            }
            if (listed.size < covered.size) {
                stored.read(index.coverage, listed);
            }
        }
        return stored.covered.size;
    }

    public int[] ids() {
        return stored.covered.ids;
    }

    /// A column for each key of the index.
    public Column[] keys() {
        return stored.values;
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
