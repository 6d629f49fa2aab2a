package dev.weft.cypher.function.operator;

import dev.weft.cypher.function.Call;
import dev.weft.cypher.function.Columns;
import dev.weft.cypher.function.Family;
import dev.weft.cypher.function.Sizes;
import dev.weft.cypher.function.number.NumberOperator;
import dev.weft.cypher.function.temporal.Durations;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.value.CypherDuration;
import dev.weft.engine.value.Lists;
import dev.weft.engine.value.SharedList;
import dev.weft.engine.value.ValueText;

import java.time.temporal.Temporal;
import java.util.List;

/// The arithmetic operators, and what they mean for strings, lists, instants and durations.
public final class Arithmetic {
    private static final String ON_ANY = "(left :: ANY, right :: ANY) :: ANY";
    private static final String ON_NUMBERS = "(left :: INTEGER | FLOAT, right :: INTEGER | FLOAT) :: ";
    private static final String SIGN = "(operand :: INTEGER | FLOAT) :: INTEGER | FLOAT";

    private Arithmetic() {}

    public static void declare(Family family) {
        family.add("+", ON_ANY, "Adds numbers or a duration, or joins strings or lists.", Arithmetic::add)
                .typedPerThread(_ -> new Addition());
        family.add("-", ON_ANY, "Subtracts a number or a duration.", Arithmetic::subtract)
                .typed(NumberOperator.SUBTRACT);
        family.add("*", ON_ANY, "Multiplies a number or a duration by a number.", Arithmetic::multiply)
                .typed(NumberOperator.MULTIPLY);
        family.add(
                        "/",
                        ON_ANY,
                        "Divides a number or a duration by a number. Integers round towards zero.",
                        Arithmetic::divide)
                .typed(NumberOperator.DIVIDE);
        family.add(
                        "%",
                        ON_NUMBERS + "INTEGER | FLOAT",
                        "The remainder, with the sign of the left operand.",
                        NumberOperator.REMAINDER)
                .typed(NumberOperator.REMAINDER);
        family.add("^", ON_NUMBERS + "FLOAT", "Raises a number to a power.", NumberOperator.POWER)
                .typed(NumberOperator.POWER);
        family.add("||", ON_ANY, "Joins two strings or two lists.", Arithmetic::concatenate).typed(Addition::joinTexts);
        family.add("negate", SIGN, "A number with its sign changed.", Arithmetic::negate).typed(Arithmetic::negateAll);
        family.add("unary +", SIGN, "Its operand, unchanged.", call -> call.value(0));
    }

    private static Object add(Call call) {
        Object left = call.value(0);
        Object right = call.value(1);
        if (Lists.isList(left) || Lists.isList(right)) {
            return join(asList(left), asList(right));
        }
        if (left instanceof String || right instanceof String) {
            String leftText = ValueText.scalar(left);
            String rightText = ValueText.scalar(right);
            if (leftText == null || rightText == null) {
                throw call.mismatchedOperands();
            }
            return join(leftText, rightText);
        }
        if (left instanceof CypherDuration duration && right instanceof Temporal instant) {
            return Durations.add(instant, duration, 1);
        }
        return right instanceof CypherDuration duration ? move(call, duration, 1) : NumberOperator.ADD.apply(call);
    }

    private static Object subtract(Call call) {
        return call.value(1) instanceof CypherDuration duration
                ? move(call, duration, -1)
                : NumberOperator.SUBTRACT.apply(call);
    }

    private static Object move(Call call, CypherDuration duration, int sign) {
        return switch (call.value(0)) {
            case Temporal instant -> Durations.add(instant, duration, sign);
            case CypherDuration other -> Durations.add(other, duration, sign);
            default -> throw call.mismatchedOperands();
        };
    }

    private static Object multiply(Call call) {
        if (call.value(0) instanceof CypherDuration duration && call.value(1) instanceof Number factor) {
            return Durations.multiply(duration, factor);
        }
        if (call.value(0) instanceof Number factor && call.value(1) instanceof CypherDuration duration) {
            return Durations.multiply(duration, factor);
        }
        return NumberOperator.MULTIPLY.apply(call);
    }

    private static Object divide(Call call) {
        if (call.value(0) instanceof CypherDuration duration && call.value(1) instanceof Number divisor) {
            return Durations.divide(duration, divisor);
        }
        return NumberOperator.DIVIDE.apply(call);
    }

    private static Object negate(Call call) {
        if (call.value(0) instanceof Long integer) {
            return NumberOperator.SUBTRACT.ofIntegers(0, integer);
        }
        return -call.number(0);
    }

    private static boolean negateAll(Column[] arguments, int rows, Column out) {
        Column in = arguments[0];
        if (!Columns.isNumeric(in)) {
            return false;
        }
        boolean isInteger = in.kind() == ColumnKind.INTEGER;
        long[] words = in.words();
        long[] results = out.start(in.kind(), rows);
        for (int row = 0; row < rows; row++) {
            results[row] =
                    isInteger
                            ? NumberOperator.SUBTRACT.ofIntegers(0, words[row])
                            : Double.doubleToRawLongBits(-Double.longBitsToDouble(words[row]));
        }
        out.setNullsOf(in);
        return true;
    }

    private static Object concatenate(Call call) {
        if (call.value(0) instanceof String left && call.value(1) instanceof String right) {
            return join(left, right);
        }
        if (Lists.isList(call.value(0)) && Lists.isList(call.value(1))) {
            return join(call.list(0), call.list(1));
        }
        throw call.mismatchedOperands();
    }

    private static List<?> asList(Object value) {
        return Lists.isList(value) ? Lists.elements(value) : List.of(value);
    }

    private static List<?> join(List<?> left, List<?> right) {
        Sizes.checkList((long) left.size() + right.size());
        return SharedList.join(left, right);
    }

    private static String join(String left, String right) {
        Sizes.checkText((long) left.length() + right.length());
        return left.concat(right);
    }
}
