package dev.weft.engine.graph;

import dev.weft.engine.adjacency.NodeLog;
import dev.weft.engine.adjacency.Sweeper;
import dev.weft.engine.adjacency.Unsettled;
import dev.weft.engine.heap.WorkingMemory;
import dev.weft.engine.memory.MemoryUse;
import dev.weft.engine.mvcc.IdRanges;
import dev.weft.engine.mvcc.Remains;
import dev.weft.engine.schema.EntityKind;

import org.jspecify.annotations.Nullable;

import java.util.concurrent.atomic.AtomicLong;

/// Clears up after transactions that everyone now sees the end of: old versions first, then adjacency entries, and last
/// the ids, which must not come back while anything still names them.
final class Reclaimer {
    private static final long NOT_PUT_OFF = Long.MAX_VALUE;

    /// A sweep that is not worth its cost yet waits a hundred times as long as it will take. Readers pay meanwhile.
    private static final long PATIENCE_NANOS_PER_ENTRY = 1000;

    private final Graph graph;
    private final Sweeper sweeper;
    private final VersionDisposal nodeDisposal;
    private final VersionDisposal relationshipDisposal;

    /// The heap that [Leftovers] take.
    private final WorkingMemory backlog;

    private IdRanges goneNodes = new IdRanges();
    private IdRanges goneRelationships = new IdRanges();

    /// Where dead entries wait for a sweep.
    private Unsettled.Marks unswept;

    private boolean sweepIsDeferred;

    /// In nanoseconds from `startedAt`.
    private final AtomicLong sweepDueAt = new AtomicLong(NOT_PUT_OFF);

    private final long startedAt = System.nanoTime();

    Reclaimer(Graph graph) {
        this.graph = graph;
        this.unswept = graph.adjacency.unsettled.newMarks();
        this.sweeper = new Sweeper(graph.adjacency);
        this.nodeDisposal = new VersionDisposal(graph, EntityKind.NODE);
        this.relationshipDisposal = new VersionDisposal(graph, EntityKind.RELATIONSHIP);
        this.backlog =
                new WorkingMemory(
                        graph.memory,
                        MemoryUse.TRANSACTIONS,
                        "Old versions need at least %d MB while older transactions are open, which %s has no room for, so this one was rolled back. End the first that SHOW TRANSACTIONS lists, or %s.");
    }

    /// Counts heap that a writer will leave behind against the memory limit, until that is reclaimed. A negative number
    /// gives some back.
    void reserve(long bytes) {
        backlog.change(bytes);
    }

    /// Defers a sweep that has been put off for long enough. Any thread may call it.
    void sweepIfOverdue() {
        long due = sweepDueAt.get();
        if (System.nanoTime() - startedAt > due && sweepDueAt.compareAndSet(due, NOT_PUT_OFF)) {
            graph.transactions.defer(this::sweepEarly, true);
        }
    }

    /// The work that a transaction defers as it ends, if any. `last` follows the reclaiming.
    @Nullable Runnable cleanUp(@Nullable Leftovers left, @Nullable Runnable last) {
        if (left == null) {
            return last;
        }
        return () -> {
            reclaim(left);
            if (last != null) {
                last.run();
            }
        };
    }

    private void reclaim(Leftovers left) {
        reclaim(left.relationships(), relationshipDisposal.of(left.undisturbed()), goneRelationships);
        reclaim(left.nodes(), nodeDisposal.of(left.undisturbed()), goneNodes);
        if (left.releaseClaims() != null) {
            left.releaseClaims().run();
        }
        for (NodeLog nodes : left.toSweep()) {
            nodes.forEach(sweeper::enqueue);
            nodes.close();
            unswept.include(left.marks());
        }
        left.marks().release();
        backlog.change(-left.heapBytes());
        sweepSoon();
    }

    /// Sweeps if that is worthwhile, or `regardless`, and then lets the ids go.
    void sweep(boolean regardless) {
        long gone = goneNodes.count() + goneRelationships.count();
        if (!sweeper.sweep(regardless ? Integer.MAX_VALUE : gone)) {
            if (!unswept.isEmpty()) {
                long patience = sweeper.queuedEntries() * PATIENCE_NANOS_PER_ENTRY;
                sweepDueAt.compareAndSet(NOT_PUT_OFF, System.nanoTime() - startedAt + patience);
            }
        } else if (gone > 0 || !unswept.isEmpty()) {
            Unsettled.Marks swept = takeUnswept();
            IdRanges nodes = goneNodes;
            IdRanges relationships = goneRelationships;
            goneNodes = new IdRanges();
            goneRelationships = new IdRanges();
            graph.transactions.defer(
                    () -> {
                        swept.release();
                        graph.nodes.release(nodes);
                        graph.relationships.release(relationships);
                    });
        }
    }

    /// The heap is shared with other databases.
    void close() {
        backlog.close();
    }

    private void sweepEarly() {
        sweeper.sweepEarly();
        graph.transactions.defer(takeUnswept()::release);
    }

    private Unsettled.Marks takeUnswept() {
        Unsettled.Marks marks = unswept;
        unswept = graph.adjacency.unsettled.newMarks();
        sweepDueAt.set(NOT_PUT_OFF);
        return marks;
    }

    private void reclaim(@Nullable Remains remains, VersionDisposal disposal, IdRanges gone) {
        if (remains != null) {
            remains.reclaim(disposal, gone);
            if (remains.hasDeltas()) {
                graph.transactions.defer(remains::freeDeltas);
            }
        }
    }

    /// One sweep behind a backlog visits each node once, where a sweep for each transaction would keep coming back to
    /// the hubs.
    private void sweepSoon() {
        if (sweepIsDeferred) {
            return;
        }
        if (unswept.isEmpty() || !graph.transactions.hasBacklog()) {
            sweep(false);
            return;
        }
        sweepIsDeferred = true;
        graph.transactions.defer(
                () -> {
                    sweepIsDeferred = false;
                    sweep(false);
                });
    }
}
