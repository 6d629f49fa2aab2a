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
import dev.weft.engine.mvcc.TransactionState;
import dev.weft.engine.mvcc.View;
import dev.weft.engine.schema.EntityKind;
import dev.weft.engine.search.Touches;
import dev.weft.engine.work.Cancellation;

import org.jspecify.annotations.Nullable;

import java.util.function.IntConsumer;

/// Everything that one transaction has written.
final class WriteSet {
    final Changes nodes;
    final Changes relationships;
    final PendingLinks links;
    final Contention contention;
    final Rivalries rivalries;
    final Offenders offenders;
    final boolean updatesInPlace;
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
    private boolean rolledBack;

    /// The schema whose indexes this has replaced no key or label of, if there is one.
    private volatile @Nullable Schema undisturbed;

    private boolean unlinked;

    WriteSet(Graph graph, TransactionState state, Cancellation cancellation) {
        BlockPool pool = graph.memory.pool(MemoryUse.TRANSACTIONS);
        this.graph = graph;
        this.state = state;
        this.undisturbed = graph.indexes.schema();
        this.journal = graph.storage == null ? null : graph.storage.newJournal();
        this.touches = graph.searchIndexes.newTouches();
        this.latest = state.latest();
        this.updatesInPlace = state.updatesInPlace();
        this.contention = new Contention(graph.transactions, state, cancellation);
        this.rivalries = new Rivalries(graph, latest, contention);
        this.offenders = new Offenders(graph);
        this.nodes = new Changes(graph.nodes, state, pool);
        this.relationships = new Changes(graph.relationships, state, pool);
        this.links = new PendingLinks(graph.adjacency, graph.workers, cancellation, rivalries::noteDeletedEnd);
        this.deletedNodes = new NodeLog(pool);
        this.unlinkedNodes = new NodeLog(pool);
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
        unlinked = true;
        links.marks.mark(node);
        unlinkedNodes.add(node);
    }

    boolean leavesDeadEntries() {
        return rolledBack || unlinked;
    }

    void noteIndexedChange() {
        undisturbed = null;
    }

    /// False if each version that this has replaced has the same index entries as its successor.
    boolean mayLeaveStaleEntries() {
        return !graph.indexes.schema().equals(undisturbed);
    }

    void releaseClaims() {
        if (claims != null) {
            claims.release();
        }
    }

    /// Links the new relationships, and waits for the transactions that stand in the way.
    void finishCommand() {
        links.link();
        rivalries.settle();
        if (touches != null) {
            touches.finishCommand();
        }
    }

    boolean isLarge() {
        return nodes.isLarge() || relationships.isLarge();
    }

    /// Fails if committing would leave a relationship dangling, or break a constraint.
    void prepareCommit() {
        finishCommand();
        offenders.requireNone(latest);
        deletedNodes.forEach(this::requireDetached);
        deletedNodes.close();
        links.dropBuckets();
    }

    /// Frees what only a rollback would have needed, as one that follows a failure to log does.
    void finishCommit() {
        links.forgetLinkedNodes();
    }

    void rollBack() {
        rolledBack = true;
        releaseClaims();
        rivalries.clear();
        offenders.clear();
        links.dropBuckets();
        deletedNodes.close();
        unlinkedNodes.close();
        relationships.rollBack(new VersionDisposal(graph, EntityKind.RELATIONSHIP).of(this));
        nodes.rollBack(new VersionDisposal(graph, EntityKind.NODE).of(this));
        if (journal != null) {
            journal.discard();
        }
    }

    /// Visits, once only, the nodes whose lists this has left entries in that are gone.
    void drainNodesToSweep(IntConsumer visitor) {
        if (rolledBack) {
            links.forEachLinkedNode(visitor);
            links.forgetLinkedNodes();
        } else {
            unlinkedNodes.forEach(visitor);
            unlinkedNodes.close();
        }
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
