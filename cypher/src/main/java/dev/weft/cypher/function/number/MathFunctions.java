package dev.weft.cypher.function.number;

import dev.weft.cypher.function.Call;
import dev.weft.cypher.function.Family;
import dev.weft.engine.column.ColumnKind;

import java.util.concurrent.ThreadLocalRandom;
import java.util.function.DoubleUnaryOperator;

/// The functions on numbers.
public final class MathFunctions {
    private static final String OF_NUMBER = "(input :: INTEGER | FLOAT) :: ";
    private static final String CONSTANT = "() :: FLOAT";

    private MathFunctions() {}

    public static void declare(Family family) {
        family.add("abs", OF_NUMBER + "INTEGER | FLOAT", "A number without its sign.", MathFunctions::abs)
                .typed(NumberKernel.toFloats(Math::abs, MathFunctions::abs));
        family.add(
                        "sign",
                        OF_NUMBER + "INTEGER",
                        "-1, 0 or 1, as a number is negative, zero or positive.",
                        call -> sign(call.number(0)))
                .typed(new NumberKernel(ColumnKind.INTEGER, MathFunctions::sign, null));
        family.add("isNaN", OF_NUMBER + "BOOLEAN", "Whether a number is NaN.", call -> Double.isNaN(call.number(0)));
        family.add(
                        "round",
                        "(value :: FLOAT, precision? :: INTEGER | FLOAT, mode? :: STRING) :: FLOAT",
                        "Rounds to a number of decimal places, 0 by default.",
                        Rounding::rule)
                .typed(NumberKernel.toFloats(Rounding::toWhole, null).orElse(Rounding::tryApply));
        family.add(
                "atan2",
                "(y :: FLOAT, x :: FLOAT) :: FLOAT",
                "The angle of the point (x, y), in radians.",
                call -> Math.atan2(call.number(0), call.number(1)));
        family.add("e", CONSTANT, "The base of the natural logarithm.", _ -> Math.E);
        family.add("pi", CONSTANT, "The ratio of a circle's circumference to its diameter.", _ -> Math.PI);
        family.add(
                        "rand",
                        CONSTANT,
                        "A random number from 0 up to, but not including, 1.",
                        _ -> ThreadLocalRandom.current().nextDouble())
                .varying();
        onFloats(family, "ceil", "The smallest whole number that is not below a number.", Math::ceil);
        onFloats(family, "floor", "The largest whole number that is not above a number.", Math::floor);
        onFloats(family, "sqrt", "The square root.", Math::sqrt);
        onFloats(family, "exp", "e raised to a power.", Math::exp);
        onFloats(family, "log", "The natural logarithm.", Math::log);
        onFloats(family, "log10", "The logarithm to base 10.", Math::log10);
        onFloats(family, "sin", "The sine of an angle in radians.", Math::sin);
        onFloats(family, "cos", "The cosine of an angle in radians.", Math::cos);
        onFloats(family, "tan", "The tangent of an angle in radians.", Math::tan);
        onFloats(family, "cot", "The cotangent of an angle in radians.", angle -> 1 / Math.tan(angle));
        onFloats(family, "asin", "The arcsine, in radians.", Math::asin);
        onFloats(family, "acos", "The arccosine, in radians.", Math::acos);
        onFloats(family, "atan", "The arctangent, in radians.", Math::atan);
        onFloats(family, "haversin", "Half the versine of an angle in radians.", angle -> (1 - Math.cos(angle)) / 2);
        onFloats(family, "degrees", "Converts radians to degrees.", Math::toDegrees);
        onFloats(family, "radians", "Converts degrees to radians.", Math::toRadians);
    }

    private static void onFloats(Family family, String name, String description, DoubleUnaryOperator operator) {
        family.add(name, "(input :: FLOAT) :: FLOAT", description, call -> operator.applyAsDouble(call.number(0)))
                .typed(NumberKernel.toFloats(operator, null));
    }

    private static Object abs(Call call) {
        return call.value(0) instanceof Long integer
                ? (Object) abs(integer.longValue())
                : (Object) Math.abs(call.number(0));
    }

    private static long abs(long integer) {
        return integer < 0 ? NumberOperator.SUBTRACT.ofIntegers(0, integer) : integer;
    }

    private static long sign(double number) {
        return (long) Math.signum(number);
    }
}
