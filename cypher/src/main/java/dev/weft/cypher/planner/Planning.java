package dev.weft.cypher.planner;

import static java.util.Objects.requireNonNull;

import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.bound.Exprs;
import dev.weft.cypher.bound.Step;
import dev.weft.cypher.bound.Steps;
import dev.weft.cypher.bound.Variable;
import dev.weft.cypher.function.ScalarFunction;
import dev.weft.cypher.function.library.Functions;
import dev.weft.cypher.load.Lineage;
import dev.weft.cypher.plan.Op;
import dev.weft.cypher.plan.Subplan;
import dev.weft.cypher.procedure.Procedure;

import org.jspecify.annotations.Nullable;

import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/// What all the chains of one statement share while it is planned.
final class Planning {
    private static final Set<String> CONVERSIONS = Set.of("toInteger", "toFloat", "toString", "date");
    private static final Set<String> TEXT_FUNCTIONS = Set.of("trim", "toLower", "toUpper", "replace", "substring");

    final Estimates estimates;

    /// See [Planner#plan].
    final boolean rewrites;

    final boolean updatesInPlace;

    /// Whether the graph that the statement sees stays the same from its start to its end.
    boolean onlyReads;

    /// Whether the step being planned is a MATCH of the statement's own chain, with no write before it.
    boolean precedesWrites;

    final StatementWrites writes = new StatementWrites(this);

    final IdentityHashMap<Expr.Subquery, Subplan> subqueries = new IdentityHashMap<>();

    /// The variables that can't hold a node or a relationship, so that reading `x.key` of them is not reading the
    /// graph.
    private final Set<Variable> plain = new HashSet<>();

    private final IdentityHashMap<Step.Call, Boolean> batchWise = new IdentityHashMap<>();

    /// The types of the variables whose type is certain, as the functions that convert to them.
    private final Map<Variable, String> conversions = new HashMap<>();

    private final Map<Variable, Variable> companions = new HashMap<>();

    private int slots;

    final Lineage lineage = new Lineage();

    /// How many subquery expressions the chain being planned is in.
    int subqueryDepth;

    Planning(int slots, Estimates estimates, boolean rewrites, boolean updatesInPlace) {
        this.rewrites = rewrites;
        this.updatesInPlace = updatesInPlace;
        this.slots = slots;
        this.estimates = estimates;
    }

    int slots() {
        return slots;
    }

    Variable newVariable() {
        Variable variable = new Variable(slots, "anon_" + slots);
        slots++;
        return variable;
    }

    /// A spare variable, which is the same for all the ways to find an entity that are tried.
    Variable companionOf(Variable entity) {
        return companions.computeIfAbsent(entity, _ -> newVariable());
    }

    void project(Draft draft, List<Step.Assignment> assignments) {
        for (Step.Assignment assignment : assignments) {
            assign(assignment.target(), assignment.value());
            draft.bound.add(assignment.target());
        }
        if (!assignments.isEmpty()) {
            draft.add(new Op.Project(assignments));
        }
    }

    /// Whether a call's body may take whole batches. The first answer stands, though more is known to be plain later.
    boolean runsInBatches(Step.Call call) {
        Boolean known = batchWise.get(call);
        if (known == null) {
            known = rewrites && Independence.ofRows(call, this);
            batchWise.put(call, known);
        }
        return known;
    }

    /// Notes that `target` is computed from `source`.
    void derive(Variable target, Expr source) {
        if (isPlain(source)) {
            plain.add(target);
        }
    }

    /// What a procedure yields without reading the graph is computed from its arguments.
    void derive(Step.CallProcedure call) {
        if (call.procedure().mode() == Procedure.Mode.DBMS) {
            call.yields().forEach(each -> derive(each.target(), new Expr.ListOf(call.arguments())));
        }
    }

    /// Notes that `target` is `value`.
    private void assign(Variable target, Expr value) {
        derive(target, value);
        String conversion = conversion(value);
        if (conversion != null) {
            conversions.put(target, conversion);
        }
    }

    void markText(Variable variable) {
        conversions.put(variable, "toString");
    }

    /// Whether values of the two that are equal are also stored alike, which 1 and 1.0 are not.
    boolean haveOneType(Expr a, Expr b) {
        String conversion = conversion(a);
        return conversion != null && conversion.equals(conversion(b));
    }

    boolean isText(Expr value) {
        return "toString".equals(conversion(value));
    }

    private @Nullable String conversion(Expr value) {
        return switch (value) {
            case Expr.Ref ref -> conversions.get(ref.variable());
            case Expr.Call call when CONVERSIONS.contains(call.function()) -> call.function();
            case Expr.Call call when TEXT_FUNCTIONS.contains(call.function()) -> "toString";
            default -> null;
        };
    }

    void markPlain(Collection<Variable> variables) {
        plain.addAll(variables);
    }

    /// Nothing but a search gets from plain values to the graph.
    boolean isPlain(Expr expr) {
        return plain.containsAll(Exprs.freeVariables(expr))
                && !contains(
                        expr,
                        part ->
                                part instanceof Expr.Subquery
                                        || (part instanceof Expr.Parameter given && !given.plain()));
    }

    /// Whether it gives a row the same value whenever it is computed.
    boolean isStable(Expr expr) {
        return expr instanceof Expr.Ref || (isPlain(expr) && isDeterministic(expr));
    }

    /// Whether it depends on nothing but its row and the graph. A subquery's own steps count too.
    static boolean isDeterministic(Expr expr) {
        return !contains(
                expr,
                part ->
                        (part instanceof Expr.Call call && !function(call).deterministic())
                                || (part instanceof Expr.Subquery inner && !areDeterministic(inner.steps())));
    }

    /// No write, file or procedure is.
    static boolean isDeterministic(Step step) {
        return switch (step) {
            case Step.Match _,
                    Step.Filter _,
                    Step.Project _,
                    Step.Unwind _,
                    Step.Aggregate _,
                    Step.Sort _,
                    Step.Page _ ->
                    Steps.expressions(step).stream().allMatch(Planning::isDeterministic);
            case Step.Call call -> areDeterministic(call.body());
            case Step.Union union -> union.branches().stream().allMatch(branch -> areDeterministic(branch.steps()));
            default -> false;
        };
    }

    static boolean areDeterministic(List<Step> steps) {
        return steps.stream().allMatch(Planning::isDeterministic);
    }

    static ScalarFunction function(Expr.Call call) {
        return requireNonNull(Functions.find(call.function()));
    }

    static boolean contains(Expr expr, Predicate<Expr> test) {
        if (test.test(expr)) {
            return true;
        }
        for (Expr child : Exprs.children(expr)) {
            if (contains(child, test)) {
                return true;
            }
        }
        return false;
    }
}
