package dev.weft.cypher.plan;

import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.bound.Variable;

import java.util.List;

/// A change such as `SET n.count = n.count + 1`, restated so that it can be made again and again without the store.
///
/// @param before for each key, a variable for the value that it has so far
/// @param after its next value, which reads `before` in place of the target's properties
public record Recurrence(Variable target, List<String> keys, List<Variable> before, List<Expr> after) {}
