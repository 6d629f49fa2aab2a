package dev.weft.cypher.planner;

import dev.weft.cypher.bound.Change;
import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.bound.Variable;
import dev.weft.cypher.plan.Mutations;
import dev.weft.cypher.plan.Recurrence;

import org.jspecify.annotations.Nullable;

import java.util.Collections;
import java.util.List;

/// Finds the changes that are a [Recurrence].
final class Recurrences {
    private Recurrences() {}

    /// Null unless the changes are of that kind, and no constraint needs to see each step.
    static @Nullable Recurrence of(Mutations mutations, Planning planning) {
        Variable target = mutations.target();
        List<Change> changes = mutations.changes();
        if (target == null
                || mutations.blind()
                || changes.size() != 1
                || !(changes.getFirst() instanceof Change.SetProperties(Expr self, Expr.MapOf map, boolean replace))
                || replace
                || planning.estimates.uniqueSubjects().stream()
                        .anyMatch(unique -> !Collections.disjoint(unique.keys(), map.keys()))) {
            return null;
        }
        List<Variable> before = map.keys().stream().map(_ -> planning.newVariable()).toList();
        List<Expr> reads = map.keys().stream().<Expr>map(key -> new Expr.Property(self, key)).toList();
        List<Expr> after = restate(map.values(), reads, before);
        Change restated = new Change.SetProperties(self, new Expr.MapOf(map.keys(), after), false);
        return new UpdatePlanner(planning).footprint(List.of(restated)).affectsItself()
                ? null
                : new Recurrence(target, map.keys(), before, after);
    }

    private static List<Expr> restate(List<Expr> all, List<Expr> reads, List<Variable> before) {
        return all.stream().map(each -> restate(each, reads, before)).toList();
    }

    /// It looks only into the kinds of expression that arithmetic is made of.
    private static Expr restate(Expr expr, List<Expr> reads, List<Variable> before) {
        return switch (expr) {
            case Expr.Call call -> new Expr.Call(call.function(), restate(call.arguments(), reads, before));
            case Expr.Coalesce first -> new Expr.Coalesce(restate(first.operands(), reads, before));
            case Expr.Case(List<Expr.When> branches, Expr otherwise) ->
                    new Expr.Case(
                            branches.stream()
                                    .map(
                                            when ->
                                                    new Expr.When(
                                                            restate(when.condition(), reads, before),
                                                            restate(when.result(), reads, before)))
                                    .toList(),
                            restate(otherwise, reads, before));
            default -> reads.contains(expr) ? new Expr.Ref(before.get(reads.indexOf(expr))) : expr;
        };
    }
}
