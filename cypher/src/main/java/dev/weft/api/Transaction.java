package dev.weft.api;

import org.jspecify.annotations.Nullable;

import java.util.Map;

/// Statements that see one snapshot and take effect together. Used by one thread at a time, which may change.
///
/// The snapshot is taken at the first statement, which is run again if it loses a write conflict. Any other failure
/// rolls the whole transaction back.
public interface Transaction extends AutoCloseable {
    /// Runs a statement. Results that are still open are buffered first, and stay readable.
    Result query(String statement, Map<String, ? extends @Nullable Object> parameters);

    default Result query(String statement) {
        return query(statement, Map.of());
    }

    /// Results that are still open stay readable.
    void commit();

    /// Rolls back, unless the transaction has already ended.
    @Override
    void close();
}
