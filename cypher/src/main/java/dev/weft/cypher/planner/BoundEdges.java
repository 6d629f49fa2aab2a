package dev.weft.cypher.planner;

import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.bound.Pattern;
import dev.weft.cypher.bound.Step;
import dev.weft.cypher.bound.Variable;
import dev.weft.cypher.plan.Op;
import dev.weft.engine.value.Direction;

import java.util.List;

/// Plans an edge whose relationship comes from an earlier clause. Its ends are read from the relationship itself.
final class BoundEdges {
    private BoundEdges() {}

    static void resolve(Pattern.Edge edge, Draft draft, Planning planning) {
        Expr relationship = new Expr.Ref(edge.variable());
        Expr start = call("startNode", relationship);
        Expr end = call("endNode", relationship);
        List<Expr> hasType = edge.types().stream().<Expr>map(type -> new Expr.HasLabel(relationship, type)).toList();
        draft.add(new Op.Filter(List.of(hasType.isEmpty() ? call("IS NOT NULL", relationship) : new Expr.Or(hasType))));

        Expr from = edge.direction() == Direction.INCOMING ? end : start;
        Expr to = edge.direction() == Direction.INCOMING ? start : end;
        if (edge.direction() == Direction.BOTH) {
            Variable either = planning.newVariable();
            Expr ends =
                    choose(
                            call("=", start, end),
                            new Expr.ListOf(List.of(start)),
                            new Expr.ListOf(List.of(start, end)));
            draft.addGrowing(new Op.Unwind(new Step.Unwind(ends, either)), 2);
            from = new Expr.Ref(either);
            to = choose(call("=", from, start), end, start);
        }
        bind(edge.from(), from, draft);
        bind(edge.to(), to, draft);
    }

    private static void bind(Variable node, Expr value, Draft draft) {
        draft.add(
                draft.bound.add(node)
                        ? new Op.Project(List.of(new Step.Assignment(node, value)))
                        : new Op.Filter(List.of(call("=", new Expr.Ref(node), value))));
    }

    private static Expr choose(Expr condition, Expr then, Expr otherwise) {
        return new Expr.Case(List.of(new Expr.When(condition, then)), otherwise);
    }

    private static Expr call(String function, Expr... arguments) {
        return new Expr.Call(function, List.of(arguments));
    }
}
