package dev.weft.cypher.planner;

import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.bound.Exprs;
import dev.weft.cypher.bound.Step;
import dev.weft.cypher.bound.Variable;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/// Moves the reading of properties, and subqueries, from before a LIMIT to after it, unless the sort needs them.
final class LateReads {
    private LateReads() {}

    static List<Step> apply(List<Step> written, Planning planning) {
        List<Step> steps = new ArrayList<>(written);
        for (int page = 1; planning.rewrites && page < steps.size(); page++) {
            if (steps.get(page) instanceof Step.Page(_, Expr limit) && limit != null) {
                page = postpone(steps, page);
            }
        }
        return steps;
    }

    /// Returns where the page is afterwards.
    private static int postpone(List<Step> steps, int page) {
        Set<Variable> needed = new HashSet<>();
        int before = page - 1;
        if (steps.get(before) instanceof Step.Sort sort) {
            sort.keys().forEach(key -> needed.add(key.variable()));
            before--;
        }
        for (; before >= 0 && steps.get(before) instanceof Step.Project project; before--) {
            List<Step.Assignment> early = new ArrayList<>();
            List<Step.Assignment> late = new ArrayList<>();
            for (Step.Assignment assignment : project.assignments().reversed()) {
                if (needed.contains(assignment.target()) || !isWorthPostponing(assignment.value())) {
                    needed.addAll(Exprs.freeVariables(assignment.value()));
                    early.addFirst(assignment);
                } else {
                    late.addFirst(assignment);
                }
            }
            if (!late.isEmpty()) {
                steps.add(page + 1, new Step.Project(late));
                steps.set(before, new Step.Project(early));
            }
            if (early.isEmpty()) {
                steps.remove(before);
                page--;
            }
        }
        return page;
    }

    private static boolean isWorthPostponing(Expr value) {
        return Planning.isDeterministic(value)
                && Planning.contains(value, part -> part instanceof Expr.Property || part instanceof Expr.Subquery);
    }
}
