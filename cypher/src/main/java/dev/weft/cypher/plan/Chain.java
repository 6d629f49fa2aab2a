package dev.weft.cypher.plan;

import static java.util.Objects.requireNonNull;

import dev.weft.cypher.bound.Variable;

import org.jspecify.annotations.Nullable;

import java.util.IdentityHashMap;
import java.util.List;

/// Operations in the order that rows pass through them.
///
/// @param estimatedRows how many rows each op is expected to give
/// @param live what [#liveBefore] looks up
/// @param writes whether any op changes the graph, at any depth
public record Chain(
        List<Op> ops, List<Double> estimatedRows, IdentityHashMap<@Nullable Op, List<Variable>> live, boolean writes) {
    /// The variables that an op which is not [Op#isRowWise] must be given, or for null those that the chain gives.
    public List<Variable> liveBefore(@Nullable Op op) {
        return requireNonNull(live.get(op));
    }
}
