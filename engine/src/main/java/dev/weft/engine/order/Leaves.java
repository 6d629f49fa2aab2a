package dev.weft.engine.order;

import dev.weft.engine.error.WeftException;
import dev.weft.engine.memory.BlockPool;
import dev.weft.engine.work.Cancellation;
import dev.weft.engine.work.Workers;

import org.agrona.collections.LongArrayList;

import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.ObjIntConsumer;

/// A sorted set of entries, as a list of [Leaf]s. Adding or removing some rewrites only the leaves that they fall in.
/// Its owner does the locking.
final class Leaves implements AutoCloseable {
    static final int LEAF_ENTRIES = 256;

    /// What one thread needs to work on leaves.
    static final class Scratch {
        private final Entries leaf = new Entries();
        private final Entries first = new Entries();
        private final Entries edited = new Entries();
    }

    private final BlockPool pool;
    private final LongArrayList leaves = new LongArrayList(0, -1);
    private long size;

    Leaves(BlockPool pool) {
        this.pool = pool;
    }

    long size() {
        return size;
    }

    /// Fills an empty set. If that fails, it is still to be closed.
    void fill(Harvest sorted, Workers workers, Cancellation cancellation) {
        long[] written = new long[Math.ceilDiv(sorted.size(), LEAF_ENTRIES)];
        AtomicInteger next = new AtomicInteger();
        try {
            workers.share(
                    written.length / LEAF_ENTRIES,
                    _ -> {
                        Entries entries = new Entries();
                        for (int leaf = next.getAndIncrement(); leaf < written.length; leaf = next.getAndIncrement()) {
                            cancellation.check();
                            sorted.read(leaf * LEAF_ENTRIES, LEAF_ENTRIES, entries);
                            written[leaf] = entries.size == 0 ? 0 : Leaf.write(pool, entries, 0, entries.size, true);
                        }
                    });
        } finally {
            for (long leaf : written) {
                if (leaf != 0) {
                    leaves.addLong(leaf);
                    size += Leaf.count(leaf);
                }
            }
        }
    }

    /// Adds the entries of a sorted list. Any snapshot may need them, even if they were there already.
    void add(Entries changes, Scratch scratch) {
        edit(
                changes,
                true,
                scratch,
                (edited, at) -> {
                    if (edited.size != scratch.leaf.size) {
                        replace(at, edited, true);
                    } else {
                        Leaf.retire(leaves.getLong(at), Leaf.IN_USE);
                    }
                });
    }

    void remove(Entries changes, Scratch scratch) {
        edit(
                changes,
                false,
                scratch,
                (edited, at) -> {
                    if (edited.size != scratch.leaf.size) {
                        replace(at, edited, false);
                    }
                });
    }

    /// From a snapshot on, no reader needs the entries of a sorted list. Those readers skip the leaves with no others.
    void retire(Entries unneeded, long snapshot, Scratch scratch) {
        edit(
                unneeded,
                false,
                scratch,
                (left, at) -> {
                    if (left.size == 0 && !leaves.isEmpty()) {
                        Leaf.retire(leaves.getLong(at), snapshot);
                    }
                });
    }

    /// For each leaf that the changes fall in, gives `action` its place, and its entries with them or without them.
    private void edit(Entries changes, boolean adding, Scratch scratch, ObjIntConsumer<Entries> action) {
        for (int from = 0, to; from < changes.size; from = to) {
            int at = leafOf(changes, from, scratch);
            boolean last = at >= leaves.size() - 1;
            to =
                    last
                            ? changes.size
                            : changes.countBefore(Leaf.readFirst(leaves.getLong(at + 1), scratch.first), 0, false);
            Entries old = leaves.isEmpty() ? scratch.leaf.reset(0, 0) : Leaf.read(leaves.getLong(at), scratch.leaf);
            Entries edited = scratch.edited.reset(0, 0);
            int kept = 0;
            for (int change = from; change < to; change++) {
                int place = old.countBefore(changes, change, false);
                edited.append(old, kept, place).append(changes, change, adding ? change + 1 : change);
                kept = place < old.size && old.compare(place, changes, change) == 0 ? place + 1 : place;
            }
            action.accept(edited.append(old, kept, old.size), at);
        }
    }

    /// About how many entries a range has.
    long estimate(KeyRange range, Scratch scratch) {
        int apart = leafOf(range.high, 0, scratch) - leafOf(range.low, 0, scratch);
        return apart <= 0 ? 0 : apart * size / leaves.size();
    }

    /// Moves up to `most` entries from the low end of a range, or else from its high end, to `out`.
    void take(KeyRange range, boolean descending, int most, long snapshot, Entries out, Scratch scratch) {
        out.reset(0, 0);
        Entries near = descending ? range.high : range.low;
        int step = descending ? -1 : 1;
        for (int at = leafOf(near, 0, scratch); at >= 0 && at < leaves.size() && out.size < most; at += step) {
            if (Leaf.isRetired(leaves.getLong(at), snapshot)) {
                continue;
            }
            Entries leaf = Leaf.read(leaves.getLong(at), scratch.leaf);
            int from = leaf.countBefore(range.low, 0, true);
            int to = leaf.countBefore(range.high, 0, false);
            int count = Math.min(to - from, most - out.size);
            if (count > 0) {
                int first = descending ? to - count : from;
                int furthest = descending ? first : first + count - 1;
                out.append(leaf, first, first + count);
                near.reset(0, 0).append(leaf, furthest, furthest + 1);
            }
            if (descending ? from > 0 : to < leaf.size) {
                return;
            }
        }
    }

    @Override
    public void close() {
        leaves.forEachOrderedLong(pool::free);
        leaves.clear();
    }

    /// The last leaf that starts at or before an entry, or else the first.
    private int leafOf(Entries entries, int entry, Scratch scratch) {
        int low = 0;
        int high = leaves.size() - 1;
        while (low < high) {
            int middle = (low + high + 1) >>> 1;
            if (Leaf.readFirst(leaves.getLong(middle), scratch.first).compare(0, entries, entry) <= 0) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return low;
    }

    /// Puts as many leaves as the entries need in the place of one. If that fails, nothing has changed.
    private void replace(int at, Entries entries, boolean grows) {
        long[] written = new long[Math.ceilDiv(entries.size, LEAF_ENTRIES)];
        try {
            for (int i = 0; i < written.length; i++) {
                written[i] =
                        Leaf.write(
                                pool,
                                entries,
                                entries.size * i / written.length,
                                entries.size * (i + 1) / written.length,
                                grows);
            }
        } catch (WeftException overLimit) {
            Arrays.stream(written).forEach(pool::free);
            throw overLimit;
        }
        if (!leaves.isEmpty()) {
            long old = written.length == 0 ? leaves.removeAt(at) : leaves.setLong(at, written[0]);
            size -= Leaf.count(old);
            pool.free(old);
        } else {
            leaves.addLong(written[0]);
        }
        for (int i = 1; i < written.length; i++) {
            leaves.addLong(at + i, written[i]);
        }
        size += entries.size;
    }
}
