package dev.weft.cypher.function.conversion;

import dev.weft.cypher.function.Call;
import dev.weft.cypher.function.Family;
import dev.weft.cypher.function.Kernel;
import dev.weft.cypher.function.ScalarFunction;
import dev.weft.cypher.function.Sizes;
import dev.weft.cypher.function.TypedKernel;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.column.Slice;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.value.ValueText;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.List;

/// `toInteger`, `toFloat`, `toBoolean` and `toString`, each with a form that never fails and a form for lists.
public enum Conversions {
    INTEGER("toInteger", ColumnKind.INTEGER, "BOOLEAN | STRING | INTEGER | FLOAT"),
    FLOAT("toFloat", ColumnKind.FLOAT, "STRING | INTEGER | FLOAT"),
    BOOLEAN("toBoolean", ColumnKind.BOOLEAN, "BOOLEAN | STRING | INTEGER"),
    STRING("toString", ColumnKind.TEXT, "ANY");

    private final String function;
    private final ColumnKind kind;
    private final String inputType;

    Conversions(String function, ColumnKind kind, String inputType) {
        this.function = function;
        this.kind = kind;
        this.inputType = inputType;
    }

    public static void declare(Family family) {
        for (Conversions target : values()) {
            target.declareForms(family);
        }
    }

    private void declareForms(Family family) {
        family.add(
                        function,
                        "(input :: " + inputType + ") :: " + this,
                        "Converts a value to " + this + ".",
                        this::strictly)
                .typedPerThread(this::kernel);
        ScalarFunction lenient =
                family.add(
                                function + "OrNull",
                                "(input :: ANY) :: " + this,
                                "Converts a value to " + this + ", or to null if it can't.",
                                call -> leniently(call.value(0)))
                        .typedPerThread(this::kernel);
        family.add(
                        function + "List",
                        "(input :: LIST<ANY>) :: LIST<" + this + ">",
                        "Converts each element to " + this + ", or to null if it can't.",
                        this::eachElement)
                .typedPerThread(call -> each(lenient.newKernel(call.context())));
    }

    /// Text that spells no such value gives null, but a value of the wrong type is an error.
    private @Nullable Object strictly(Call call) {
        Object value = call.value(0);
        try {
            Object converted = convert(value);
            if (converted == null && !(value instanceof String)) {
                throw call.mismatch(
                        0, this == STRING ? "a number, a BOOLEAN, a STRING, a temporal value or a POINT" : inputType);
            }
            return converted;
        } catch (ArithmeticException _) {
            throw call.failure(
                    ErrorCode.TYPE,
                    ValueText.brief(value) + " is too large for an INTEGER. Keep it as a STRING, or use toFloat().");
        }
    }

    private @Nullable Object leniently(@Nullable Object value) {
        try {
            return value == null ? null : convert(value);
        } catch (ArithmeticException _) {
            return null;
        }
    }

    private List<?> eachElement(Call call) {
        List<@Nullable Object> converted = new ArrayList<>(Sizes.checkList(call.list(0).size()));
        for (Object element : call.list(0)) {
            converted.add(leniently(element));
        }
        return converted;
    }

    private @Nullable Object convert(Object value) {
        return switch (this) {
            case INTEGER -> toInteger(value);
            case FLOAT -> toFloat(value);
            case BOOLEAN -> toBoolean(value);
            case STRING -> ValueText.scalar(value);
        };
    }

    private static @Nullable Long toInteger(Object value) {
        return switch (value) {
            case String text -> NumberText.toInteger(text);
            case Number number -> number.longValue();
            case Boolean truth -> truth ? 1L : 0L;
            default -> null;
        };
    }

    private static @Nullable Double toFloat(Object value) {
        return switch (value) {
            case String text -> NumberText.toFloat(text);
            case Number number -> number.doubleValue();
            default -> null;
        };
    }

    private static @Nullable Boolean toBoolean(Object value) {
        return switch (value) {
            case Boolean truth -> truth;
            case Long integer -> integer != 0;
            case String text when text.strip().equalsIgnoreCase("true") -> true;
            case String text when text.strip().equalsIgnoreCase("false") -> false;
            default -> null;
        };
    }

    private TypedKernel kernel(Call call) {
        return this == STRING ? new Spelling() : new ParsingKernel(call, kind);
    }

    /// Applies a kernel that never fails to every element.
    private static TypedKernel each(Kernel kernel) {
        Column[] argument = new Column[1];
        return (arguments, rows, out) -> {
            Column lists = arguments[0];
            Column elements = lists.elements();
            // After a filter, most elements may belong to lists that are gone.
            if (elements == null || elements.size() > 4 * Slice.totalLength(lists.words(), 0, rows) + rows) {
                return false;
            }
            argument[0] = elements;
            out.clear();
            kernel.apply(argument, elements.size(), out.ownElements());
            for (int row = 0; row < rows; row++) {
                out.appendList(Slice.start(lists.words()[row]), Slice.length(lists.words()[row]));
            }
            out.setNullsOf(lists);
            return true;
        };
    }
}
