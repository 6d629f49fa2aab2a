package dev.weft.cypher.planner;

import dev.weft.cypher.bound.Change;
import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.bound.Exprs;
import dev.weft.cypher.bound.NewElement;
import dev.weft.cypher.bound.Pattern;
import dev.weft.cypher.bound.Step;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.stream.Stream;

/// The values of one MERGE that a projection computes before it.
///
/// A value of the pattern is needed to search, to tell rows apart and to create. One that is set whether or not the row
/// creates is computed here so that its errors come in the order of the rows.
final class Precomputation {
    private final Planning planning;
    private final Draft draft;
    private final List<Step.Assignment> assignments = new ArrayList<>();
    private final IdentityHashMap<Expr, Expr> computed = new IdentityHashMap<>();

    Precomputation(Planning planning, Draft draft) {
        this.planning = planning;
        this.draft = draft;
    }

    NewElement of(NewElement element, boolean withNames) {
        Expr.MapOf properties = (Expr.MapOf) element.properties();
        NewElement result =
                element.withProperties(
                        new Expr.MapOf(properties.keys(), properties.values().stream().map(this::compute).toList()));
        return withNames ? result.withNames(element.names().stream().map(this::compute).toList()) : result;
    }

    Change of(Change change) {
        return switch (change) {
            case Change.SetProperty(Expr target, Expr key, Expr value) ->
                    new Change.SetProperty(target, key, computeIfStable(value));
            case Change.SetProperties(Expr target, Expr.MapOf(List<String> keys, List<Expr> values), boolean replace) ->
                    new Change.SetProperties(
                            target, new Expr.MapOf(keys, values.stream().map(this::computeIfStable).toList()), replace);
            default -> change;
        };
    }

    Pattern in(Pattern pattern) {
        List<Expr> predicates = new ArrayList<>();
        for (Expr predicate : pattern.predicates()) {
            predicates.add(
                    predicate instanceof Expr.Call(String equals, List<Expr> sides)
                            ? new Expr.Call(
                                    equals, sides.stream().map(side -> computed.getOrDefault(side, side)).toList())
                            : predicate);
        }
        return new Pattern(pattern.nodes(), pattern.edges(), List.of(), predicates);
    }

    /// Adds the projection.
    void project() {
        planning.project(draft, assignments);
        draft.carried =
                Stream.concat(draft.carried.stream(), assignments.stream().map(Step.Assignment::target)).toList();
    }

    private Expr computeIfStable(Expr value) {
        if (!planning.isStable(value) || value instanceof Expr.Literal || value instanceof Expr.Parameter) {
            return value;
        }
        return assignments.stream()
                .filter(assignment -> assignment.value().equals(value))
                .<Expr>map(assignment -> new Expr.Ref(assignment.target()))
                .findFirst()
                .orElseGet(() -> compute(value));
    }

    private Expr compute(Expr value) {
        if (!(value instanceof Expr.Ref) && draft.bound.containsAll(Exprs.freeVariables(value))) {
            assignments.add(new Step.Assignment(planning.newVariable(), value));
            computed.put(value, new Expr.Ref(assignments.getLast().target()));
        }
        return computed.getOrDefault(value, value);
    }
}
