package dev.weft.cypher.planner;

import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.bound.Exprs;
import dev.weft.cypher.bound.Pattern;
import dev.weft.cypher.bound.Variable;
import dev.weft.cypher.plan.Relation;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/// A pattern's predicates, each with the variables that must be bound before it can be tested.
final class Conditions {
    /// One of them. It is a class, not a record, so that two that read alike are still two.
    static final class Condition {
        final Expr predicate;
        final Set<Variable> needs;

        private Condition(Expr predicate, Set<Variable> needs) {
            this.predicate = predicate;
            this.needs = needs;
        }
    }

    /// `subject = value`, or another relation, as a way to find what `subject` speaks of.
    record Equation(Condition condition, Expr subject, Relation relation, Expr value, Set<Variable> valueNeeds) {}

    final List<Condition> all = new ArrayList<>();
    final List<Equation> equations = new ArrayList<>();

    private final Set<Variable> unbound;

    Conditions(Pattern pattern, Set<Variable> bound) {
        Set<Variable> unbound = variablesOf(pattern);
        unbound.removeAll(bound);
        this(pattern.predicates(), unbound);
    }

    private Conditions(List<Expr> predicates, Set<Variable> unbound) {
        this.unbound = unbound;
        for (Expr predicate : predicates) {
            // rand() must be drawn for each whole match.
            boolean deterministic = Planning.isDeterministic(predicate);
            Condition condition = new Condition(predicate, deterministic ? needs(predicate) : unbound);
            all.add(condition);
            if (deterministic) {
                addEquations(condition, predicate);
            }
        }
    }

    /// Those that an operand of one of these consists of.
    Conditions within(Expr operand) {
        return new Conditions(conjuncts(operand).toList(), unbound);
    }

    static Set<Variable> variablesOf(Pattern pattern) {
        Set<Variable> variables = new LinkedHashSet<>(pattern.nodes());
        for (Pattern.Edge edge : pattern.edges()) {
            variables.add(edge.variable());
            if (edge.hops() != null && edge.hops().measure() != null) {
                variables.add(edge.hops().measure());
            }
        }
        pattern.paths().forEach(path -> variables.add(path.target()));
        return variables;
    }

    /// The first equality on each property of an entity, in the order of the keys.
    static Map<String, Equation> byKey(Variable entity, List<Equation> equations) {
        Map<String, Equation> byKey = new TreeMap<>();
        for (Equation equation : equations) {
            String key = keyOf(entity, equation);
            if (key != null && equation.relation() == Relation.EQUALS) {
                byKey.putIfAbsent(key, equation);
            }
        }
        return byKey;
    }

    /// What an entity could be looked up by: any equalities first, and then those together with each IN.
    static List<Map<String, Equation>> lookups(Variable entity, List<Equation> equations) {
        Map<String, Equation> equal = byKey(entity, equations);
        List<Map<String, Equation>> lookups = new ArrayList<>(equal.isEmpty() ? List.of() : List.of(equal));
        for (Equation equation : equations) {
            String key = keyOf(entity, equation);
            if (key != null && equation.relation() == Relation.IN && !equal.containsKey(key)) {
                lookups.add(new TreeMap<>(equal));
                lookups.getLast().put(key, equation);
            }
        }
        return lookups;
    }

    static List<Equation> onKey(Variable entity, String key, List<Equation> equations) {
        return equations.stream().filter(equation -> key.equals(keyOf(entity, equation))).toList();
    }

    private static @Nullable String keyOf(Variable entity, Equation equation) {
        return (equation.subject() instanceof Expr.Property(Expr.Ref(Variable target), String key)
                        && target.equals(entity))
                ? key
                : null;
    }

    private void addEquations(Condition condition, Expr predicate) {
        if (predicate instanceof Expr.Or(List<Expr> operands)) {
            addAlternatives(condition, operands);
        } else if (predicate instanceof Expr.Call(String operator, List<Expr> sides)) {
            Relation relation = Relation.of(operator);
            if (relation == Relation.WITHIN_BOX) {
                add(condition, sides.getFirst(), relation, new Expr.ListOf(sides.subList(1, sides.size())));
            } else if (relation != null && relation != Relation.NEAR) {
                Expr value = sides.size() == 1 ? new Expr.Literal(null) : sides.getLast();
                add(condition, sides.getFirst(), relation, value);
                Relation mirrored = relation.mirrored();
                if (mirrored != null) {
                    add(condition, value, mirrored, sides.getFirst());
                }
            }
        }
    }

    private void add(Condition condition, Expr subject, Relation relation, Expr value) {
        if (relation == Relation.IN && value instanceof Expr.Call call && call.function().equals("range")) {
            add(condition, subject, Relation.IN_RANGE, value);
        } else if ((relation == Relation.BELOW || relation == Relation.AT_MOST)
                && subject instanceof Expr.Call(String function, List<Expr> points)
                && Relation.of(function) == Relation.NEAR) {
            add(condition, points.getFirst(), Relation.NEAR, new Expr.ListOf(List.of(points.getLast(), value)));
            add(condition, points.getLast(), Relation.NEAR, new Expr.ListOf(List.of(points.getFirst(), value)));
        } else {
            equations.add(new Equation(condition, subject, relation, value, needs(value)));
        }
    }

    static Stream<Expr> conjuncts(Expr predicate) {
        return predicate instanceof Expr.And(List<Expr> operands)
                ? operands.stream().flatMap(Conditions::conjuncts)
                : Stream.of(predicate);
    }

    /// `x = a OR x = b` is true just when `x IN [a, b]` is.
    private void addAlternatives(Condition condition, List<Expr> operands) {
        List<List<Expr>> pairs = new ArrayList<>();
        for (Expr operand : operands) {
            if (!(operand instanceof Expr.Call(String operator, List<Expr> sides) && operator.equals("="))) {
                return;
            }
            pairs.add(sides);
        }
        for (Expr subject : pairs.getFirst()) {
            if (pairs.stream().allMatch(sides -> sides.contains(subject))) {
                Expr list =
                        new Expr.ListOf(pairs.stream().map(sides -> sides.get(1 - sides.indexOf(subject))).toList());
                add(condition, subject, Relation.IN, list);
            }
        }
    }

    /// The pattern's own variables that an expression reads.
    Set<Variable> needs(Expr expr) {
        Set<Variable> needs = new HashSet<>(Exprs.freeVariables(expr));
        needs.retainAll(unbound);
        return needs;
    }
}
