package dev.weft.cypher.procedure;

import dev.weft.engine.error.WeftException;

import org.jspecify.annotations.Nullable;

import java.util.List;
import java.util.Map;

/// A query, and another to run on each batch of its rows in a transaction of its own.
///
/// @param retries how often to run a batch again that has failed. A lost write conflict is rerun in any case.
/// @param failedRows how many rows of each failed batch to report; none if it is negative
public record Iteration(
        String source,
        String action,
        Mode mode,
        long batchSize,
        long retries,
        long failedRows,
        Map<String, @Nullable Object> parameters) {
    /// The parameter that holds the batch's rows, each as a map.
    public static final String BATCH = "_batch";

    /// The parameter that holds how many rows came before the batch.
    public static final String COUNT = "_count";

    /// The parameter that holds how often the batch has failed.
    public static final String RETRY = "_retry";

    /// How the action is given a batch.
    public enum Mode {
        /// As the rows that its first clause takes.
        BATCH,
        /// A row at a time, whose columns are parameters too.
        SINGLE,
        /// Only as [#BATCH].
        BATCH_SINGLE
    }

    public interface Observer {
        void committed(long rows);

        void retried();

        /// `kept` are its first rows, each as a map.
        void failed(long rows, WeftException failure, List<Map<String, @Nullable Object>> kept);
    }
}
