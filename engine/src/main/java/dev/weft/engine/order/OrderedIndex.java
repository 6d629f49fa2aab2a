package dev.weft.engine.order;

import dev.weft.engine.column.Column;
import dev.weft.engine.heap.WorkingMemory;
import dev.weft.engine.index.EntityIndex;
import dev.weft.engine.index.Follower;
import dev.weft.engine.index.Indexes;
import dev.weft.engine.memory.BlockPool;
import dev.weft.engine.memory.MemoryAccountant;
import dev.weft.engine.memory.MemoryUse;
import dev.weft.engine.mvcc.RecordTable;
import dev.weft.engine.mvcc.View;
import dev.weft.engine.record.Records;
import dev.weft.engine.schema.EntityKind;

import org.agrona.collections.IntArrayList;
import org.jspecify.annotations.Nullable;

import java.util.Arrays;
import java.util.PrimitiveIterator;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.StampedLock;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/// The entries of one index in the order of their keys. Safe for any number of threads.
///
/// Writers only note ids, and never wait for it. Readers catch up with those before they start.
public final class OrderedIndex implements Follower {
    /// So many pending ids, or useless entries, are always put up with.
    private static final int SLACK = 4 * Leaves.LEAF_ENTRIES;

    final Indexes indexes;
    final EntityIndex index;

    private final MemoryAccountant memory;
    private final BlockPool pool;

    /// Held while catching up, which may take long.
    private final Lock maintenance = new ReentrantLock();

    /// Guards the leaves, for a batch at a time.
    private final ReadWriteLock access = new StampedLock().asReadWriteLock();

    private Leaves leaves;

    /// The entities that may have a version with no entry. Null if that may be any of them.
    private volatile @Nullable IntArrayList pending;

    private volatile boolean current;

    private OrderedIndex(Indexes indexes, EntityIndex index, MemoryAccountant memory) {
        this.indexes = indexes;
        this.index = index;
        this.memory = memory;
        this.pool = memory.pool(MemoryUse.INDEXES);
        this.leaves = new Leaves(pool);
    }

    /// The ordered side of an index of the schema, with an entry for every version that `reader` can see.
    public static OrderedIndex of(Indexes indexes, EntityIndex index, MemoryAccountant memory, Reader reader) {
        OrderedIndex ordered = (OrderedIndex) index.follower(() -> new OrderedIndex(indexes, index, memory));
        ordered.catchUp(reader);
        return ordered;
    }

    /// About what share of the entries are in a range.
    public double shareOf(KeyRange range) {
        access.readLock().lock();
        try {
            return leaves.estimate(range, new Leaves.Scratch()) / (leaves.size() + 1.0);
        } finally {
            access.readLock().unlock();
        }
    }

    @Override
    public void added(int[] ids, int count) {
        if (pending != null) {
            note(ids, count);
        }
    }

    @Override
    public void close() {
        leaves.close();
    }

    /// About how many entities it is for.
    int population() {
        EntityIndex all = index.coverage.entity == EntityKind.NODE ? indexes.findOfLabel(index.coverage.label) : index;
        return all == null ? 0 : all.entries();
    }

    void take(KeyRange range, boolean descending, int most, Entries out, Leaves.Scratch scratch) {
        access.readLock().lock();
        try {
            leaves.take(range, descending, most, out, scratch);
        } finally {
            access.readLock().unlock();
        }
    }

    /// Removes those of some entries that nobody can need. They are not for the versions that `view` has just read.
    void prune(Entries unmatched, View view, Leaves.Scratch scratch) {
        RecordTable table = indexes.table(index.coverage.entity);
        if (Arrays.stream(unmatched.ids, 0, unmatched.size)
                .noneMatch(id -> table.isFixed(view, id) || table.isGone(id))) {
            return;
        }
        Entries useless = new Entries();
        access.writeLock().lock();
        try {
            // Under the lock, so that a version written from now on has its entry added after this is removed.
            for (int i = 0; i < unmatched.size; i++) {
                if (table.isFixed(view, unmatched.ids[i]) || table.isGone(unmatched.ids[i])) {
                    if (useless.size > 0 && useless.compare(useless.size - 1, unmatched, i) > 0) {
                        leaves.edit(useless, false, scratch); // A descending scan has its leaves in reverse.
                        useless.reset(0, 0);
                    }
                    useless.append(unmatched, i, i + 1);
                }
            }
            leaves.edit(useless, false, scratch);
        } finally {
            access.writeLock().unlock();
        }
    }

