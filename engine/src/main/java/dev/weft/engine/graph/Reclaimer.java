package dev.weft.engine.graph;

import dev.weft.engine.adjacency.Sweeper;
import dev.weft.engine.adjacency.Unsettled;
import dev.weft.engine.mvcc.IdRanges;
import dev.weft.engine.schema.EntityKind;

/// Clears up after transactions that everyone now sees the end of: old versions first, then adjacency entries, and last
/// the ids, which must not come back while anything still names them.
final class Reclaimer {
    private final Graph graph;
    private final Sweeper sweeper;
    private final VersionDisposal nodeDisposal;
    private final VersionDisposal relationshipDisposal;
    private IdRanges goneNodes = new IdRanges();
    private IdRanges goneRelationships = new IdRanges();

    /// Where dead entries wait for a sweep.
    private Unsettled.Marks unswept;

    private boolean sweepIsDeferred;

    Reclaimer(Graph graph) {
        this.graph = graph;
        this.unswept = graph.adjacency.unsettled.newMarks();
        this.sweeper = new Sweeper(graph.adjacency);
        this.nodeDisposal = new VersionDisposal(graph, EntityKind.NODE);
        this.relationshipDisposal = new VersionDisposal(graph, EntityKind.RELATIONSHIP);
    }

    void reclaim(WriteSet writes) {
        writes.relationships.reclaim(relationshipDisposal.of(writes), goneRelationships);
        writes.nodes.reclaim(nodeDisposal.of(writes), goneNodes);
        writes.releaseClaims();
        writes.drainNodesToSweep(sweeper::enqueue);
        if (writes.leavesDeadEntries()) {
            unswept.include(writes.links.marks);
        }
        writes.links.marks.release();
        if (writes.nodes.hasDeltas() || writes.relationships.hasDeltas()) {
            graph.transactions.defer(
                    () -> {
                        writes.nodes.freeDeltas();
                        writes.relationships.freeDeltas();
                    });
        }
        sweepSoon();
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

    /// Sweeps if that is worthwhile, or `regardless`, and then lets the ids go.
    void sweep(boolean regardless) {
        long gone = goneNodes.count() + goneRelationships.count();
        if (sweeper.sweep(regardless ? Integer.MAX_VALUE : gone) && (gone > 0 || !unswept.isEmpty())) {
            Unsettled.Marks swept = unswept;
            unswept = graph.adjacency.unsettled.newMarks();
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
}
