package dev.weft.cypher.procedure;

import dev.weft.api.Counter;

import org.jspecify.annotations.Nullable;

import java.util.List;
import java.util.Map;

/// How a procedure that writes runs Cypher that it has only at run time. The caller's client, cancellation, memory
/// limit and import directory hold for it, and the caller's summary counts what it writes.
public interface Statements {
    /// Runs a query that writes, in the caller's transaction, and returns its rows. Its parameters may hold nodes and
    /// relationships, but it must not read their labels or properties.
    List<List<@Nullable Object>> run(String query, Map<String, ? extends @Nullable Object> parameters);

    /// Runs and commits the batches, and returns what those that committed have changed.
    Map<Counter, Long> iterate(Iteration iteration, Iteration.Observer observer);
}
