package dev.weft.engine.adjacency;

import dev.weft.engine.memory.Memory;

import org.agrona.collections.IntArrayList;
import org.agrona.collections.LongArrayList;

import java.util.BitSet;

/// Takes the entries of relationships that are gone out of the lists. Used only by the thread that is reclaiming.
///
/// Sweeping a node costs its degree, so nodes are queued until enough is gone to pay for it. That is soon for all but
/// hubs, since readers must check each entry for as long as the lists are [Unsettled].
public final class Sweeper {
    private static final int ENTRIES_PER_GONE = 512;

    private final Adjacency adjacency;
    private final BitSet isQueued = new BitSet();
    private final LongArrayList replaced = new LongArrayList();
    private IntArrayList queue = new IntArrayList();
    private long queuedEntries;

    public Sweeper(Adjacency adjacency) {
        this.adjacency = adjacency;
    }

    public void enqueue(int node) {
        if (adjacency.nodes.isGone(node)) {
            sweepNode(node); // Its id may be on its way to being released, and its lists would be lost with it.
        } else if (!isQueued.get(node)) {
            isQueued.set(node);
            queue.addInt(node);
            synchronized (adjacency.latch(node)) {
                queuedEntries += adjacency.entries(node, true) + adjacency.entries(node, false);
            }
        }
    }

    /// Sweeps the queued nodes if the ids that wait for that make it worthwhile, and returns whether none is left.
    public boolean sweep(long goneIds) {
        if (goneIds > 0 && queuedEntries > goneIds * ENTRIES_PER_GONE + Adjacency.RANGE_NODES) {
            return false;
        }
        if (!queue.isEmpty()) {
            queue.forEachInt(this::sweepNode);
            queue.forEachInt(isQueued::clear);
            queue = new IntArrayList();
            queuedEntries = 0;
        }
        adjacency.epochs.collect();
        return true;
    }

    /// Sweeps the queued nodes for their readers' sake, and leaves them queued. The ids must go on waiting, since a
    /// replay of the log has to sweep whenever one is used again.
    public void sweepEarly() {
        queue.forEachInt(this::sweepNode);
        adjacency.epochs.collect();
    }

    /// How many entries the next sweep will read.
    public long queuedEntries() {
        return queuedEntries;
    }

    private void sweepNode(int node) {
        synchronized (adjacency.latch(node)) {
            sweepChain(node, true);
            sweepChain(node, false);
        }
        adjacency.retire(replaced);
    }

    private void sweepChain(int node, boolean out) {
        for (long link = adjacency.heads(out).find(node); link != 0 && Memory.getLong(link) != 0; ) {
            long list = Memory.getLong(link);
            int kept = copyKept(list, 0, out);
            if (kept == AdjacencyList.length(list)) {
                link = list;
                continue;
            }
            replaced.addLong(list);
            adjacency.hubs.forget(node, out, AdjacencyList.type(list));
            if (kept == 0) {
                Memory.putLongRelease(link, AdjacencyList.next(list));
            } else {
                long copy = adjacency.lists.allocateToShrink(AdjacencyList.bytes(kept));
                // A rollback may have hidden more since the count, but nothing comes back.
                kept = copyKept(list, copy, out);
                AdjacencyList.initialize(copy, AdjacencyList.next(list), AdjacencyList.type(list), kept);
                Memory.putLongRelease(link, copy);
                link = copy;
            }
            adjacency.census.addEntries(AdjacencyList.type(list), out ? kept - AdjacencyList.length(list) : 0);
        }
    }

    /// Counts the entries that stay, and copies them unless `copy` is 0.
    private int copyKept(long list, long copy, boolean out) {
        int kept = 0;
        for (int i = 0; i < AdjacencyList.length(list); i++) {
            long entry = AdjacencyList.entry(list, i);
            if (!adjacency.relationships.isGone(AdjacencyList.relationship(entry))) {
                if (copy != 0) {
                    Memory.putLong(AdjacencyList.entryAddress(copy, kept), entry);
                }
                kept++;
            } else if (out) {
                adjacency.directory.noteSwept(AdjacencyList.relationship(entry));
            }
        }
        return kept;
    }
}
