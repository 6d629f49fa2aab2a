package dev.weft.cypher.planner;

import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.bound.Exprs;
import dev.weft.cypher.bound.NewElement;
import dev.weft.cypher.bound.Step;
import dev.weft.cypher.bound.Variable;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/// Moves the subqueries of a CREATE or DELETE into a projection before it. Left inside, they would see what the clause
/// had done for earlier batches; as in Neo4j, they see none of it.
final class SubqueryHoisting {
    private final Planning planning;
    private final Set<Variable> created = new HashSet<>();
    private final List<Step.Assignment> hoisted = new ArrayList<>();

    private SubqueryHoisting(Planning planning) {
        this.planning = planning;
    }

    static List<Step> apply(List<Step> written, Planning planning) {
        List<Step> steps = new ArrayList<>();
        for (Step step : written) {
            SubqueryHoisting hoisting = new SubqueryHoisting(planning);
            Step rest = hoisting.rewrite(step);
            if (!hoisting.hoisted.isEmpty()) {
                steps.add(new Step.Project(hoisting.hoisted));
            }
            steps.add(rest);
        }
        return steps;
    }

    private Step rewrite(Step step) {
        return switch (step) {
            case Step.Create(List<NewElement> elements, _) -> {
                elements.forEach(element -> created.add(element.variable()));
                yield new Step.Create(elements.stream().map(this::rewrite).toList());
            }
            case Step.Delete delete -> new Step.Delete(hoistAll(delete.targets()), delete.detach());
            default -> step;
        };
    }

    private NewElement rewrite(NewElement element) {
        Expr properties =
                element.properties() instanceof Expr.MapOf map
                        ? new Expr.MapOf(map.keys(), hoistAll(map.values()))
                        : hoist(element.properties());
        return element.withProperties(properties).withNames(hoistAll(element.names()));
    }

    private List<Expr> hoistAll(List<Expr> expressions) {
        return expressions.stream().map(this::hoist).toList();
    }

    private Expr hoist(Expr expr) {
        if (!Planning.contains(expr, Expr.Subquery.class::isInstance)) {
            return expr;
        }
        if (!Collections.disjoint(created, Exprs.freeVariables(expr))) {
            throw new WeftException(
                    ErrorCode.UNSUPPORTED,
                    "A value in CREATE can't use both a subquery and something that the same CREATE makes. Move it to a SET after the CREATE.");
        }
        hoisted.add(new Step.Assignment(planning.newVariable(), expr));
        return new Expr.Ref(hoisted.getLast().target());
    }
}
