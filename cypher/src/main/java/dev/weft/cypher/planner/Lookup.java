package dev.weft.cypher.planner;

import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.bound.Variable;
import dev.weft.cypher.plan.Op;
import dev.weft.cypher.plan.Relation;

import org.jspecify.annotations.Nullable;

import java.util.List;
import java.util.function.Function;

/// The equations that one seek solves. One of them may be an IN, and then the seek is made for each alternative.
record Lookup(Variable entity, List<Conditions.Equation> equations) {
    private static final double ALTERNATIVES = 20;

    /// The narrowest by `id()` or `elementId()`, if there is any.
    static @Nullable Lookup byId(Variable entity, List<Conditions.Equation> equations) {
        Lookup best = null;
        for (Conditions.Equation equation : equations) {
            if ((equation.relation() == Relation.EQUALS || equation.relation() == Relation.IN)
                    && equation.subject() instanceof Expr.Call(String function, List<Expr> arguments)
                    && arguments.equals(List.of(new Expr.Ref(entity)))
                    && (function.equalsIgnoreCase("id") || function.equalsIgnoreCase("elementId"))) {
                Lookup lookup = new Lookup(entity, List.of(equation));
                best = best == null || lookup.count() < best.count() ? lookup : best;
            }
        }
        return best;
    }

    /// Of one that [#byId] has given.
    boolean isByElementId() {
        return ((Expr.Call) equations.getFirst().subject()).function().equalsIgnoreCase("elementId");
    }

    /// An alternative waits in the variable that the seek then binds.
    List<Expr> values() {
        return values(entity);
    }

    List<Conditions.Condition> solves() {
        return equations.stream().map(Conditions.Equation::condition).toList();
    }

    /// The op to run, given the seek of [#values].
    Op around(Op seek) {
        Expr list = list();
        return list == null ? seek : new Op.SeekEach(entity, list, seek);
    }

    /// The op to run, given a scan of at least the entities with some values, which finds so many.
    Op aroundScan(Function<List<Expr>, Op> scan, double entities, Clues clues) {
        Conditions.Equation in = alternatives();
        if (in == null) {
            return scan.apply(values());
        }
        // The scans of two alternatives may overlap, so each keeps only its own.
        Variable alternative = clues.planning().companionOf(entity);
        Draft branch = clues.draft().branch();
        branch.addGrowing(
                new Op.SeekEach(alternative, in.value(), scan.apply(values(alternative))), count() * entities);
        branch.add(new Op.Filter(List.of(new Expr.Call("=", List.of(in.subject(), new Expr.Ref(alternative))))));
        return Disjunction.unionOf(entity, List.of(branch.finish()), null);
    }

    /// How many seeks one row makes.
    double count() {
        return switch (list()) {
            case null -> 1;
            case Expr.ListOf list -> list.elements().size();
            default -> ALTERNATIVES;
        };
    }

    private List<Expr> values(Variable alternative) {
        return equations.stream()
                .map(each -> each.relation() == Relation.IN ? new Expr.Ref(alternative) : each.value())
                .toList();
    }

    private @Nullable Expr list() {
        Conditions.Equation in = alternatives();
        return in == null ? null : in.value();
    }

    private Conditions.@Nullable Equation alternatives() {
        return equations.stream().filter(each -> each.relation() == Relation.IN).findAny().orElse(null);
    }
}
