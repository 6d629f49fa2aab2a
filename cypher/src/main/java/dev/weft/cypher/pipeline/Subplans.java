package dev.weft.cypher.pipeline;

import dev.weft.cypher.bound.Variable;
import dev.weft.cypher.plan.Plan;
import dev.weft.cypher.procedure.Iteration;

import org.jspecify.annotations.Nullable;

import java.util.Map;
import java.util.function.Function;

/// Plans the statements that procedures run.
public interface Subplans {
    /// A plan, with the values that it asks for.
    record Ready(Plan plan, Function<String, @Nullable Object> parameters) {}

    /// The plan of an [Iteration].
    ///
    /// @param row holds each row of the source as a map; null if nothing needs that
    /// @param readsBatch whether the action reads the parameter [Iteration#BATCH]
    /// @param once whether the action starts with one row, whatever the batch has
    record Iterating(Ready ready, @Nullable Variable row, boolean readsBatch, boolean once) {}

    Ready plan(String query, Map<String, ? extends @Nullable Object> parameters);

    /// The source, and after it an op that commits the action in batches.
    Iterating plan(Iteration iteration, Execution.Environment environment);
}
