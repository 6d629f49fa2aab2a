package dev.weft.api;

import org.jspecify.annotations.Nullable;

import java.util.Map;

/// A graph that runs Cypher. Safe for any number of threads.
public interface Database extends AutoCloseable {
    /// Runs a statement in a transaction of its own. One that writes has committed when this returns. One that only
    /// reads holds its snapshot until the result is read to its end or closed.
    Result query(String statement, Map<String, ? extends @Nullable Object> parameters, TransactionOptions options);

    default Result query(String statement, Map<String, ? extends @Nullable Object> parameters) {
        return query(statement, parameters, TransactionOptions.defaults());
    }

    default Result query(String statement) {
        return query(statement, Map.of());
    }

    Transaction begin(TransactionOptions options);

    default Transaction begin() {
        return begin(TransactionOptions.defaults());
    }

    Users users();

    /// Sizes, totals and running transactions. It is cheap enough to ask for many times a second.
    Status status();

    /// A number that grows with every commit that changed something.
    long commitCount();

    /// Stops the open transactions and gives all memory back.
    @Override
    void close();
}
