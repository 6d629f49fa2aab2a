package dev.weft.cypher.planner;

import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.bound.Step;
import dev.weft.cypher.bound.Steps;
import dev.weft.cypher.bound.Variable;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/// Finds the [Demand] on each MATCH of a chain, by looking ahead to the first step that relates rows to each other.
///
/// Where that only counts them, the MATCH is to give each row a weight, and the counts become sums of it.
final class Demands {
    private static final Set<String> EXTREMES = Set.of("min", "max");
    private static final Expr ONE = new Expr.Literal(1L);

    /// The steps, with their counts rewritten.
    final List<Step> steps;

    private final Planning planning;
    private final Set<Variable> imported;
    private final Expr.@Nullable Fold fold;
    private final IdentityHashMap<Step, Demand> demands = new IdentityHashMap<>();
    private @Nullable Variable finalWeight;

    /// The first step after the latest MATCH that does not treat each row by itself.
    private int end;

    /// `fold` is what takes the chain's rows, if it is a subquery expression's.
    Demands(List<Step> written, Set<Variable> imported, Expr.@Nullable Fold fold, Planning planning) {
        this.steps = new ArrayList<>(written);
        this.imported = imported;
        this.fold = fold;
        this.planning = planning;
        for (int i = 0; planning.rewrites && i < steps.size(); i++) {
            if (steps.get(i) instanceof Step.Match match) {
                Demand demand = find(match, i);
                if (demand.weight() != null) {
                    WholeTypes.readTypeInPattern(steps, i);
                }
                demands.put(steps.get(i), demand);
            }
        }
    }

    /// Whether steps treat each row by itself and keep the rows' order.
    static boolean areRowWise(List<Step> steps) {
        return steps.stream().allMatch(Demands::isRowWise);
    }

    /// What it needs is still to be said.
    Demand on(Step.Match match) {
        return demands.getOrDefault(match, Demand.ALL);
    }

    /// What COUNT must add up, unless that is 1 for each row.
    @Nullable Variable finalWeight() {
        return finalWeight;
    }

    private Demand find(Step.Match match, int at) {
        end = Math.max(end, at + 1);
        while (end < steps.size() && isRowWise(steps.get(end)) && Planning.isDeterministic(steps.get(end))) {
            end++;
        }
        boolean mayWeigh =
                !match.pattern().edges().isEmpty()
                        && steps.subList(at + 1, end).stream().noneMatch(Step.Match.class::isInstance);
        if (end == steps.size() && fold == Expr.Fold.EXISTS) {
            return ignoring(true, false);
        }
        if (end == steps.size() && fold == Expr.Fold.COUNT && mayWeigh && !match.optional()) {
            finalWeight = planning.newVariable();
            return counting(finalWeight);
        }
        if (end == steps.size()
                || !(steps.get(end) instanceof Step.Aggregate aggregate)
                || !Planning.isDeterministic(aggregate)) {
            return new Demand(Demand.ALL.needs(), Demand.Repeats.KEPT, null, isLimited(end), false);
        }
        if (aggregate.aggregations().stream().allMatch(Demands::ignoresRepeats)) {
            boolean unordered = steps.subList(0, at).stream().allMatch(Demands::givesNoOrder);
            return ignoring(aggregate.aggregations().isEmpty() && isLimited(end + 1), unordered);
        }
        if (mayWeigh && aggregate.aggregations().stream().allMatch(each -> ignoresRepeats(each) || counts(each))) {
            return weigh(match, at, aggregate);
        }
        return Demand.ALL;
    }

    private Demand weigh(Step.Match match, int at, Step.Aggregate aggregate) {
        Set<Variable> found = new HashSet<>(match.pattern().nodes());
        match.pattern().edges().forEach(edge -> found.add(edge.variable()));
        if (match.optional()) {
            found.removeAll(imported);
            steps.subList(0, at).forEach(step -> found.removeAll(Steps.mentioned(step)));
        }
        Variable weight = planning.newVariable();
        List<Step.Aggregation> aggregations =
                aggregate.aggregations().stream()
                        .map(each -> ignoresRepeats(each) ? each : asSum(each, weight, found, match.optional()))
                        .toList();
        steps.set(end, new Step.Aggregate(aggregate.keys(), aggregations));
        return counting(weight);
    }

    /// @param found the variables that are null exactly where the weight is, which is where nothing was matched
    private static Step.Aggregation asSum(
            Step.Aggregation count, Variable weight, Set<Variable> found, boolean optional) {
        Expr matches = new Expr.Ref(weight);
        Expr rows = optional ? new Expr.Coalesce(List.of(matches, ONE)) : matches;
        Expr counted = count.arguments().isEmpty() ? null : count.arguments().getFirst();
        Expr term =
                switch (counted) {
                    case null -> rows;
                    case Expr.Ref(Variable variable) when found.contains(variable) -> matches;
                    default ->
                            new Expr.Case(
                                    List.of(new Expr.When(new Expr.Call("IS NOT NULL", List.of(counted)), rows)),
                                    new Expr.Literal(0L));
                };
        return new Step.Aggregation(count.target(), "sum", false, List.of(term));
    }

    private boolean isLimited(int from) {
        for (Step step : steps.subList(from, steps.size())) {
            if (Steps.relatesRows(step) && !(step instanceof Step.Page(_, Expr limit) && limit == null)) {
                return step instanceof Step.Page;
            }
        }
        return fold == Expr.Fold.EXISTS;
    }

    private static Demand ignoring(boolean stopsEarly, boolean inAnyOrder) {
        return new Demand(Demand.ALL.needs(), Demand.Repeats.IGNORED, null, stopsEarly, inAnyOrder);
    }

    private static Demand counting(Variable weight) {
        return new Demand(Demand.ALL.needs(), Demand.Repeats.COUNTED, weight, false, false);
    }

    private static boolean ignoresRepeats(Step.Aggregation aggregation) {
        // With DISTINCT, a percentile still takes its fraction from one particular row.
        return aggregation.arguments().size() <= 1
                && (aggregation.distinct() || EXTREMES.contains(aggregation.function().toLowerCase(Locale.ROOT)));
    }

    private static boolean counts(Step.Aggregation aggregation) {
        return aggregation.function().equalsIgnoreCase("count");
    }

    private static boolean isRowWise(Step step) {
        return givesNoOrder(step) || step instanceof Step.Unwind;
    }

    private static boolean givesNoOrder(Step step) {
        return step instanceof Step.Match || step instanceof Step.Filter || step instanceof Step.Project;
    }
}
