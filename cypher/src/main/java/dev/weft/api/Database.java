package dev.weft.api;

import org.jspecify.annotations.Nullable;

import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;

/// A graph that runs Cypher. Safe for any number of threads.
public interface Database extends AutoCloseable {
    /// Runs a statement in a transaction of its own. One that writes has committed when this returns, and so has one
    /// with a short result. A long result streams, and holds its snapshot until it is read to its end or closed.
    Result query(String statement, Map<String, ? extends @Nullable Object> parameters, TransactionOptions options);

    default Result query(String statement, Map<String, ? extends @Nullable Object> parameters) {
        return query(statement, parameters, TransactionOptions.defaults());
    }

    default Result query(String statement) {
        return query(statement, Map.of());
    }

    /// Begins a transaction, which rolls back when it is closed unless it has been committed.
    Transaction begin(TransactionOptions options);

    default Transaction begin() {
        return begin(TransactionOptions.defaults());
    }

    /// Runs `work` in a transaction, commits that, and returns what `work` did. If `work` throws, it rolls back.
    ///
    /// After a transient failure, such as a lost write conflict, it starts over, for up to 30 seconds. So `work` should
    /// change nothing outside the graph.
    default <T extends @Nullable Object> T inTransaction(
            TransactionOptions options, Function<? super Transaction, T> work) {
        return Retries.run(this, options, work);
    }

    default <T extends @Nullable Object> T inTransaction(Function<? super Transaction, T> work) {
        return inTransaction(TransactionOptions.defaults(), work);
    }

    /// Like [#inTransaction(Function)], for work that returns nothing.
    default void useTransaction(Consumer<? super Transaction> work) {
        inTransaction(
                transaction -> {
                    work.accept(transaction);
                    return true;
                });
    }

    /// Who may connect, if the database is served.
    Users users();

    /// Sizes, totals and running transactions. It is cheap enough to ask for many times a second.
    Status status();

    /// A number that grows with every commit that changed something.
    long commitCount();

    /// Stops the open transactions and gives all memory back.
    @Override
    void close();
}
