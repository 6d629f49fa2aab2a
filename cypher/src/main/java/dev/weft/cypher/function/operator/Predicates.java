package dev.weft.cypher.function.operator;

import dev.weft.cypher.function.Call;
import dev.weft.cypher.function.Family;
import dev.weft.cypher.function.list.Membership;
import dev.weft.cypher.function.text.BoundedRegex;
import dev.weft.cypher.function.text.TextSearch;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.value.TypeSet;

import org.jspecify.annotations.Nullable;

/// The operators that give a truth value.
public final class Predicates {
    private static final String TEST = "(value :: ANY) :: BOOLEAN";

    private Predicates() {}

    public static void declare(Family family) {
        for (Comparison comparison : Comparison.values()) {
            comparison.declare(family);
        }
        for (TextSearch search : TextSearch.values()) {
            search.declare(family);
        }
        family.add("NOT", "(operand :: BOOLEAN) :: BOOLEAN", "The opposite truth value.", call -> !call.truth(0))
                .typed(Predicates::not);
        family.add(
                "XOR",
                "(left :: BOOLEAN, right :: BOOLEAN) :: BOOLEAN",
                "Whether exactly one operand is true.",
                call -> call.truth(0) != call.truth(1));
        family.add("IS NULL", TEST, "Whether a value is null.", call -> call.nullable(0) == null)
                .seeingNulls()
                .typed((arguments, rows, out) -> testNulls(arguments[0], true, rows, out));
        family.add("IS NOT NULL", TEST, "Whether a value is not null.", call -> call.nullable(0) != null)
                .seeingNulls()
                .typed((arguments, rows, out) -> testNulls(arguments[0], false, rows, out));
        family.add(
                        "IN",
                        "(value :: ANY, list :: LIST<ANY>) :: BOOLEAN",
                        "Whether a list has an element equal to a value.",
                        Membership::rule)
                .seeingNulls()
                .typedPerThread(Membership::new);
        family.add(
                "=~",
                "(text :: STRING, pattern :: STRING) :: BOOLEAN",
                "Whether a whole string matches a regular expression.",
                Predicates::matches);
        family.add(
                        "IS ::",
                        "(value :: ANY, type :: STRING) :: BOOLEAN",
                        "Whether a value is of a type.",
                        Predicates::isTyped)
                .seeingNulls()
                .typedPerThread(ByType::new);
    }

    private static @Nullable Boolean matches(Call call) {
        return call.value(0) instanceof String text
                ? call.compiled(
                                1,
                                BoundedRegex.class,
                                source -> new BoundedRegex(source, call.context().cancellation()))
                        .matches(text)
                : null;
    }

    private static boolean isTyped(Call call) {
        return call.compiled(1, TypeSet.class, TypeSet::parse).admits(call.nullable(0));
    }

    private static boolean not(Column[] arguments, int rows, Column out) {
        if (arguments[0].kind() != ColumnKind.BOOLEAN) {
            return false;
        }
        long[] operands = arguments[0].words();
        long[] truths = out.start(ColumnKind.BOOLEAN, rows);
        for (int row = 0; row < rows; row++) {
            truths[row] = operands[row] ^ 1;
        }
        out.setNullsOf(arguments[0]);
        return true;
    }

    private static boolean testNulls(Column values, boolean wanted, int rows, Column out) {
        long[] truths = out.start(ColumnKind.BOOLEAN, rows);
        for (int row = 0; row < rows; row++) {
            truths[row] = values.isNull(row) == wanted ? 1 : 0;
        }
        return true;
    }
}
