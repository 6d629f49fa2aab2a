package dev.weft.server.connection;

import dev.weft.api.Result;

import org.jspecify.annotations.Nullable;

import java.time.Duration;
import java.util.List;
import java.util.Map;

/// Runs one statement or transaction at a time. It fails with a `WeftException` or a [ClientFailure].
public interface Connection extends AutoCloseable {
    /// How long a question to [#ask] may take.
    Duration PATIENCE = Duration.ofSeconds(5);

    /// In the open transaction, or else in one of its own. The result must be consumed before the next call.
    Result run(String statement, Map<String, @Nullable Object> parameters);

    void begin();

    void commit();

    /// Ends the open transaction, if there is one. It never fails.
    void rollback();

    /// Stops the running statement and its transaction. Any thread may call it.
    void cancel();

    /// The rows of a brief query that only reads, beside the running statement and outside its transaction. Any thread
    /// may call it.
    List<List<@Nullable Object>> ask(String query, Map<String, @Nullable Object> parameters);

    /// The `metaData` by which SHOW TRANSACTIONS tells this connection's transactions from others.
    Map<String, Object> mark();

    /// A sentence that says where the graph is.
    String describe();

    @Override
    void close();
}
