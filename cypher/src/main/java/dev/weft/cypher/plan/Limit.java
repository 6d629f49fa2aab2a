package dev.weft.cypher.plan;

import dev.weft.cypher.bound.Expr;

/// What one key of an index must be to a value.
public record Limit(Relation relation, Expr value) {
    static final Limit HAS_VALUE = new Limit(Relation.IS_NOT_NULL, new Expr.Literal(null));
}
