package dev.weft.cypher.aggregate;

import dev.weft.cypher.function.Declaration;

import org.jspecify.annotations.Nullable;

import java.util.List;

/// The aggregating functions. Each skips nulls, and each can be DISTINCT.
public enum AggregateFunction {
    COUNT("count", "(input :: ANY) :: INTEGER", "How many values there are. `count(*)` counts rows."),
    SUM("sum", "(input :: INTEGER | FLOAT | DURATION) :: INTEGER | FLOAT | DURATION", "The sum of the values."),
    AVG("avg", "(input :: INTEGER | FLOAT | DURATION) :: FLOAT | DURATION", "The mean of the values."),
    MIN("min", "(input :: ANY) :: ANY", "The value that ORDER BY would put first."),
    MAX("max", "(input :: ANY) :: ANY", "The value that ORDER BY would put last."),
    COLLECT("collect", "(input :: ANY) :: LIST<ANY>", "The values as a list."),
    STDEV("stDev", "(input :: FLOAT) :: FLOAT", "The standard deviation of a sample."),
    STDEV_P("stDevP", "(input :: FLOAT) :: FLOAT", "The standard deviation of a whole population."),
    PERCENTILE_CONT(
            "percentileCont",
            "(input :: FLOAT, percentile :: FLOAT) :: FLOAT",
            "A percentile, from 0 to 1, interpolated between the two nearest values."),
    PERCENTILE_DISC(
            "percentileDisc",
            "(input :: INTEGER | FLOAT, percentile :: FLOAT) :: INTEGER | FLOAT",
            "The value at a percentile, from 0 to 1.");

    private static final List<AggregateFunction> ALL = List.of(values());

    private final String cypherName;
    private final String signature;
    private final String description;

    AggregateFunction(String cypherName, String signature, String description) {
        this.cypherName = cypherName;
        this.signature = signature;
        this.description = description;
    }

    public String cypherName() {
        return cypherName;
    }

    /// `count(*)` is the one call with fewer arguments than this.
    public int arity() {
        return Declaration.parse(signature()).parameters().size();
    }

    public String signature() {
        return cypherName + signature;
    }

    public String description() {
        return description;
    }

    /// Ignores letter case.
    public static @Nullable AggregateFunction find(String name) {
        for (AggregateFunction function : ALL) {
            if (function.cypherName.equalsIgnoreCase(name)) {
                return function;
            }
        }
        return null;
    }
}
