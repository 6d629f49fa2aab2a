package dev.weft.engine.search;

import dev.weft.engine.adjacency.TypeScan;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.Pair;
import dev.weft.engine.index.Coverage;
import dev.weft.engine.index.EntityIndex;
import dev.weft.engine.memory.Memory;
import dev.weft.engine.memory.MemoryUse;
import dev.weft.engine.memory.SlotArray;
import dev.weft.engine.mvcc.View;
import dev.weft.engine.property.PropertyColumns;
import dev.weft.engine.property.PropertyDecoder;
import dev.weft.engine.record.Header;
import dev.weft.engine.record.Records;
import dev.weft.engine.schema.EntityKind;
import dev.weft.engine.schema.Subject;
import dev.weft.engine.token.Names;
import dev.weft.engine.value.EntityRef;
import dev.weft.engine.value.NodeRef;
import dev.weft.engine.value.RelationshipRef;
import dev.weft.engine.work.Cancellation;

import org.jspecify.annotations.Nullable;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.Stream;

/// The entities and the properties that one index is about, and how to read them by id.
final class Scope implements AutoCloseable {
    private static final int ENDS = Long.BYTES;

    private final Store store;
    private final EntityKind entity;
    private final int[] labels;
    private final int[] keys;

    /// A relationship's record has neither its type nor its ends. So for each one of a type in the scope, this has its
    /// type plus one, and the [Pair] of its ends.
    private final SlotArray relationships;

    Scope(Store store, Subject subject) {
        this.store = store;
        this.entity = subject.entity();
        Names names = entity == EntityKind.NODE ? store.tokens().labels() : store.tokens().types();
        this.labels = subject.labels().stream().mapToInt(names::intern).toArray();
        this.keys = subject.keys().stream().mapToInt(store.tokens().keys()::intern).toArray();
        this.relationships = new SlotArray(store.memory().pool(MemoryUse.INDEXES), 2 * Long.BYTES);
    }

    /// `changed` is null if any key may change.
    boolean dependsOn(EntityKind written, @Nullable PropertyColumns changed) {
        return written == entity && Coverage.mayChange(keys, changed);
    }

    /// All that have one of the labels or types in any version. Nothing may write or reclaim meanwhile.
    IdSet findAll(Cancellation cancellation) {
        IdSet all = new IdSet();
        int[] ids = new int[Column.BATCH_ROWS];
        for (int label : labels) {
            if (entity == EntityKind.RELATIONSHIP) {
                TypeScan.forEachBatch(
                        store.adjacency(), label, cancellation, batch -> pickRelationships(batch, all::add));
                continue;
            }
            EntityIndex labelled = store.indexes().findOfLabel(label);
            for (int after = EntityIndex.BEFORE_FIRST, count;
                    labelled != null && (count = labelled.readAll(after, ids)) > 0;
                    after = ids[count - 1]) {
                cancellation.check();
                Arrays.stream(ids, 0, count).forEach(all::add);
            }
        }
        return all;
    }

    /// Gives `picked` those of the nodes that are in the scope.
    void pickNodes(Records versions, IntConsumer picked) {
        boolean covered = false;
        for (int row = 0, known = 0; row < versions.size; row++) {
            if (Header.labelSet(versions.headers[row]) != known) {
                known = Header.labelSet(versions.headers[row]);
                covered = coversLabelSet(known);
            }
            if (covered) {
                picked.accept(versions.ids[row]);
            }
        }
    }

    /// Likewise. It must be shown every new relationship, since one of another type may be reusing an id.
    void pickRelationships(Column batch, IntConsumer picked) {
        for (int row = 0; row < batch.size(); row++) {
            int type = Pair.high(batch.words()[row]);
            int id = Pair.low(batch.words()[row]);
            if (covers(type)) {
                long slot = relationships.ensure(id);
                Memory.putLong(slot + ENDS, batch.extraWords()[row]);
                Memory.putLongRelease(slot, type + 1L);
                picked.accept(id);
            } else if (relationships.get(id) != 0) {
                Memory.putLongRelease(relationships.find(id), 0);
            }
        }
    }

    /// For an entity that is in the scope, as the caller sees it.
    EntityRef entity(int id) {
        if (entity == EntityKind.NODE) {
            return new NodeRef(id);
        }
        long ends = Memory.getLong(relationships.find(id) + ENDS);
        return new RelationshipRef(id, (int) relationships.get(id) - 1, Pair.high(ends), Pair.low(ends));
    }

    @Override
    public void close() {
        relationships.clear();
    }

    private boolean coversLabelSet(int labelSet) {
        if (labelSet != 0) {
            for (int label : store.tokens().labelSets().labels(labelSet)) {
                if (covers(label)) {
                    return true;
                }
            }
        }
        return false;
    }

    private boolean covers(int label) {
        for (int own : labels) {
            if (own == label) {
                return true;
            }
        }
        return false;
    }

    /// Reads one entity at a time, since a batch of texts or embeddings may be very large. It belongs to one thread.
    final class Cursor {
        /// After a read, a column of one row for each key.
        final List<Column> values = Stream.generate(Column::new).limit(keys.length).toList();

        private final View view;
        private final PropertyDecoder decoder = new PropertyDecoder(store.properties());
        private final Records version = new Records();

        Cursor(View view) {
            this.view = view;
        }

        /// False if the view sees no such entity in the scope.
        boolean read(int id) {
            store.indexes().table(entity).read(view, version.resize(0).add(id, 0, 0));
            long header = version.headers[0];
            if (Header.isAbsent(header)
                    || !(entity == EntityKind.NODE
                            ? coversLabelSet(Header.labelSet(header))
                            : relationships.get(id) != 0)) {
                return false;
            }
            for (int i = 0; i < keys.length; i++) {
                decoder.read(version, keys[i], values.get(i));
            }
            return true;
        }
    }
}
