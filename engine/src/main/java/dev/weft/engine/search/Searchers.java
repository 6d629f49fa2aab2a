package dev.weft.engine.search;

import dev.weft.engine.mvcc.TransactionState;
import dev.weft.engine.mvcc.View;
import dev.weft.engine.work.Cancellation;

import org.jspecify.annotations.Nullable;

import java.util.HashMap;
import java.util.Map;

/// The searchers of one transaction, which last until it ends or takes a new snapshot.
public final class Searchers implements AutoCloseable {
    private record Key(SearchIndex index, View view) {}

    private final TransactionState transaction;
    private final Cancellation cancellation;
    private final Map<Key, Searcher> open = new HashMap<>();

    public Searchers(TransactionState transaction, Cancellation cancellation) {
        this.transaction = transaction;
        this.cancellation = cancellation;
    }

    /// A searcher that has the transaction's writes so far, as `latest` or `beforeCommand` sees them.
    public synchronized Searcher of(SearchIndex index, boolean latest, @Nullable Touches touches) {
        View view = latest ? transaction.latest() : transaction.beforeCommand();
        Searcher searcher =
                open.computeIfAbsent(
                        new Key(index, view), _ -> new Searcher(index, view, transaction.writersEnded(), cancellation));
        searcher.follow(touches == null ? new IdSet() : touches.takeNew(index, latest));
        return searcher;
    }

    @Override
    public synchronized void close() {
        open.values().forEach(Searcher::close);
        open.clear();
    }
}
