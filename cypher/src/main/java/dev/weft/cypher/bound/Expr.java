package dev.weft.cypher.bound;

import org.jspecify.annotations.Nullable;

import java.util.List;

/// An expression. Aggregates are not among them: they have been lifted into [Step.Aggregate].
public sealed interface Expr {
    record Literal(@Nullable Object value) implements Expr {}

    /// A `plain` one holds no node or relationship, as is so of all that a client can send.
    record Parameter(String name, boolean plain) implements Expr {
        public Parameter(String name) {
            this(name, true);
        }
    }

    record Ref(Variable variable) implements Expr {}

    record Property(Expr target, String key) implements Expr {}

    /// A function or an operator, by its name in the registry. All its arguments are evaluated.
    record Call(String function, List<Expr> arguments) implements Expr {}

    /// Evaluates an operand only for the rows that the ones before it have not decided.
    record And(List<Expr> operands) implements Expr {}

    record Or(List<Expr> operands) implements Expr {}

    record Coalesce(List<Expr> operands) implements Expr {}

    record Case(List<When> branches, Expr otherwise) implements Expr {}

    record When(Expr condition, Expr result) {}

    /// Evaluates `value` once, for `body` to use several times, as a simple CASE does.
    record Let(Variable variable, Expr value, Expr body) implements Expr {}

    record ListOf(List<Expr> elements) implements Expr {}

    /// The keys are distinct.
    record MapOf(List<String> keys, List<Expr> values) implements Expr {}

    /// Whether a node has a label, or a relationship a type. Label expressions are built from this.
    record HasLabel(Expr entity, String label) implements Expr {}

    record Comprehension(Variable element, Expr list, @Nullable Expr filter, Expr result) implements Expr {}

    record Quantified(Quantifier quantifier, Variable element, Expr list, Expr predicate) implements Expr {}

    enum Quantifier {
        ALL,
        ANY,
        NONE,
        SINGLE
    }

    record Reduce(Variable accumulator, Expr initial, Variable element, Expr list, Expr step) implements Expr {}

    /// A path from `start`. Each hop is a relationship, or a list of them in the order that they are walked.
    record PathOf(Variable start, List<Variable> hops) implements Expr {}

    /// EXISTS, COUNT and COLLECT, and so also pattern predicates and pattern comprehensions.
    ///
    /// @param collected what COLLECT gathers
    record Subquery(Fold fold, List<Step> steps, @Nullable Variable collected) implements Expr {}

    enum Fold {
        EXISTS,
        COUNT,
        COLLECT
    }
}
