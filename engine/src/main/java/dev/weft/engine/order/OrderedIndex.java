package dev.weft.engine.order;

import dev.weft.engine.heap.WorkingMemory;
import dev.weft.engine.index.EntityIndex;
import dev.weft.engine.index.Follower;
import dev.weft.engine.index.Indexes;
import dev.weft.engine.index.Reader;
import dev.weft.engine.index.VersionPass;
import dev.weft.engine.memory.BlockPool;
import dev.weft.engine.memory.MemoryAccountant;
import dev.weft.engine.memory.MemoryUse;
import dev.weft.engine.mvcc.RecordTable;
import dev.weft.engine.mvcc.View;

import org.jspecify.annotations.Nullable;

import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.StampedLock;

/// The entries of one index in the order of their keys.
public final class OrderedIndex extends Follower {
    /// How many readers that can do without it are turned away before it is built. Sorting takes as long as many scans.
    private static final int READERS_TURNED_AWAY = 3;

    private final MemoryAccountant memory;
    private final BlockPool pool;
    private final AtomicInteger refusalsLeft = new AtomicInteger(READERS_TURNED_AWAY);

    /// Guards the leaves, for a batch at a time.
    private final ReadWriteLock access = new StampedLock().asReadWriteLock();

    private Leaves leaves;

    private OrderedIndex(Indexes indexes, EntityIndex index, MemoryAccountant memory) {
        super(indexes, index);
        this.memory = memory;
        this.pool = memory.pool(MemoryUse.INDEXES);
        this.leaves = new Leaves(pool);
    }

    /// The ordered side of an index of the schema, with an entry for every version that `reader` can see. Null for the
    /// first few readers that `canWait`, if no other has had it built.
    public static @Nullable OrderedIndex of(
            Indexes indexes, EntityIndex index, MemoryAccountant memory, boolean canWait, Reader reader) {
        OrderedIndex ordered = index.follower(OrderedIndex.class, () -> new OrderedIndex(indexes, index, memory));
        if (canWait && ordered.refusalsLeft.getAndDecrement() > 0) {
            return null;
        }
        ordered.refusalsLeft.set(0);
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
    public void close() {
        leaves.close();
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

    @Override
    protected long size() {
        access.readLock().lock();
        try {
            return leaves.size();
        } finally {
            access.readLock().unlock();
        }
    }

    /// Scans that are under way go on in the old leaves until the new ones are whole.
    @Override
    protected void rebuild(VersionPass all, Reader reader) {
        Leaves fresh = new Leaves(pool);
        Leaves unused = fresh;
        try (WorkingMemory working = new WorkingMemory(memory)) {
            fresh.fill(new Harvest(all, reader, working), reader.workers(), reader.cancellation());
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

    @Override
    protected void add(VersionPass some, Reader reader) {
        try (WorkingMemory working = new WorkingMemory(memory)) {
            Harvest harvest = new Harvest(some, reader, working);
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
    }
}
