package dev.weft.engine.graph;

import dev.weft.engine.index.Coverage;
import dev.weft.engine.index.EntityIndex;
import dev.weft.engine.index.Indexer;
import dev.weft.engine.mvcc.TransactionState;
import dev.weft.engine.schema.EntityKind;
import dev.weft.engine.token.LabelFilter;
import dev.weft.engine.token.Names;
import dev.weft.engine.work.Cancellation;

import org.jspecify.annotations.Nullable;

import java.util.List;
import java.util.function.ToIntBiFunction;

/// An index that a statement has built for itself. Nothing prunes it, so its entries are trusted only until something
/// may have made one stale.
///
/// One that is *watched* outlives its transaction: every writer of the database adds to it. Those that had begun before
/// may not have, so it is filled again whenever one of them has ended.
final class StatementIndex {
    private static final long UNWATCHED = -1;

    record Key(@Nullable String label, List<String> keys) {}

    final Key key;
    final EntityIndex index;
    private final Graph graph;

    /// The first transaction that has certainly added all its versions.
    private long firstWatcher = UNWATCHED;

    /// How many earlier ones the last filling could not see.
    private long missedWriters;

    /// It is empty until it is filled.
    StatementIndex(Graph graph, TransactionState transaction, @Nullable String label, List<String> keys) {
        this.graph = graph;
        this.key = new Key(label, keys);
        // A statement that writes may be the first to use a name.
        ToIntBiFunction<Names, String> token = transaction.isWriting() ? Names::intern : Names::find;
        int labelToken = label == null ? LabelFilter.ANY_LABEL : token.applyAsInt(graph.tokens.labels(), label);
        int[] keyTokens = keys.stream().mapToInt(key -> token.applyAsInt(graph.tokens.keys(), key)).toArray();
        this.index = graph.indexes.newIndex(new Coverage(EntityKind.NODE, labelToken, keyTokens));
    }

    /// An empty one for [KeptIndexes], which alone may close it.
    static StatementIndex kept(Graph graph, TransactionState writer, @Nullable String label, List<String> keys) {
        StatementIndex index = new StatementIndex(graph, writer, label, keys);
        index.distrust();
        index.watch();
        return index;
    }

    void watch() {
        graph.watchedIndexes.add(index);
        firstWatcher = graph.transactions.nextWriter();
    }

    boolean isWatched() {
        return firstWatcher != UNWATCHED;
    }

    /// Adds all that a transaction sees.
    void fill(TransactionState transaction, Cancellation cancellation) {
        NodeScan scan = new NodeScan(graph, transaction.latest(), index.coverage.label, cancellation);
        graph.workers.share(
                scan.worthSplitting() ? graph.workers.threads() : 1,
                _ -> {
                    Indexer indexer = new Indexer(graph.indexes);
                    scan.forEachBatch(nodes -> indexer.add(index, nodes));
                });
        missedWriters = transaction.unseenWritersBefore(firstWatcher);
    }

    /// Whether a writer that began before the watching is unseen by a transaction.
    boolean missesWritersOf(TransactionState transaction) {
        return transaction.unseenWritersBefore(firstWatcher) > 0;
    }

    /// Makes a watched index whole for a later transaction.
    void catchUp(TransactionState transaction, Cancellation cancellation) {
        if (transaction.unseenWritersBefore(firstWatcher) != missedWriters) {
            fill(transaction, cancellation);
        }
    }

    void distrust() {
        graph.indexes.abandon(index);
    }

    void close() {
        if (isWatched()) {
            graph.watchedIndexes.remove(index);
            graph.transactions.defer(index::close);
        } else {
            index.close();
        }
    }
}
