package dev.weft.cypher.plan;

import org.jspecify.annotations.Nullable;

import java.util.Arrays;

/// How a condition ties an expression to a value, in the ways that an index can serve.
public enum Relation {
    EQUALS("="),
    IN("IN"),
    ABOVE(">"),
    AT_LEAST(">="),
    BELOW("<"),
    AT_MOST("<="),
    STARTS_WITH("STARTS WITH"),
    IS_NOT_NULL("IS NOT NULL");

    final String operator;

    Relation(String operator) {
        this.operator = operator;
    }

    static @Nullable Relation of(String operator) {
        return Arrays.stream(values()).filter(each -> each.operator.equals(operator)).findAny().orElse(null);
    }

    /// The same with its operands exchanged, if there is such.
    @Nullable Relation mirrored() {
        return switch (this) {
            case EQUALS -> EQUALS;
            case ABOVE -> BELOW;
            case AT_LEAST -> AT_MOST;
            case BELOW -> ABOVE;
            case AT_MOST -> AT_LEAST;
            case IN, STARTS_WITH, IS_NOT_NULL -> null;
        };
    }

    boolean limitsFromBelow() {
        return this == ABOVE || this == AT_LEAST || this == STARTS_WITH;
    }

    boolean limitsFromAbove() {
        return this == BELOW || this == AT_MOST || this == STARTS_WITH;
    }
}
