package dev.weft.engine.adjacency;

import dev.weft.engine.memory.RecordArena;
import dev.weft.engine.work.Cancellation;
import dev.weft.engine.work.Workers;

import org.agrona.collections.LongHashSet;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;

/// One transaction's new relationships, on their way into the lists.
///
/// They are bucketed by start node as they are made. Linking a bucket re-buckets its entries by end node and frees it,
/// so an import peaks at 20 bytes a relationship, against the 16 that it keeps.
public final class PendingLinks {
    private static final int ENTRIES_PER_THREAD = 1 << 12;

    /// Where this transaction has linked or deleted. Whoever reclaims it releases them.
    public final Unsettled.Marks marks;

    private final Adjacency adjacency;
    private final Workers workers;
    private final Cancellation cancellation;
    private final IntConsumer onDeletedNode;
    private final List<Buckets> byStart = new ArrayList<>();
    private final List<Buckets> byEnd = new ArrayList<>();

    /// For each lane, the nodes whose lists a rollback would leave dead entries in.
    private final List<NodeLog> linkedNodes = new ArrayList<>();

    private long timesLinked;

    /// `onDeletedNode` is told, on any thread, of each end that anyone has deleted. It may throw.
    public PendingLinks(Adjacency adjacency, Workers workers, Cancellation cancellation, IntConsumer onDeletedNode) {
        this.adjacency = adjacency;
        this.marks = adjacency.unsettled.newMarks();
        this.workers = workers;
        this.cancellation = cancellation;
        this.onDeletedNode = onDeletedNode;
    }

    /// A place for one thread to put new relationships, until [#dropBuckets].
    public synchronized Buckets newBuckets() {
        byStart.add(new Buckets(adjacency.scratch));
        return byStart.getLast();
    }

    /// Puts everything that is waiting into the lists. No thread may be adding to its buckets.
    public void link() {
        long count = 0;
        for (Buckets buckets : byStart) {
            count += buckets.count();
        }
        if (count > 0) {
            int lanes = Math.clamp(count / ENTRIES_PER_THREAD, 1, workers.threads());
            while (byEnd.size() < lanes) {
                byEnd.add(new Buckets(adjacency.scratch));
                linkedNodes.add(new NodeLog(adjacency.scratch));
            }
            linkAll(byStart, true, lanes);
            linkAll(byEnd, false, lanes);
            timesLinked++;
        }
    }

    public long timesLinked() {
        return timesLinked;
    }

    /// Forgets the buckets, and whatever is still in them.
    public void dropBuckets() {
        byStart.forEach(Buckets::clear);
        byStart.clear();
        byEnd.forEach(Buckets::clear);
    }

    public List<NodeLog> linkedNodes() {
        return List.copyOf(linkedNodes);
    }

    public void forgetLinkedNodes() {
        linkedNodes.forEach(NodeLog::close);
    }

    private void linkAll(List<Buckets> sources, boolean out, int lanes) {
        LongHashSet distinct = new LongHashSet();
        sources.forEach(buckets -> buckets.addKeysTo(distinct));
        long[] keys = new long[distinct.size()];
        LongHashSet.LongIterator each = distinct.iterator();
        Arrays.setAll(keys, _ -> each.nextValue());
        Arrays.sort(keys);

        AtomicInteger next = new AtomicInteger();
        workers.share(
                lanes,
                lane -> {
                    Linker linker = adjacency.borrowLinker();
                    try {
                        for (int i = next.getAndIncrement(); i < keys.length; i = next.getAndIncrement()) {
                            cancellation.check();
                            linkRange(keys[i], sources, out, linker, lane);
                        }
                    } finally {
                        next.set(keys.length);
                        adjacency.giveBack(linker);
                    }
                });
        sources.forEach(Buckets::clear);
    }

    private void linkRange(long key, List<Buckets> sources, boolean out, Linker linker, int lane) {
        List<RecordArena> buckets = new ArrayList<>(sources.size());
        for (Buckets source : sources) {
            RecordArena bucket = source.bucket(key);
            if (bucket != null) {
                buckets.add(bucket);
            }
        }

        marks.mark(Buckets.firstNode(key));
        linker.link(key, out, buckets, onDeletedNode, linkedNodes.get(lane));
        for (RecordArena bucket : buckets) {
            if (out) {
                byEnd.get(lane).addReversed(Buckets.type(key), bucket);
            }
            bucket.close();
        }
    }
}
