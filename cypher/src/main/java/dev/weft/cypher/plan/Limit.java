package dev.weft.cypher.plan;

import dev.weft.cypher.bound.Expr;

/// What one key of an index must be to a value.
public record Limit(Relation relation, Expr value) {
    static final Limit HAS_VALUE = new Limit(Relation.IS_NOT_NULL, new Expr.Literal(null));

    /// As much of an equation as one range of keys can serve.
    static Limit inOrder(Conditions.Equation equation) {
        Relation relation = equation.relation();
        return relation == Relation.EQUALS || relation == Relation.IN || relation.isOfPart()
                ? HAS_VALUE
                : new Limit(relation, equation.value());
    }
}