    private synchronized void note(int[] ids, int count) {
        IntArrayList noted = pending;
        current = false;
        if (noted == null || noted.size() + count > population() / 2 + SLACK) {
            pending = null;
            return;
        }
        for (int i = 0; i < count; i++) {
            noted.addInt(ids[i]);
        }
    }

    private void catchUp(Reader reader) {
        if (current) {
            return;
        }
        reader.cancellation().acquire(maintenance);
        boolean done = false;
        try (WorkingMemory working = new WorkingMemory(memory)) {
            Harvest harvest = new Harvest(indexes, index, reader, working);
            IntArrayList ids = takePending();
            if (ids == null || size() > 2L * population() + SLACK) {
                rebuild(harvest, reader);
            } else if (!ids.isEmpty()) {
                merge(ids, harvest, reader);
            }
            done = true;
        } finally {
            finish(done);
            maintenance.unlock();
        }
    }

    /// From here on writers note their ids, so whatever a build doesn't find is pending.
    private synchronized @Nullable IntArrayList takePending() {
        IntArrayList taken = pending;
        pending = new IntArrayList(0, -1);
        return taken;
    }

    private synchronized void finish(boolean done) {
        IntArrayList noted = done ? pending : null;
        pending = noted;
        current = noted != null && noted.isEmpty();
    }

    private long size() {
        access.readLock().lock();
        try {
            return leaves.size();
        } finally {
            access.readLock().unlock();
        }
    }

    /// Scans that are under way go on in the old leaves until the new ones are whole.
    private void rebuild(Harvest harvest, Reader reader) {
        harvest.collect(lanesFor(population()), new Everyone());
        Leaves fresh = new Leaves(pool);
        Leaves unused = fresh;
        try {
            fresh.fill(harvest, reader.workers(), reader.cancellation());
            access.writeLock().lock();
            try {
                unused = leaves;
                leaves = fresh;
            } finally {
                access.writeLock().unlock();
            }
        } finally {
            unused.close();
        }
    }

    private void merge(IntArrayList ids, Harvest harvest, Reader reader) {
        int[] sorted = ids.toIntArray();
        Arrays.sort(sorted);
        PrimitiveIterator.OfInt each =
                IntStream.range(0, sorted.length)
                        .filter(i -> i == 0 || sorted[i] != sorted[i - 1])
                        .map(i -> sorted[i])
                        .iterator();
        Consumer<Records> source =
                batch -> {
                    batch.resize(0);
                    while (batch.size < Column.BATCH_ROWS && each.hasNext()) {
                        batch.add(each.nextInt(), 0, 0);
                    }
                };
        harvest.collect(lanesFor(sorted.length), source);
        Entries entries = new Entries();
        Leaves.Scratch scratch = new Leaves.Scratch();
        for (int first = 0; first < harvest.size(); first += Leaves.LEAF_ENTRIES) {
            reader.cancellation().check();
            harvest.read(first, Leaves.LEAF_ENTRIES, entries);
            access.writeLock().lock();
            try {
                leaves.edit(entries, true, scratch);
            } finally {
                access.writeLock().unlock();
            }
        }
    }

    private static int lanesFor(int entities) {
        return entities / (8 * Column.BATCH_ROWS);
    }

    /// The ids of the label's nodes, or of all relationships, a batch at a time.
    private final class Everyone implements Consumer<Records> {
        private final int[] ids = new int[Column.BATCH_ROWS];
        private int last = EntityIndex.BEFORE_FIRST;

        @Override
        public void accept(Records batch) {
            int count;
            if (index.coverage.entity == EntityKind.NODE) {
                EntityIndex labelled = indexes.findOfLabel(index.coverage.label);
                count = labelled == null ? 0 : labelled.readAll(last, ids);
            } else {
                count = indexes.table(EntityKind.RELATIONSHIP).idsAfter(last, ids);
            }
            System.arraycopy(ids, 0, batch.resize(count).ids, 0, count);
            last = count == 0 ? last : ids[count - 1];
        }
    }
}
