package dev.weft.cypher.plan;

import org.jspecify.annotations.Nullable;

import java.util.Arrays;

/// How a condition ties an expression to a value, in the ways that an index can serve. Each is false of null.
public enum Relation {
    EQUALS("="),
    IN("IN"),
    /// The value is a call of `range()`, which may be far longer than any scan.
    IN_RANGE("IN range"),
    ABOVE(">"),
    AT_LEAST(">="),
    BELOW("<"),
    AT_MOST("<="),
    STARTS_WITH("STARTS WITH"),
    ENDS_WITH("ENDS WITH"),
    CONTAINS("CONTAINS"),
    IS_NOT_NULL("IS NOT NULL"),
    /// The value is a list of two corners.
    WITHIN_BOX("point.withinBBox"),
    /// The value is a list of a centre and the greatest distance from it.
    NEAR("point.distance");

    public final String operator;

    Relation(String operator) {
        this.operator = operator;
    }

    /// Whether it is served by a text index alone.
    public boolean isOfPart() {
        return this == ENDS_WITH || this == CONTAINS;
    }

    public static @Nullable Relation of(String operator) {
        return Arrays.stream(values()).filter(each -> each.operator.equalsIgnoreCase(operator)).findAny().orElse(null);
    }

    /// The same with its operands exchanged, if there is such.
    public @Nullable Relation mirrored() {
        return switch (this) {
            case EQUALS -> EQUALS;
            case ABOVE -> BELOW;
            case AT_LEAST -> AT_MOST;
            case BELOW -> ABOVE;
            case AT_MOST -> AT_LEAST;
            default -> null;
        };
    }

    /// Whether the keys that it admits lie together in the order of ORDER BY.
    public boolean isOfOrder() {
        return switch (this) {
            case ABOVE, AT_LEAST, BELOW, AT_MOST, STARTS_WITH, IS_NOT_NULL -> true;
            default -> false;
        };
    }

    boolean isSpatial() {
        return this == WITHIN_BOX || this == NEAR;
    }

    public boolean limitsFromBelow() {
        return this == ABOVE || this == AT_LEAST || this == STARTS_WITH || isSpatial();
    }

    public boolean limitsFromAbove() {
        return this == BELOW || this == AT_MOST || this == STARTS_WITH || isSpatial();
    }
}
