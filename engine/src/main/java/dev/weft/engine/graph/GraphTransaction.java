package dev.weft.engine.graph;

import static java.util.Objects.requireNonNull;

import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.heap.Holding;
import dev.weft.engine.heap.WorkingMemory;
import dev.weft.engine.memory.MemoryUse;
import dev.weft.engine.mvcc.Intent;
import dev.weft.engine.mvcc.TransactionState;
import dev.weft.engine.schema.Definition;
import dev.weft.engine.search.SearchIndex;
import dev.weft.engine.search.Searcher;
import dev.weft.engine.search.Searchers;
import dev.weft.engine.spool.ColumnSpool;
import dev.weft.engine.work.Cancellation;

import org.jspecify.annotations.Nullable;

import java.util.List;

/// A unit of work on a snapshot of the graph. Its own methods are for one thread at a time.
///
/// After any failure, of this or of anything that it made, the caller must [#rollBack].
public final class GraphTransaction {
    private static final int FREE_PER_BYTE_SPOOLED = 16;

    private final Graph graph;
    private final Cancellation cancellation;
    private final TransactionState state;
    private final StatementIndexes statementIndexes;
    private final GraphView beforeCommand;
    private final GraphView latest;
    private final WorkingMemory results;
    private @Nullable WriteSet writes;
    private @Nullable SchemaEditor schema;
    private volatile @Nullable Searchers searchers;
    private boolean mayMix;
    private boolean pastFirstStatement;

    GraphTransaction(Graph graph, Cancellation cancellation, Intent intent) {
        this.graph = graph;
        this.cancellation = cancellation;
        this.state = graph.transactions.begin(intent, cancellation);
        this.statementIndexes = new StatementIndexes(graph, state, cancellation);
        this.beforeCommand = new GraphView(graph, state.beforeCommand(), statementIndexes, cancellation);
        this.latest = new GraphView(graph, state.latest(), statementIndexes, cancellation);
        this.results = newWorkingMemory();
    }

    public Cancellation cancellation() {
        return cancellation;
    }

    /// The graph as it was when the current command began.
    public GraphView beforeCommand() {
        return beforeCommand;
    }

    /// The graph with all of this transaction's changes, except for relationships that are not linked yet.
    public GraphView latest() {
        return latest;
    }

    /// Comes before a statement that writes makes any cursor or writer.
    public void startWriting() {
        if (writes == null) {
            requireUnmixed(schema == null || mayMix);
            graph.keptIndexes.expire();
            graph.transactions.startWriting(state, cancellation);
            if (schema != null) {
                schema.noteWrites();
            }
            writes = new WriteSet(graph, state, cancellation);
        }
    }

    /// Whether this has started to write, or to change the schema.
    public boolean hasWritten() {
        return writes != null || schema != null;
    }

    /// A writer for one thread, until the statement ends.
    public GraphWriter newWriter() {
        return new GraphWriter(graph, requireNonNull(writes), state.latest(), statementIndexes, latest);
    }

    /// Comes before a MERGE creates what it did not find. Waits for any transaction that has claimed one of the keys,
    /// and fails with a conflict if that commits, or has since this one began. Any thread may call it.
    ///
    /// @param scope a label or a relationship type
    public void claim(String scope, long[] keyHashes, int count) {
        requireNonNull(writes).claims().claim(scope, keyHashes, count);
    }

    /// Whether this has claimed a whole scope, in which no other transaction has a claim that it must wait for.
    public boolean hasSoleClaim(String scope) {
        return requireNonNull(writes).claims().isSoleIn(scope);
    }

    /// In the analytical mode a writer that begins when nobody else is open runs alone until [#letOthersIn], and
    /// overwrites the properties that no rule of the schema depends on. Those updates show in [#beforeCommand] too,
    /// stay after a rollback, and must not run beside a read on another thread.
    public boolean isAnalytical() {
        return graph.isAnalytical();
    }

    /// Moves a transaction that has not written to a snapshot of now. No other thread may be at work, and the seeks
    /// that it has made must not be used again.
    ///
    /// @param letGo whether it holds no ids or cursors from before, so that what it could see may be reclaimed
    public void refresh(boolean letGo) {
        closeSearchers();
        graph.transactions.refresh(state, letGo);
        statementIndexes.close();
    }

    /// Comes once the first statement has written, if that had [Intent#PRIORITY] or [#isAnalytical].
    public void letOthersIn() {
        graph.transactions.letOthersIn(state);
    }

    /// Comes before any cursor is made. The indexes that the statement builds are then taken from `shared`, and go
    /// back.
    public void shareIndexes(SharedIndexes shared) {
        statementIndexes.borrow(shared);
    }

    /// Off-heap room for rows that a statement must hold. The caller closes it.
    public ColumnSpool newSpool(WorkingMemory memory) {
        return new ColumnSpool(graph.memory.pool(MemoryUse.TRANSACTIONS), memory);
    }

    /// How many bytes a statement may spool for the sake of speed alone: a small part of what is free.
    public long spoolAllowance() {
        return Math.max(1, graph.memory.room() / FREE_PER_BYTE_SPOOLED);
    }

