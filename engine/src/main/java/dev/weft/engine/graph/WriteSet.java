package dev.weft.engine.graph;

import dev.weft.engine.adjacency.NodeLog;
import dev.weft.engine.adjacency.PendingLinks;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.index.Schema;
import dev.weft.engine.log.Journal;
import dev.weft.engine.memory.BlockPool;
import dev.weft.engine.memory.MemoryUse;
import dev.weft.engine.mvcc.Changes;
import dev.weft.engine.mvcc.Claims;
import dev.weft.engine.mvcc.Contention;
import dev.weft.engine.mvcc.RecordTable;
import dev.weft.engine.mvcc.Remains;
import dev.weft.engine.mvcc.Tally;
import dev.weft.engine.mvcc.TransactionState;
import dev.weft.engine.mvcc.View;
import dev.weft.engine.schema.EntityKind;
import dev.weft.engine.search.Touches;
import dev.weft.engine.work.Cancellation;

import org.jspecify.annotations.Nullable;

import java.util.List;

/// Everything that one transaction has written.
final class WriteSet {
    /// The heap that [Leftovers] take in the queue, without their remains and claims.
    private static final int LEFTOVER_BYTES = 136;

    /// What is set aside at the start, since a rollback can't be refused.
    private static final int ROLLBACK_BYTES = 512;

    final Tally tally;
    final Changes nodes;
    final Changes relationships;
    final PendingLinks links;
    final Contention contention;
    final Rivalries rivalries;
    final Offenders offenders;

    final NodeLog deletedNodes;

    /// The ends of deleted relationships.
    private final NodeLog unlinkedNodes;

    /// Null if nothing is logged.
    final @Nullable Journal journal;

    /// Null if there is no search index.
    final @Nullable Touches touches;

    /// Whether updates are to find out if one frees a unique key, and what they have found.
    volatile boolean watchesKeys;

    volatile boolean freedKey;

    private final Graph graph;
    private final View latest;
    private final TransactionState state;
    private Claims.@Nullable Holder claims;
    private @Nullable InterimEntries interimEntries;
    private boolean rolledBack;

    /// The schema whose indexes this has replaced no key or label of, if there is one.
    volatile @Nullable Schema undisturbed;

    private long heapBytes;

    WriteSet(Graph graph, TransactionState state, Cancellation cancellation) {
        BlockPool pool = graph.memory.pool(MemoryUse.TRANSACTIONS);
        this.graph = graph;
        this.state = state;
        this.tally = state.tally;
        this.undisturbed = graph.indexes.schema();
        this.journal = graph.storage == null ? null : graph.storage.newJournal();
        this.touches = graph.searchIndexes.newTouches();
        this.latest = state.latest();
        this.contention = new Contention(graph.transactions, state, cancellation);
        this.rivalries = new Rivalries(graph, latest, contention);
        this.offenders = new Offenders(graph);
        this.nodes = new Changes(graph.nodes, state, pool);
        this.relationships = new Changes(graph.relationships, state, pool);
        this.links = new PendingLinks(graph.adjacency, graph.workers, cancellation, rivalries::noteDeletedEnd);
        this.deletedNodes = new NodeLog(pool);
        this.unlinkedNodes = new NodeLog(pool);
        reserve(ROLLBACK_BYTES);
    }

    boolean updatesInPlace() {
        return state.updatesInPlace();
    }

    Restatements newRestatements(EntityKind entity) {
        return new Restatements(graph, entity, latest, contention);
    }

    synchronized Claims.Holder claims() {
        if (claims == null) {
            claims = graph.claims.newHolder(state, contention);
        }
        return claims;
    }

    /// Comes before a relationship of the node is deleted.
    void noteUnlinked(int node) {
        links.marks.mark(node);
        unlinkedNodes.add(node);
    }

    void noteIndexedChange() {
        undisturbed = null;
    }

    /// Links the new relationships, and waits for the transactions that stand in the way.
    void finishCommand() {
        links.link();
        rivalries.settle();
        if (touches != null) {
            touches.finishCommand();
        }
    }

    /// Comes after [#finishCommand], if another command may follow.
    void removeInterimEntries(StatementIndexes statementIndexes) {
        if (nodes.hasInterim() || relationships.hasInterim()) {
            if (interimEntries == null) {
                interimEntries = new InterimEntries(graph, latest, statementIndexes);
            }
            interimEntries.remove(EntityKind.NODE, nodes);
            interimEntries.remove(EntityKind.RELATIONSHIP, relationships);
        }
    }

    /// Fails if committing would leave a relationship dangling, or break a constraint.
    void prepareCommit() {
        finishCommand();
        offenders.requireNone(latest);
        deletedNodes.forEach(this::requireDetached);
        long claimed = claims == null ? 0 : claims.bytes();
        reserve(LEFTOVER_BYTES + claimed + nodes.remainingBytes() + relationships.remainingBytes());
        deletedNodes.close();
        links.dropBuckets();
    }

    /// Frees what only a rollback would have needed, as one that follows a failure to log does.
    void finishCommit() {
        links.forgetLinkedNodes();
    }

    void rollBack() {
        rolledBack = true;
        tally.clear();
        if (claims != null) {
            claims.finish().run();
            claims = null;
        }
        rivalries.clear();
        offenders.clear();
        links.dropBuckets();
        deletedNodes.close();
        unlinkedNodes.close();
        relationships.rollBack(new VersionDisposal(graph, EntityKind.RELATIONSHIP).of(undisturbed));
        nodes.rollBack(new VersionDisposal(graph, EntityKind.NODE).of(undisturbed));
        if (journal != null) {
            journal.discard();
        }
    }

    /// Comes once, as the transaction ends. Null if it changed nothing, like a MERGE that found its match.
    @Nullable Leftovers leftovers() {
        Remains ofNodes = nodes.finish();
        Remains ofRelationships = relationships.finish();
        if (ofNodes == null && ofRelationships == null && claims == null && links.marks.isEmpty()) {
            reserve(0);
            return null;
        }
        List<NodeLog> toSweep =
                rolledBack ? links.linkedNodes() : unlinkedNodes.isEmpty() ? List.of() : List.of(unlinkedNodes);
        Runnable releaseClaims = claims == null ? null : claims.finish();
        return new Leftovers(ofNodes, ofRelationships, releaseClaims, links.marks, toSweep, undisturbed, heapBytes);
    }

    /// Makes the reservation so much in all.
    private void reserve(long bytes) {
        graph.reclaimer.reserve(bytes - heapBytes);
        heapBytes = bytes;
    }

    private void requireDetached(int node) {
        RecordTable table = graph.relationships;
        if (graph.adjacency.anyRelationship(node, id -> table.isVisible(latest, id))) {
            throw new WeftException(
                    ErrorCode.CONSTRAINT_VIOLATED,
                    "Cannot delete node<%d>, because it still has relationships. To delete this node, you must first delete its relationships, or use DETACH DELETE."
                            .formatted(node));
        }
    }
}
