package dev.weft.engine.graph;

import dev.weft.engine.mvcc.TransactionState;

import java.util.List;

/// The indexes that one statement has built, on their way from one of its transactions to the next.
public final class SharedIndexes implements AutoCloseable {
    private List<StatementIndex> built = List.of();
    private long writersEnded;

    @Override
    public void close() {
        built.forEach(StatementIndex::close);
        built = List.of();
    }

    /// If another writer has ended in between, it may have made entries stale, and has added only to watched indexes.
    List<StatementIndex> take(TransactionState next) {
        if (next.writersEnded() != writersEnded) {
            built.forEach(StatementIndex::distrust);
            if (!built.stream().allMatch(StatementIndex::isWatched)) {
                close();
            }
        }
        List<StatementIndex> taken = built;
        built = List.of();
        return taken;
    }

    void keep(List<StatementIndex> indexes, TransactionState ending) {
        built = indexes;
        writersEnded = ending.writersEnded() + (ending.isWriting() ? 1 : 0);
    }
}
