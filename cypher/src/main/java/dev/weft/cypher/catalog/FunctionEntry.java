package dev.weft.cypher.catalog;

import static java.util.Objects.requireNonNull;

import dev.weft.cypher.aggregate.AggregateFunction;
import dev.weft.cypher.function.Category;
import dev.weft.cypher.function.ScalarFunction;
import dev.weft.cypher.function.library.Functions;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/// Something that a statement can call as a function.
public record FunctionEntry(Category category, String signature, String description) {
    private static final String OVER_A_LIST = "(variable :: ANY, list :: LIST<ANY>, predicate :: BOOLEAN) :: BOOLEAN";

    /// These decide what to evaluate, or bind a variable, so no registry of kernels can hold them.
    private static final List<FunctionEntry> FORMS =
            List.of(
                    new FunctionEntry(
                            Category.PREDICATE,
                            "all" + OVER_A_LIST,
                            "Whether a condition holds for every element: `all(x IN list WHERE x > 0)`."),
                    new FunctionEntry(
                            Category.PREDICATE,
                            "any" + OVER_A_LIST,
                            "Whether a condition holds for some element: `any(x IN list WHERE x > 0)`."),
                    new FunctionEntry(
                            Category.PREDICATE,
                            "none" + OVER_A_LIST,
                            "Whether a condition holds for no element: `none(x IN list WHERE x > 0)`."),
                    new FunctionEntry(
                            Category.PREDICATE,
                            "single" + OVER_A_LIST,
                            "Whether a condition holds for exactly one element: `single(x IN list WHERE x > 0)`."),
                    new FunctionEntry(
                            Category.PREDICATE, "exists(pattern :: ANY) :: BOOLEAN", "Whether a pattern has a match."),
                    new FunctionEntry(
                            Category.LIST,
                            "reduce(accumulator :: ANY, list :: LIST<ANY>, expression :: ANY) :: ANY",
                            "Folds a list into one value: `reduce(sum = 0, x IN list | sum + x)`."),
                    new FunctionEntry(
                            Category.LIST,
                            "extract(variable :: ANY, list :: LIST<ANY>, expression :: ANY) :: LIST<ANY>",
                            "Computes a value from each element: `extract(x IN list | x.name)`."),
                    new FunctionEntry(
                            Category.SCALAR,
                            "coalesce(input :: ANY) :: ANY",
                            "The first of any number of arguments that is not null."),
                    new FunctionEntry(
                            Category.SCALAR, "file() :: STRING", "The file that LOAD CSV is reading, or null."),
                    new FunctionEntry(
                            Category.SCALAR, "linenumber() :: INTEGER", "The line that LOAD CSV is reading, or null."));

    /// In the order of their names.
    public static List<FunctionEntry> all() {
        List<FunctionEntry> entries = new ArrayList<>(FORMS);
        for (AggregateFunction function : AggregateFunction.values()) {
            entries.add(new FunctionEntry(Category.AGGREGATING, function.signature(), function.description()));
        }
        for (String name : Functions.names()) {
            ScalarFunction function = requireNonNull(Functions.find(name));
            if (function.category() != Category.OPERATOR) {
                entries.add(new FunctionEntry(function.category(), function.signature(), function.description()));
            }
        }
        entries.sort(Comparator.comparing(FunctionEntry::name));
        return entries;
    }

    public String name() {
        return signature.substring(0, signature.indexOf('('));
    }
}
