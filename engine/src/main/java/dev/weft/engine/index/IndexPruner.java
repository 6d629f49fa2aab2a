package dev.weft.engine.index;

import dev.weft.engine.mvcc.RecordTable;
import dev.weft.engine.mvcc.View;
import dev.weft.engine.record.Header;
import dev.weft.engine.record.Records;
import dev.weft.engine.schema.EntityKind;

import org.agrona.collections.IntHashSet;
import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.Lock;

/// Removes the entries of versions that are gone, except those that other versions of their entities need. It belongs
/// to one thread.
///
/// Searching a busy entity's whole chain for each version would be quadratic. So an entry that the newest few versions
/// don't decide is left in doubt, and one search decides many. That is safe until it settles: readers check it.
public final class IndexPruner {
    record Doubt(EntityIndex index, int code) {}

    private static final int DELTAS_SEARCHED = 4;
    private static final int MOST_DOUBTS = 4096;

    private final Indexes indexes;
    private final EntityKind entity;
    private final RecordTable table;
    private final @Nullable View writer;
    private final Map<Integer, List<Doubt>> doubtsById;
    private final StoredKeys stored;
    private final KeyCodes codes = new KeyCodes();
    private final Records versions = new Records();
    private boolean doubtsAreDue;

    /// @param writer null, or a view of a transaction whose command is ending. The old versions that it made itself
    ///   then count as gone, and what can't be decided at once is left until they are reclaimed.
    public IndexPruner(Indexes indexes, EntityKind entity, @Nullable View writer) {
        this.writer = writer;
        this.indexes = indexes;
        this.entity = entity;
        this.table = indexes.table(entity);
        this.doubtsById = indexes.doubts(entity);
        this.stored = new StoredKeys(indexes);
    }

    /// A relationship's type is not known here, so it is looked for in the indexes of every type.
    public void forget(int id, long header, long values) {
        if (entity == EntityKind.NODE && Header.labelSet(header) != 0) {
            for (int label : indexes.tokens.labelSets().labels(Header.labelSet(header))) {
                EntityIndex ofLabel = indexes.findOfLabel(label);
                if (ofLabel != null) {
                    forget(ofLabel, id, header, values);
                }
            }
        }
        List<Schema.Entry> schema = indexes.schema().entries();
        for (int i = 0; i < schema.size(); i++) {
            if (schema.get(i).index().coverage.entity == entity) {
                forget(schema.get(i).index(), id, header, values);
            }
        }
        if (doubtsAreDue) {
            doubtsAreDue = false;
            settle(id);
        }
    }

    /// Decides all of an entity's entries that are in doubt.
    public void settle(int id) {
        List<Doubt> doubts = doubtsById.isEmpty() ? null : doubtsById.remove(id);
        if (doubts != null) {
            doubts.stream()
                    .map(Doubt::index)
                    .distinct()
                    .filter(this::isInUse)
                    .forEach(index -> index.exclusively(() -> decide(index, id, doubts)));
        }
    }

    public void forget(EntityIndex index, int id, long header, long values) {
        if (stored.isForeign(index.coverage, versions.resize(0).add(id, header, values))) {
            return;
        }
        stored.read(index.coverage, versions);
        codes.compute(stored.values, stored.covered.size);
        if (stored.covered.size == 0 || codes.isIncomplete(0)) {
            return;
        }
        int code = codes.codes[0];
        // A writer sets the record before it comes for this lock, so either it is seen here or it adds the entry again.
        Lock lock = index.writeLock(code);
        lock.lock();
        try {
            boolean sawAll = readCodes(index, id, DELTAS_SEARCHED);
            if (hasRead(code)) {
                return;
            }
            if (sawAll) {
                index.remove(code, id);
            } else if (writer == null) {
                doubt(id, new Doubt(index, code));
            }
        } finally {
            lock.unlock();
        }
    }

    private void doubt(int id, Doubt doubt) {
        doubtsById.compute(
                id,
                (_, known) -> {
                    List<Doubt> doubts = known != null ? known : new ArrayList<>();
                    doubts.add(doubt);
                    doubtsAreDue = doubts.size() >= MOST_DOUBTS;
                    return doubts;
                });
    }

    private void decide(EntityIndex index, int id, List<Doubt> doubts) {
        readCodes(index, id, Integer.MAX_VALUE);
        IntHashSet needed = new IntHashSet();
        for (int row = 0; row < stored.covered.size; row++) {
            if (!codes.isIncomplete(row)) {
                needed.add(codes.codes[row]);
            }
        }
        for (Doubt doubt : doubts) {
            if (doubt.index().equals(index) && !needed.contains(doubt.code())) {
                index.remove(doubt.code(), id);
            }
        }
    }

    /// Computes the codes of the entity's newest versions, and returns whether it has no others.
    private boolean readCodes(EntityIndex index, int id, int mostDeltas) {
        boolean sawAll;
        synchronized (table.latch(id)) {
            sawAll = table.readNewestVersions(id, mostDeltas, writer, versions.resize(0));
            stored.read(index.coverage, versions);
        }
        codes.compute(stored.values, stored.covered.size);
        return sawAll;
    }

    private boolean hasRead(int code) {
        for (int row = 0; row < stored.covered.size; row++) {
            if (codes.codes[row] == code && !codes.isIncomplete(row)) {
                return true;
            }
        }
        return false;
    }

    /// False for an index that has been dropped, and perhaps freed, since the doubt arose.
    private boolean isInUse(EntityIndex index) {
        return index.equals(indexes.findOfLabel(index.coverage.label)) || indexes.schema().uses(index);
    }
}
