package dev.weft.engine.adjacency;

import dev.weft.engine.memory.Memory;
import dev.weft.engine.memory.RecordArena;

import org.agrona.collections.LongArrayList;

import java.util.List;
import java.util.function.IntConsumer;

/// Merges the waiting entries of one type and one range of nodes into their lists. It is a counting sort whose output
/// is the lists themselves: count each node's entries, make room once, drop each entry in place, publish the lengths.
///
/// Its cost is that of the entries, however few they are. An instance is scratch space for one thread.
final class Linker {
    private static final int IN_RANGE = Adjacency.RANGE_NODES - 1;
    private static final int SPARE_ENTRIES = 3;

    private final Adjacency adjacency;
    private final EndSurvey survey;

    // By a node's place in its range.
    private final int[] counts = new int[Adjacency.RANGE_NODES];
    private final long[] cursors = new long[Adjacency.RANGE_NODES];

    // By a node's place among those that have entries.
    private final int[] touched = new int[Adjacency.RANGE_NODES + 1];
    private final long[] links = new long[Adjacency.RANGE_NODES];
    private final long[] lists = new long[Adjacency.RANGE_NODES];
    private int touchedCount;

    private final LongArrayList replaced = new LongArrayList();

    Linker(Adjacency adjacency) {
        this.adjacency = adjacency;
        this.survey = new EndSurvey(adjacency.nodes, adjacency.census);
    }

    /// @param onDeletedNode runs under the latch, before anything is linked
    /// @param touchedNodes gets each node before its lists change
    void link(long key, boolean out, List<RecordArena> buckets, IntConsumer onDeletedNode, NodeLog touchedNodes) {
        int firstNode = Buckets.firstNode(key);
        try {
            forEachBlock(buckets, true);
            orderTouched();
            survey.report(key, out, touched, touchedCount, counts);
            synchronized (adjacency.latch(firstNode)) {
                fetchLists(firstNode, out);
                for (int i = 0; i < touchedCount; i++) {
                    admit(firstNode + touched[i], onDeletedNode, touchedNodes);
                    lists[i] = plan(i, links[i], Buckets.type(key));
                }
                adjacency.lists.allocateEach(lists, touchedCount);
                for (int i = 0; i < touchedCount; i++) {
                    makeRoom(i, Buckets.type(key));
                }
                forEachBlock(buckets, false);
                long published = publish();
                if (out) {
                    adjacency.census.addEntries(Buckets.type(key), published);
                    adjacency.directory.noteLinked(Buckets.type(key), buckets, published);
                }
            }
        } finally {
            for (int i = 0; i < touchedCount; i++) {
                counts[touched[i]] = 0;
            }
            touchedCount = 0;
            adjacency.retire(replaced);
        }
    }

    private void forEachBlock(List<RecordArena> buckets, boolean counting) {
        for (int i = 0; i < buckets.size(); i++) {
            RecordArena bucket = buckets.get(i);
            for (int block = 0; block < bucket.blockCount(); block++) {
                if (counting) {
                    count(bucket.blockStart(block), bucket.blockEnd(block));
                } else {
                    scatter(bucket.blockStart(block), bucket.blockEnd(block));
                }
            }
        }
    }

    private void count(long from, long to) {
        int seen = touchedCount;
        for (long record = from; record < to; record += Buckets.RECORD_BYTES) {
            int place = Memory.getInt(record + Buckets.NODE) & IN_RANGE;
            touched[seen] = place;
            // One more exactly when the count was 0, with no branch to mispredict.
            seen += (counts[place]++ - 1) >>> 31;
        }
        touchedCount = seen;
    }

    /// Lists that are made in the order of their nodes lie in that order, which is how scans read them.
    private void orderTouched() {
        if (touchedCount > Adjacency.RANGE_NODES / 16) {
            int seen = 0;
            for (int place = 0; place < Adjacency.RANGE_NODES; place++) {
                touched[seen] = place;
                seen += Integer.signum(counts[place]);
            }
        }
    }

    /// Puts each node's head in `links`. The rest only brings the lists into the cache, in loops short enough for the
    /// misses to overlap: a small commit to a large graph spends most of its time on them.
    private void fetchLists(int firstNode, boolean out) {
        for (int i = 0; i < touchedCount; i++) {
            links[i] = adjacency.heads(out).ensure(firstNode + touched[i]);
        }
        for (int i = 0; i < touchedCount; i++) {
            lists[i] = Memory.getLong(links[i]);
        }
        for (int i = 0; i < touchedCount; i++) {
            cursors[i] = lists[i] == 0 ? 0 : AdjacencyList.type(lists[i]);
        }
        for (int i = 0; i < touchedCount; i++) {
            cursors[i] += lists[i] == 0 ? 0 : adjacency.lists.capacity(lists[i]);
        }
    }

    private void admit(int node, IntConsumer onDeletedNode, NodeLog touchedNodes) {
        if (adjacency.nodes.isDeletedByAnyone(node)) {
            onDeletedNode.accept(node);
        }
        touchedNodes.add(node);
    }

    /// The size of the new list that a node needs, or 0 if its list has room.
    private long plan(int i, long head, int type) {
        links[i] = AdjacencyList.linkTo(head, type);
        long list = Memory.getLong(links[i]);
        long added = counts[touched[i]];
        if (list == 0 || AdjacencyList.type(list) != type) {
            return AdjacencyList.bytes(added);
        }
        long needed = AdjacencyList.length(list) + added;
        if (AdjacencyList.bytes(needed) <= adjacency.lists.capacity(list)) {
            return 0;
        }
        // A list that grows by a little will do so again, and must not be copied every time.
        return AdjacencyList.bytes(added > needed / 4 + SPARE_ENTRIES ? needed : needed + needed / 4 + SPARE_ENTRIES);
    }

    private void makeRoom(int i, int type) {
        long old = Memory.getLong(links[i]);
        if (lists[i] == 0) {
            lists[i] = old;
        } else {
            if (old != 0 && AdjacencyList.type(old) == type) {
                Memory.copy(old, lists[i], AdjacencyList.bytes(AdjacencyList.length(old)));
                replaced.addLong(old);
            } else {
                AdjacencyList.initialize(lists[i], old, type, 0);
            }
            Memory.putLongRelease(links[i], lists[i]);
        }
        cursors[touched[i]] = AdjacencyList.entryAddress(lists[i], AdjacencyList.length(lists[i]));
    }

    private void scatter(long from, long to) {
        for (long record = from; record < to; record += Buckets.RECORD_BYTES) {
            int node = Memory.getInt(record + Buckets.NODE);
            long entry = Memory.getLong(record);
            Memory.putLong(cursors[node & IN_RANGE], entry);
            cursors[node & IN_RANGE] += Long.BYTES;
            if (AdjacencyList.neighbour(entry) == node) {
                adjacency.census.noteLoop(node);
            }
        }
    }

    private long publish() {
        long entries = 0;
        for (int i = 0; i < touchedCount; i++) {
            AdjacencyList.publishLength(lists[i], AdjacencyList.length(lists[i]) + counts[touched[i]]);
            entries += counts[touched[i]];
        }
        return entries;
    }
}
