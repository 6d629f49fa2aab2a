package dev.weft.cypher.planner;

import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.bound.Exprs;
import dev.weft.cypher.bound.Pattern;
import dev.weft.cypher.bound.Step;
import dev.weft.cypher.bound.Steps;
import dev.weft.cypher.bound.Variable;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/// Moves `all(x IN nodes(p) WHERE …)` and its like from a whole path to its hops, so that a search turns back at the
/// first hop that fails. A named path that nothing else reads is then not built.
final class PathConditions {
    private final Pattern pattern;
    private final List<Pattern.Edge> edges;
    private final List<Expr> predicates = new ArrayList<>();

    private PathConditions(Pattern pattern) {
        this.pattern = pattern;
        edges = new ArrayList<>(pattern.edges());
    }

    static Pattern pushDown(Pattern pattern, Demand demand) {
        PathConditions pushing = new PathConditions(pattern);
        for (Expr predicate : pattern.predicates()) {
            if (!pushing.push(predicate)) {
                pushing.predicates.add(predicate);
            }
        }
        Set<Variable> read = new HashSet<>();
        Steps.expressions(new Step.Match(pushing.with(pattern.paths()), false))
                .forEach(expr -> read.addAll(Exprs.freeVariables(expr)));
        Predicate<Variable> needed = demand.needs().or(read::contains);
        return pushing.with(pattern.paths().stream().filter(path -> needed.test(path.target())).toList());
    }

    private Pattern with(List<Step.Assignment> paths) {
        return new Pattern(pattern.nodes(), edges, paths, predicates);
    }

    private boolean push(Expr predicate) {
        if (!(predicate instanceof Expr.Quantified(Expr.Quantifier quantifier, Variable element, Expr list, Expr test))
                || !(quantifier == Expr.Quantifier.ALL || quantifier == Expr.Quantifier.NONE)
                || !Planning.isDeterministic(test)
                || Planning.contains(test, Expr.Subquery.class::isInstance)
                || !Collections.disjoint(Exprs.freeVariables(test), Conditions.variablesOf(pattern))) {
            return false;
        }
        Expr required = quantifier == Expr.Quantifier.ALL ? test : new Expr.Call("NOT", List.of(test));
        Function<Variable, Expr> testOf = variable -> new Expr.Let(element, new Expr.Ref(variable), required);
        if (list instanceof Expr.Ref(Variable named)) {
            return edges.stream().anyMatch(edge -> edge.variable().equals(named) && edge.hops() != null)
                    && pushToHops(List.of(named), false, testOf);
        }
        Expr.PathOf path = pathIn(argumentOf("relationships", list));
        if (path != null) {
            return pushToHops(path.hops(), false, testOf);
        }
        Expr tail = argumentOf("tail", list);
        path = pathIn(argumentOf("nodes", tail == null ? list : tail));
        if (path == null || !pushToHops(path.hops(), true, testOf)) {
            return false;
        }
        if (tail == null) {
            predicates.add(testOf.apply(path.start()));
        }
        return true;
    }

    /// Tests each relationship of some edges, or each node that one leads to. A selector must choose its paths first,
    /// so nothing is done if there is one.
    private boolean pushToHops(List<Variable> hops, boolean ofNodes, Function<Variable, Expr> testOf) {
        List<Pattern.Edge> tested = edges.stream().filter(edge -> hops.contains(edge.variable())).toList();
        if (tested.size() != hops.size()
                || tested.stream().anyMatch(edge -> Edges.selection(edge) != Pattern.Selection.ALL)) {
            return false;
        }
        for (Pattern.Edge edge : tested) {
            if (edge.hops() == null) {
                predicates.add(testOf.apply(ofNodes ? edge.to() : edge.variable()));
                continue;
            }
            Pattern.Segment segment = edge.hops().segments().getFirst();
            List<Expr> tests = new ArrayList<>(segment.predicates());
            for (int leg = 0; leg < segment.legs().size(); leg++) {
                tests.add(
                        testOf.apply(ofNodes ? segment.nodes().get(leg + 1) : segment.legs().get(leg).relationship()));
            }
            Pattern.Segment stricter =
                    new Pattern.Segment(segment.min(), segment.max(), segment.nodes(), segment.legs(), tests);
            edges.set(edges.indexOf(edge), edge.with(new Pattern.Hops(stricter, Pattern.Selection.ALL)));
        }
        return true;
    }

    private Expr.@Nullable PathOf pathIn(@Nullable Expr name) {
        for (Step.Assignment path : pattern.paths()) {
            if (new Expr.Ref(path.target()).equals(name) && path.value() instanceof Expr.PathOf parts) {
                return parts;
            }
        }
        return null;
    }

    private static @Nullable Expr argumentOf(String function, Expr expr) {
        return expr instanceof Expr.Call call && call.function().equals(function) ? call.arguments().getFirst() : null;
    }
}
