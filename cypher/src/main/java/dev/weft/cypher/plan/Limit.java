package dev.weft.cypher.plan;

import dev.weft.cypher.bound.Expr;

/// What one key of an index must be to a value.
public record Limit(Relation relation, Expr value) {
    public static final Limit HAS_VALUE = new Limit(Relation.IS_NOT_NULL, new Expr.Literal(null));

    /// As much of an equation as one range of keys can serve.
    public static Limit inOrder(Relation relation, Expr value) {
        return relation.isOfOrder() || relation.isSpatial() ? new Limit(relation, value) : HAS_VALUE;
    }
}
