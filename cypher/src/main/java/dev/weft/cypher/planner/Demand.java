package dev.weft.cypher.planner;

import dev.weft.cypher.bound.Variable;

import org.jspecify.annotations.Nullable;

import java.util.function.Predicate;

/// What the rest of a statement wants of the rows of a MATCH.
///
/// @param needs whether a variable is read later
/// @param repeats what becomes of rows that agree on all of those
/// @param weight for [Repeats#COUNTED], gets the number of matches that a row stands for
/// @param stopsEarly the first few rows may be enough
/// @param inAnyOrder nothing before has put the rows in an order that must be kept
record Demand(
        Predicate<Variable> needs, Repeats repeats, @Nullable Variable weight, boolean stopsEarly, boolean inAnyOrder) {
    enum Repeats {
        KEPT,
        IGNORED,
        COUNTED
    }

    /// Every row, with every variable.
    static final Demand ALL = new Demand(_ -> true, Repeats.KEPT, null, false, false);

    Demand needing(Predicate<Variable> variables) {
        return new Demand(variables, repeats, weight, stopsEarly, inAnyOrder);
    }

    /// For a search whose rows must each be traced to the row that it came from.
    Demand numberedBy(Variable rowNumber) {
        return needing(needs.or(rowNumber::equals));
    }
}
