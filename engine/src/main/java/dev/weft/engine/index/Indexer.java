package dev.weft.engine.index;

import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.mvcc.Contention;
import dev.weft.engine.mvcc.RecordTable;
import dev.weft.engine.mvcc.View;
import dev.weft.engine.packet.Malformed;
import dev.weft.engine.record.Records;
import dev.weft.engine.value.ValueText;

import org.agrona.collections.IntArrayList;
import org.jspecify.annotations.Nullable;

import java.util.StringJoiner;
import java.util.function.ObjIntConsumer;

/// Adds the versions of entities to indexes, and enforces uniqueness. It belongs to one thread.
public final class Indexer {
    private final Indexes indexes;
    private final StoredKeys stored;
    private final KeyCodes codes = new KeyCodes();
    private final IntArrayList clashes = new IntArrayList(0, -1);
    private final Records others = new Records();
    private final StoredKeys otherKeys;
    private final Insertion insertion = new Insertion();

    public Indexer(Indexes indexes) {
        this.indexes = indexes;
        this.stored = new StoredKeys(indexes);
        this.otherKeys = new StoredKeys(indexes);
    }

    /// Lists nodes, which have it, under a label.
    public void addLabel(int label, Records versions) {
        add(indexes.ofLabel(label), versions);
    }

    /// Adds the versions that belong in an index, without checking uniqueness.
    public void add(EntityIndex index, Records versions) {
        add(index, versions, null);
    }

    /// Adds versions that have just been written, and fails if one has the key of another entity.
    ///
    /// Of two writers of one key, the later to reach the index finds the earlier there. If that is another transaction,
    /// the entity goes to `onContested`, to be [#settle]d.
    public void addUnique(EntityIndex index, Records versions, View latest, ObjIntConsumer<EntityIndex> onContested) {
        clashes.clear();
        add(index, versions, clashes);
        if (clashes.size() > 1) {
            clashes.sort(null); // So that the first row at fault is the one reported.
        }
        for (int i = 0; i < clashes.size(); i++) {
            if (requireUnique(index, clashes.getInt(i), latest) != RecordTable.NO_RIVAL) {
                onContested.accept(index, stored.covered.ids[clashes.getInt(i)]);
            }
        }
    }

    /// Whether one of the `old` versions has a key that its successor, which has the same labels, does not.
    public boolean givesUpKey(EntityIndex index, Records old, Records successors) {
        otherKeys.read(index.coverage, old);
        stored.read(index.coverage, successors);
        for (int row = 0; row < stored.covered.size; row++) {
            if (otherKeys.isComplete(row) && !otherKeys.equal(row, stored.values, row)) {
                return true;
            }
        }
        return false;
    }

    /// Waits for the transactions that have written the keys of these entities, and then checks them again.
    public void settle(EntityIndex index, IntArrayList contested, View latest, Contention contention) {
        Records version = new Records();
        for (int i = 0; i < contested.size(); i++) {
            indexes.table(index.coverage.entity).read(latest, version.resize(0).add(contested.getInt(i), 0, 0));
            stored.read(index.coverage, version);
            codes.compute(stored.values, stored.covered.size);
            if (stored.covered.size > 0 && !codes.isIncomplete(0)) {
                contention.await(
                        () -> requireUnique(index, 0, latest),
                        () -> "a " + index.coverage.entity.noun() + " " + describe(index, 0));
            }
        }
    }

    /// How many of the versions belong in an index. Fails if one is not there, or breaks its uniqueness.
    public int verify(Schema.Entry entry, Records versions, View view) {
        EntityIndex index = entry.index();
        stored.read(index.coverage, versions);
        codes.compute(stored.values, stored.covered.size);
        int[] found = new int[1];
        int count = 0;
        for (int row = 0; row < stored.covered.size; row++) {
            int id = stored.covered.ids[row];
            if (!codes.isIncomplete(row)) {
                if (index.read(codes.codes[row], id - 1, found, 0, 1) == 0 || found[0] != id) {
                    throw new Malformed(
                            "an index lacks %s, %s"
                                    .formatted(index.coverage.entity.describe(id), describe(index, row)));
                }
                if (entry.unique()) {
                    requireUnique(index, row, view);
                }
                count++;
            }
        }
        return count;
    }

    private void add(EntityIndex index, Records versions, @Nullable IntArrayList clashing) {
        if (stored.isForeign(index.coverage, versions)) {
            return;
        }
        stored.read(index.coverage, versions);
        int count = stored.covered.size;
        if (count > 0) {
            codes.compute(stored.values, count);
            index.add(codes, stored.covered.ids, count, insertion, clashing);
            index.tellFollowers(stored.covered.ids, count);
        }
    }

    /// Returns the stamp of a change that must be waited for before that can be told, if there is one.
    private long requireUnique(EntityIndex index, int row, View latest) {
        int id = stored.covered.ids[row];
        RecordTable table = indexes.table(index.coverage.entity);
        int code = codes.codes[row];
        int[] rival = {EntityIndex.BEFORE_FIRST};
        while (index.read(code, rival[0], rival, 0, 1) > 0) {
            if (rival[0] == id || table.isGone(rival[0])) {
                continue;
            }
            long change = table.rivalChange(latest, rival[0]);
            if (change != RecordTable.NO_RIVAL) {
                return change;
            }
            // Another thread of this transaction may be updating it.
            synchronized (table.latch(rival[0])) {
                table.read(latest, others.resize(0).add(rival[0], 0, 0));
                otherKeys.read(index.coverage, others);
            }
            if (otherKeys.covered.size > 0 && otherKeys.equal(0, stored.values, row)) {
                throw new WeftException(
                                ErrorCode.CONSTRAINT_VIOLATED,
                                index.coverage.entity.describe(rival[0]) + " already exists " + describe(index, row))
                        .about(id);
            }
        }
        return RecordTable.NO_RIVAL;
    }

    private String describe(EntityIndex index, int row) {
        int[] keys = index.coverage.keys;
        StringJoiner key = new StringJoiner(", ");
        for (int i = 0; i < keys.length; i++) {
            key.add(
                    "`%s` = %s"
                            .formatted(
                                    indexes.tokens.keys().name(keys[i]), ValueText.brief(stored.values[i].get(row))));
        }
        String label = index.coverage.describeLabel(indexes.tokens);
        return "%s and %s %s".formatted(label, keys.length == 1 ? "property" : "properties", key);
    }
}
