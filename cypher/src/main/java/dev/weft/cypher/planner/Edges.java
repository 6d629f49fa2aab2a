package dev.weft.cypher.planner;

import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.bound.Exprs;
import dev.weft.cypher.bound.Pattern;
import dev.weft.cypher.bound.Variable;
import dev.weft.engine.value.Direction;

import org.jspecify.annotations.Nullable;

import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/// Questions about the edges of a pattern.
final class Edges {
    private Edges() {}

    /// Whether two edges could match one relationship, and may not. A shortest path function is exempt, as in Neo4j.
    static boolean mayShare(Pattern.Edge a, Pattern.Edge b) {
        return a.clause() == b.clause()
                && !selection(a).isFunction()
                && !selection(b).isFunction()
                && (a.types().isEmpty() || b.types().isEmpty() || !Collections.disjoint(a.types(), b.types()));
    }

    static Pattern.Selection selection(Pattern.Edge edge) {
        return edge.hops() == null ? Pattern.Selection.ALL : edge.hops().selection();
    }

    static boolean isWeighted(Pattern.Edge edge) {
        return edge.hops() != null && edge.hops().weight() != null;
    }

    /// Whether it stands for every trail of one repeated relationship.
    static boolean isSimpleRepetition(Pattern.Edge edge) {
        Pattern.Hops hops = edge.hops();
        return hops != null
                && hops.selection() == Pattern.Selection.ALL
                && hops.segments().getFirst().legs().size() == 1;
    }

    static Variable otherEnd(Pattern.Edge edge, Variable end) {
        return edge.from().equals(end) ? edge.to() : edge.from();
    }

    /// Its direction as seen from one of its ends.
    static Direction direction(Pattern.Edge edge, Variable from) {
        return edge.from().equals(from) ? edge.direction() : edge.direction().reverse();
    }

    /// Those that it binds, and those that its own conditions read.
    static Set<Variable> variables(Pattern.Edge edge) {
        Set<Variable> variables = new HashSet<>(List.of(edge.variable()));
        Collections.addAll(variables, edge.from(), edge.to());
        if (edge.hops() != null) {
            variables.addAll(Exprs.freeVariables(new Expr.And(edge.hops().localExpressions())));
            variables.addAll(Exprs.freeVariables(new Expr.And(edge.hops().pathPredicates())));
        }
        return variables;
    }

    /// The label that a condition demands of a node, if that is all it says.
    static @Nullable String label(Variable node, Conditions.Condition condition) {
        return condition.predicate instanceof Expr.HasLabel(Expr.Ref(Variable entity), String label)
                        && entity.equals(node)
                ? label
                : null;
    }

    static List<String> labels(Variable node, List<Conditions.Condition> conditions) {
        return conditions.stream().map(condition -> label(node, condition)).filter(Objects::nonNull).toList();
    }

    /// That an edge has no relationship of one before it.
    static Expr differ(Pattern.Edge edge, Pattern.Edge other, Planning planning) {
        Variable relationship = edge.hops() == null ? edge.variable() : planning.newVariable();
        List<Expr> pair = List.of(new Expr.Ref(relationship), new Expr.Ref(other.variable()));
        Expr differs =
                other.hops() == null
                        ? new Expr.Call("<>", pair)
                        : new Expr.Call("NOT", List.of(new Expr.Call("IN", pair)));
        return edge.hops() == null
                ? differs
                : new Expr.Quantified(Expr.Quantifier.ALL, relationship, new Expr.Ref(edge.variable()), differs);
    }
}
