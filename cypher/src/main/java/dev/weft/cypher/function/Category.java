package dev.weft.cypher.function;

import java.util.Locale;

/// The heading that a function is listed under.
public enum Category {
    AGGREGATING,
    GRAPH,
    LIST,
    NUMERIC,
    /// Written with a symbol or with keywords, and so not listed.
    OPERATOR,
    PREDICATE,
    SCALAR,
    SPATIAL,
    STRING,
    TEMPORAL,
    APOC;

    public String title() {
        return this == APOC ? name() : name().charAt(0) + name().substring(1).toLowerCase(Locale.ROOT);
    }
}
