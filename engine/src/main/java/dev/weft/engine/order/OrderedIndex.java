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

import java.util.Arrays;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.StampedLock;
import java.util.function.Consumer;
import java.util.function.IntPredicate;

/// The entries of one index in the order of their keys.
public final class OrderedIndex extends Follower {
    /// Fewer entries that only older snapshots need are not worth a turn of the lock.
    private static final int FEWEST_RETIRED = Leaves.LEAF_ENTRIES / 4;

    private final MemoryAccountant memory;
    private final BlockPool pool;

    /// Guards the leaves, for a batch at a time.
    private final ReadWriteLock access = new StampedLock().asReadWriteLock();

    private Leaves leaves;

    private OrderedIndex(Indexes indexes, EntityIndex index, MemoryAccountant memory) {
        super(indexes, index);
        this.memory = memory;
        this.pool = memory.pool(MemoryUse.INDEXES);
        this.leaves = new Leaves(pool);
    }

    /// The ordered side of an index of the schema, with an entry for every version that `reader` can see.
    public static OrderedIndex of(Indexes indexes, EntityIndex index, MemoryAccountant memory, Reader reader) {
        OrderedIndex ordered = asItIs(indexes, index, memory);
        ordered.catchUp(reader);
        return ordered;
    }

    /// See [Follower#isPaidFor].
    public static boolean isWorthHaving(Indexes indexes, EntityIndex index, MemoryAccountant memory) {
        return asItIs(indexes, index, memory).isPaidFor();
    }

    private static OrderedIndex asItIs(Indexes indexes, EntityIndex index, MemoryAccountant memory) {
        return index.follower(OrderedIndex.class, () -> new OrderedIndex(indexes, index, memory));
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

    void take(KeyRange range, boolean descending, int most, View view, Entries out, Leaves.Scratch scratch) {
        access.readLock().lock();
        try {
            leaves.take(range, descending, most, view.writersEnded(), out, scratch);
        } finally {
            access.readLock().unlock();
        }
    }

    /// Removes those of some entries that nobody can need, and retires those that only older snapshots can. They are
    /// not for the versions that `view` has just read.
    void prune(Entries unmatched, View view, Leaves.Scratch scratch) {
        RecordTable table = indexes.table(index.coverage.entity);
        edit(unmatched, 1, id -> table.isFixed(view, id) || table.isGone(id), run -> leaves.remove(run, scratch));
        edit(
                unmatched,
                FEWEST_RETIRED,
                id -> table.isNewestInSnapshot(view, id),
                run -> leaves.retire(run, view.writersEnded(), scratch));
    }

    /// Gives `action` the entries whose ids are `chosen`, in ascending runs, if they are `fewest` or more.
    private void edit(Entries entries, int fewest, IntPredicate chosen, Consumer<Entries> action) {
        if (entries.size < fewest
                || Arrays.stream(entries.ids, 0, entries.size).filter(chosen).limit(fewest).count() < fewest) {
            return;
        }
        Entries run = new Entries();
        access.writeLock().lock();
        try {
            // Under the lock, so that a version written from now on has its entry added after this.
            for (int i = 0; i < entries.size; i++) {
                if (chosen.test(entries.ids[i])) {
                    if (run.size > 0 && run.compare(run.size - 1, entries, i) > 0) {
                        action.accept(run); // A descending scan has its leaves in reverse.
                        run.reset(0, 0);
                    }
                    run.append(entries, i, i + 1);
                }
            }
            action.accept(run);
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
                    leaves.add(entries, scratch);
                } finally {
                    access.writeLock().unlock();
                }
            }
        }
    }
}
