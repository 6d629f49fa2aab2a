package dev.weft.engine.index;

import dev.weft.engine.column.Column;
import dev.weft.engine.mvcc.RecordTable;
import dev.weft.engine.record.Header;
import dev.weft.engine.record.Records;
import dev.weft.engine.schema.EntityKind;

import org.agrona.collections.IntArrayList;
import org.jspecify.annotations.Nullable;

import java.util.Arrays;
import java.util.function.Supplier;

/// One pass, on as many threads as it is worth, over the keys of every version of some of an index's entities.
public final class VersionPass {
    /// Takes one thread's share.
    public interface Sink {
        /// There is a column for each key of the index, and at least one row.
        void accept(Column[] keys, int[] ids, int count);
    }

    private static final int ENTITIES_PER_LANE = 8 * Column.BATCH_ROWS;

    private final Indexes indexes;
    private final EntityIndex index;
    private final RecordTable table;
    private final Reader reader;
    private final int entities;

    /// Ascending, with repeats. Null for all of the label's nodes, or all relationships.
    private final int @Nullable [] chosen;

    private int position;
    private int lastId = EntityIndex.BEFORE_FIRST;

    VersionPass(Follower follower, @Nullable IntArrayList ids, Reader reader) {
        this.indexes = follower.indexes;
        this.index = follower.index;
        this.table = indexes.table(index.coverage.entity);
        this.reader = reader;
        this.entities = ids == null ? follower.population() : ids.size();
        this.chosen = ids == null ? null : ids.toIntArray();
        if (chosen != null) {
            Arrays.sort(chosen);
        }
    }

    /// Each thread that takes part asks `sinks` for one.
    public void run(Supplier<Sink> sinks) {
        reader.workers().share(entities / ENTITIES_PER_LANE, _ -> new Lane(sinks.get()).run());
    }

    /// Leaves `batch` empty at the end.
    private synchronized void take(Records batch) {
        if (chosen != null) {
            for (batch.resize(0);
                    batch.size < Column.BATCH_ROWS && position < chosen.length;
                    lastId = chosen[position++]) {
                if (chosen[position] != lastId) {
                    batch.add(chosen[position], 0, 0);
                }
            }
            return;
        }
        int[] ids = batch.resize(Column.BATCH_ROWS).ids;
        EntityIndex labelled = indexes.findOfLabel(index.coverage.label);
        int count =
                index.coverage.entity == EntityKind.RELATIONSHIP
                        ? table.idsAfter(lastId, ids)
                        : labelled == null ? 0 : labelled.readAll(lastId, ids);
        lastId = count == 0 ? lastId : ids[count - 1];
        batch.resize(count);
    }

    private final class Lane {
        private final Sink sink;
        private final Records records = new Records();
        private final Records versions = new Records();
        private final IndexedVersions indexed = new IndexedVersions(indexes, index);

        Lane(Sink sink) {
            this.sink = sink;
        }

        void run() {
            for (take(records); records.size > 0; take(records)) {
                reader.cancellation().check();
                table.read(reader.view(), records);
                for (int row = 0; row < records.size; row++) {
                    if (!table.isFixed(reader.view(), records.ids[row])) {
                        records.headers[row] = Header.ABSENT;
                        giveAllVersions(records.ids[row]);
                    }
                }
                give(indexed.read(records));
            }
        }

        private void giveAllVersions(int id) {
            if (!table.isGone(id)) {
                synchronized (table.latch(id)) {
                    table.readAllVersions(id, versions.resize(0));
                    indexed.readKeys(versions);
                }
                give(indexed.keepBelonging());
            }
        }

        private void give(int count) {
            if (count > 0) {
                sink.accept(indexed.keys(), indexed.ids(), count);
            }
        }
    }
}
