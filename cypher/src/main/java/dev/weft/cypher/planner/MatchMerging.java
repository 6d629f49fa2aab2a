package dev.weft.cypher.planner;

import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.bound.Exprs;
import dev.weft.cypher.bound.Pattern;
import dev.weft.cypher.bound.Step;
import dev.weft.cypher.bound.Variable;
import dev.weft.cypher.plan.Relation;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/// Makes one pattern of neighbouring MATCH clauses, and gives a MATCH the plain conditions of what follows it, so that
/// a search may start wherever it is cheapest, however the query is cut into clauses.
final class MatchMerging {
    /// The time to plan a pattern grows much faster than its size.
    private static final int MOST_NODES = 8;

    private static final Set<String> IDS = Set.of("id", "elementId");

    private MatchMerging() {}

    /// From a LOAD CSV on, each MATCH stays as it is, since the rows that it drops are reported.
    static List<Step> apply(List<Step> written, Planning planning) {
        List<Step> steps = new ArrayList<>();
        boolean merges = planning.rewrites && !planning.lineage.hasFiles();
        for (Step step : written) {
            merges &= !(step instanceof Step.LoadCsv);
            int at = steps.size() - 1;
            while (at >= 0 && steps.get(at) instanceof Step.Project) {
                at--;
            }
            if (!merges
                    || at < 0
                    || !(steps.get(at) instanceof Step.Match(Pattern first, boolean optional))
                    || optional) {
                steps.add(step);
            } else if (step instanceof Step.Filter filter) {
                List<Expr> left = hoist(Conditions.conjuncts(filter.predicate()).toList(), steps, at);
                if (!left.isEmpty()) {
                    steps.add(new Step.Filter(left.size() == 1 ? left.getFirst() : new Expr.And(left)));
                }
            } else if (!(step instanceof Step.Match match) || match.optional()) {
                steps.add(step);
            } else if (at == steps.size() - 1 && canMerge(first, match.pattern())) {
                steps.set(at, new Step.Match(merge(first, match.pattern()), false));
            } else {
                steps.add(matching(match.pattern(), hoist(match.pattern().predicates(), steps, at)));
            }
        }
        return steps;
    }

    /// Moves to the MATCH at `at` those of some later conditions that it can test, and returns the others.
    private static List<Expr> hoist(List<Expr> conditions, List<Step> steps, int at) {
        Pattern pattern = ((Step.Match) steps.get(at)).pattern();
        Set<Variable> entities = entitiesOf(pattern);
        Set<Variable> known = new HashSet<>(entities);
        for (Step earlier : steps.subList(0, at)) {
            if (earlier instanceof Step.Unwind unwind) {
                known.add(unwind.target());
            } else if (earlier instanceof Step.Project project) {
                project.assignments().forEach(assignment -> known.add(assignment.target()));
            }
        }
        List<Expr> predicates = new ArrayList<>(pattern.predicates());
        List<Expr> left = new ArrayList<>();
        for (Expr condition : conditions) {
            boolean moves = isComparison(condition, entities) && known.containsAll(Exprs.freeVariables(condition));
            (moves ? predicates : left).add(condition);
            // One on what a WITH has computed stays, and a copy that computes it again may find an index.
            Expr inlined = moves ? null : inline(condition, steps.subList(at + 1, steps.size()));
            if (inlined != null && isComparison(inlined, entities) && known.containsAll(Exprs.freeVariables(inlined))) {
                predicates.add(inlined);
            }
        }
        steps.set(at, matching(pattern, predicates));
        return left;
    }

    /// An operator whose first operand some projections compute, with that in its place.
    private static @Nullable Expr inline(Expr condition, List<Step> projections) {
        if (!(condition instanceof Expr.Call(String operator, List<Expr> sides) && sides.size() == 2)) {
            return null;
        }
        return projections.stream()
                .flatMap(step -> ((Step.Project) step).assignments().stream())
                .filter(each -> sides.getFirst().equals(new Expr.Ref(each.target())))
                .map(each -> new Expr.Call(operator, List.of(each.value(), sides.getLast())))
                .findAny()
                .orElse(null);
    }

    private static Set<Variable> entitiesOf(Pattern pattern) {
        Set<Variable> entities = new HashSet<>(pattern.nodes());
        pattern.edges().stream().filter(edge -> edge.hops() == null).forEach(edge -> entities.add(edge.variable()));
        return entities;
    }

    /// Anything else could fail for a row that the clauses before it would have dropped.
    private static boolean isComparison(Expr expr, Set<Variable> entities) {
        return switch (expr) {
            case Expr.HasLabel(Expr.Ref(Variable entity), _) -> entities.contains(entity);
            case Expr.Or or -> or.operands().stream().allMatch(operand -> isComparison(operand, entities));
            case Expr.Call(String operator, List<Expr> sides) when operator.equals("IN") ->
                    sides.stream().allMatch(MatchMerging::isOperand)
                            && Collections.disjoint(Exprs.freeVariables(sides.getLast()), entities);
            case Expr.Call(String operator, List<Expr> sides) ->
                    (Relation.of(operator) != null || operator.equals("<>"))
                            && sides.stream().allMatch(MatchMerging::isOperand);
            default -> false;
        };
    }

    private static boolean isOperand(Expr expr) {
        return switch (expr) {
            case Expr.Ref _, Expr.Property(Expr.Ref _, _) -> true;
            case Expr.Call call when IDS.contains(call.function()) -> call.arguments().getFirst() instanceof Expr.Ref;
            case Expr.Call call when Relation.of(call.function()) == Relation.NEAR ->
                    call.arguments().stream().allMatch(MatchMerging::isOperand);
            case Expr.ListOf list -> list.elements().stream().allMatch(MatchMerging::isOperand);
            default -> Planning.isDeterministic(expr) && Exprs.freeVariables(expr).isEmpty();
        };
    }

    /// Parts that share no node may need a [ValueJoin], which is only for the plainest patterns.
    private static boolean canMerge(Pattern first, Pattern second) {
        Set<Variable> whole = Conditions.variablesOf(first);
        first.nodes().forEach(whole::remove);
        Set<Variable> searched = new HashSet<>(second.nodes());
        second.edges().forEach(edge -> searched.addAll(Edges.variables(edge)));
        Pattern both = merge(first, second);
        boolean plain = both.paths().isEmpty() && both.edges().stream().allMatch(edge -> edge.hops() == null);
        return both.nodes().size() <= MOST_NODES
                && Collections.disjoint(whole, searched)
                && second.predicates().stream().allMatch(each -> isComparison(each, entitiesOf(both)))
                && (plain || !Collections.disjoint(first.nodes(), second.nodes()))
                && both.edges().stream().allMatch(edge -> Edges.selection(edge) == Pattern.Selection.ALL)
                && Planning.isDeterministic(new Step.Match(both, false));
    }

    private static Pattern merge(Pattern first, Pattern second) {
        int clause = first.edges().isEmpty() ? 0 : first.edges().getLast().clause() + 1;
        return new Pattern(
                Stream.concat(first.nodes().stream(), second.nodes().stream()).distinct().toList(),
                Stream.concat(first.edges().stream(), second.edges().stream().map(edge -> edge.inClause(clause)))
                        .toList(),
                Stream.concat(first.paths().stream(), second.paths().stream()).toList(),
                Stream.concat(first.predicates().stream(), second.predicates().stream()).distinct().toList());
    }

    private static Step matching(Pattern pattern, List<Expr> predicates) {
        return new Step.Match(new Pattern(pattern.nodes(), pattern.edges(), pattern.paths(), predicates), false);
    }
}
