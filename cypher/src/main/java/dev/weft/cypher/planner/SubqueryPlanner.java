package dev.weft.cypher.planner;

import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.bound.Exprs;
import dev.weft.cypher.bound.Pattern;
import dev.weft.cypher.bound.Step;
import dev.weft.cypher.bound.Steps;
import dev.weft.cypher.bound.Variable;
import dev.weft.cypher.plan.Chain;
import dev.weft.cypher.plan.Subplan;

import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/// Plans the subquery expressions of a step, each as a chain of its own.
final class SubqueryPlanner {
    private final Planning planning;

    /// A subquery names only variables that are in scope where it stands, so it may take all of these to be bound.
    private final Set<Variable> scope;

    /// How many the step is given.
    private final double rows;

    /// `bound` has the variables from before the step and after it, and is added to.
    SubqueryPlanner(Planning planning, Set<Variable> bound, double rows) {
        this.planning = planning;
        this.scope = bound;
        this.rows = rows;
    }

    void plan(Step step) {
        if (step instanceof Step.Match match) {
            // A search need not pass on the variables that only its own conditions read.
            scope.addAll(Conditions.variablesOf(match.pattern()));
            match.pattern().edges().stream()
                    .map(Pattern.Edge::hops)
                    .filter(Objects::nonNull)
                    .forEach(hops -> scope.addAll(hops.locals()));
        }
        Steps.expressions(step).forEach(this::planWithin);
    }

    private void planWithin(Expr expr) {
        switch (expr) {
            case Expr.Let let -> scope.add(let.variable());
            case Expr.Comprehension comprehension -> scope.add(comprehension.element());
            case Expr.Quantified quantified -> scope.add(quantified.element());
            case Expr.Reduce reduce -> Collections.addAll(scope, reduce.accumulator(), reduce.element());
            case Expr.Subquery subquery -> planning.subqueries.put(subquery, subplan(subquery));
            default -> {}
        }
        Exprs.children(expr).forEach(this::planWithin);
    }

    private Subplan subplan(Expr.Subquery subquery) {
        boolean deterministic = Planning.isDeterministic(subquery);
        // EXISTS may feed a row of a batch twice, which would give it two draws of rand().
        boolean takesBatches =
                Demands.areRowWise(subquery.steps()) && (deterministic || subquery.fold() != Expr.Fold.EXISTS);
        Variable rowNumber = planning.rewrites && takesBatches ? planning.newVariable() : null;
        Draft inner = new Draft(scope, Math.max(1, rows), false);
        Stream.ofNullable(rowNumber).forEach(inner.bound::add);
        Demands demands = new Demands(MatchMerging.apply(subquery.steps(), planning), scope, subquery.fold(), planning);
        List<Variable> outputs =
                Stream.of(subquery.collected(), rowNumber, demands.finalWeight()).flatMap(Stream::ofNullable).toList();
        planning.subqueryDepth++;
        Chain chain = new ChainPlanner(planning, inner).plan(demands, outputs, false);
        planning.subqueryDepth--;
        List<Variable> inputs =
                planning.rewrites && deterministic
                        ? Exprs.freeVariables(subquery).stream().filter(scope::contains).toList()
                        : null;
        boolean constant = planning.onlyReads && inputs != null && inputs.isEmpty();
        return new Subplan(chain, rowNumber, demands.finalWeight(), inputs, constant);
    }
}