    /// How many writing transactions have ended in the database, or -1 while one is open.
    public long writersEndedIfAllHave() {
        return graph.transactions.writersEndedIfAllHave();
    }

    /// Makes [#mayHaveMended] take account of the unique keys that updates free, which costs them time.
    public void watchUniqueKeys() {
        if (writes != null) {
            writes.watchesKeys = true;
        }
    }

    /// Whether a later write may have put right what an earlier one broke. That takes a deleted node, an entity that
    /// fell short of a constraint, or a unique key that was freed, since a batch is checked once it is all written.
    public boolean mayHaveMended() {
        return writes != null && (writes.freedKey || !writes.offenders.isEmpty() || !writes.deletedNodes.isEmpty());
    }

    /// The caller closes it.
    public WorkingMemory newWorkingMemory() {
        return new WorkingMemory(graph.memory);
    }

    /// For the rows of a result, which may outlive their statement. They count until this transaction ends.
    public Holding newResultHolding() {
        return new Holding(results);
    }

    /// Makes new relationships traversable in [#latest]. No other thread may be writing.
    public void link() {
        if (writes != null) {
            writes.links.link();
        }
    }

    /// How often new relationships have been linked, by [#link] or otherwise.
    public long links() {
        return writes == null ? 0 : writes.links.timesLinked();
    }

    /// Ends the current command, so that [#beforeCommand] shows what it wrote. No other thread may be at work.
    ///
    /// Any conflict of the command's with another transaction has been waited for, or raised, when this returns.
    public void nextCommand() {
        if (writes != null) {
            writes.finishCommand();
            writes.removeInterimEntries(statementIndexes);
        }
        graph.transactions.nextCommand(state);
    }

    /// Frees what only the statement needed. Its cursors and writers must not be used again.
    public void endStatement() {
        pastFirstStatement = true;
        nextCommand();
        statementIndexes.close();
        if (writes != null) {
            writes.links.dropBuckets();
        }
    }

    /// Whether a statement has ended, after which a conflict is no longer cured by running the transaction again.
    public boolean isPastFirstStatement() {
        return pastFirstStatement;
    }

    /// Waits until no other transaction is writing, and keeps it so until this one ends.
    public SchemaEditor editSchema() {
        if (schema == null) {
            requireUnmixed(writes == null);
            graph.transactions.startExclusive(state, cancellation);
            schema = new SchemaEditor(graph, cancellation);
        }
        return schema;
    }

    /// Lets this write after it has changed the schema. From then on it may only drop what it has created.
    public void allowDataAfterSchema() {
        mayMix = true;
    }

    /// The indexes and the constraints, oldest first.
    public List<Definition> definitions() {
        return graph.indexes.schema().definitions();
    }

    public Statistics statistics() {
        return graph.statistics();
    }

    /// A vector or full-text index of [#definitions]. Fails with a conflict if it has just been dropped.
    public SearchIndex searchIndex(Definition definition) {
        SearchIndex index = graph.searchIndexes.find(definition);
        if (index == null) {
            throw Missing.index(definition.subject());
        }
        return index;
    }

    /// Searches such an index as one of this transaction's views sees it now. Any thread may call it.
    public synchronized Searcher search(Definition definition, GraphView view) {
        Searchers open = searchers != null ? searchers : new Searchers(state, cancellation);
        searchers = open;
        return open.of(searchIndex(definition), view.equals(latest), writes == null ? null : writes.touches);
    }

    /// With a data directory, the changes are on disk before anyone sees them, and before this returns.
    public void commit() {
        WriteSet written = writes;
        if (written != null) {
            written.prepareCommit();
        }
        statementIndexes.close();
        closeSearchers();
        Storage storage = graph.storage;
        if (storage != null && schema != null) {
            storage.commitSchema(definitions(), written == null ? null : written.journal, this::publish);
        } else if (storage != null && written != null) {
            storage.commit(written.journal, this::publish);
        } else {
            publish();
        }
        if (written != null) {
            written.finishCommit();
        }
        graph.transactions.reclaimIfDue();
    }

    public void rollBack() {
        closeSearchers();
        if (writes != null) {
            statementIndexes.noteReplacing(null);
            writes.rollBack();
        }
        if (schema != null) {
            schema.undo();
        }
        statementIndexes.close();
        end();
        graph.transactions.reclaimIfDue();
    }

    private void publish() {
        if (writes != null || schema != null) {
            graph.commits.incrementAndGet();
        }
        if (writes != null && writes.touches != null) {
            state.whenEnded(writes.touches::commit);
        }
        end();
    }

    private void end() {
        results.close();
        Leftovers left = writes == null ? null : writes.leftovers();
        Runnable freeIndexes = schema == null ? null : schema.finish();
        writes = null;
        schema = null;
        graph.transactions.end(state, graph.reclaimer.cleanUp(left, freeIndexes), left != null && left.isLarge());
    }

    private void closeSearchers() {
        Searchers open = searchers;
        if (open != null) {
            open.close();
        }
    }

    private static void requireUnmixed(boolean unmixed) {
        if (!unmixed) {
            throw new WeftException(
                    ErrorCode.MIXED_TRANSACTION,
                    "One transaction can't change both the schema and the data. Use a transaction for each.");
        }
    }
}
