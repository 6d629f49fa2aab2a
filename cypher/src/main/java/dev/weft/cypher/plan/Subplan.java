package dev.weft.cypher.plan;

import dev.weft.cypher.bound.Variable;

import org.jspecify.annotations.Nullable;

import java.util.List;

/// How to run a subquery expression.
///
/// @param rowNumber if the chain may be fed many rows at once, a spare variable to tell them apart by
/// @param weight if there is one, how many rows each of the chain's rows stands for
/// @param inputs the variables that its value depends on; null if it must be computed for each row all the same
/// @param constant whether it has one value for the whole statement
public record Subplan(
        Chain chain,
        @Nullable Variable rowNumber,
        @Nullable Variable weight,
        @Nullable List<Variable> inputs,
        boolean constant) {}
