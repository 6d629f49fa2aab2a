package dev.weft.cypher.planner;

import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.bound.Step;
import dev.weft.cypher.bound.Steps;
import dev.weft.cypher.bound.Variable;
import dev.weft.cypher.plan.Op;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/// A subquery that sums something up without reading its row, as in `CALL () { MATCH (n) RETURN count(n) AS total }`.
/// It runs once, and its rows are joined to all others by a key that is the same everywhere.
final class ConstantCall {
    static final Expr SAME_KEY = new Expr.Literal(0L);

    private ConstantCall() {}

    /// One that neither groups, sorts nor limits may have more rows than are worth holding.
    static boolean is(Step.Call call, Draft before, Planning planning) {
        return planning.rewrites
                && planning.onlyReads
                && !before.once
                && !call.optional()
                && !call.returned().isEmpty()
                && Planning.areDeterministic(call.body())
                && call.body().stream().anyMatch(Steps::relatesRows)
                && Collections.disjoint(Steps.mentioned(call), before.bound);
    }

    /// @param returned those of the call's variables that are needed later
    static Op plan(Step.Call call, List<Variable> returned, Planning planning) {
        Variable key = planning.newVariable();
        List<Step> steps = new ArrayList<>(call.body());
        steps.add(new Step.Project(List.of(new Step.Assignment(key, SAME_KEY))));
        List<Variable> outputs = Stream.concat(call.returned().stream(), Stream.of(key)).toList();
        return new Op.HashJoin(
                ChainPlanner.planAlone(planning, steps, outputs), List.of(key), List.of(SAME_KEY), returned);
    }
}
