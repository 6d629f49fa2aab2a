package dev.weft.cypher.function.number;

import dev.weft.cypher.function.Call;
import dev.weft.cypher.function.Columns;
import dev.weft.cypher.function.Rule;
import dev.weft.cypher.function.TypedKernel;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;

/// The binary operators on numbers. Two integers give an integer or an error, never a wrapped value; a float makes the
/// result a float.
public enum NumberOperator implements Rule, TypedKernel {
    ADD("+"),
    SUBTRACT("-"),
    MULTIPLY("*"),
    DIVIDE("/"),
    REMAINDER("%"),
    /// Always gives a float.
    POWER("^");

    private final String symbol;

    NumberOperator(String symbol) {
        this.symbol = symbol;
    }

    @Override
    public Object apply(Call call) {
        if (!(call.value(0) instanceof Number a && call.value(1) instanceof Number b)) {
            throw call.mismatchedOperands();
        }
        if (a instanceof Long && b instanceof Long && this != POWER) {
            return ofIntegers(a.longValue(), b.longValue());
        }
        return ofFloats(a.doubleValue(), b.doubleValue());
    }

    @Override
    public boolean tryApply(Column[] arguments, int rows, Column out) {
        Column left = arguments[0];
        Column right = arguments[1];
        if (!Columns.isNumeric(left) || !Columns.isNumeric(right)) {
            return false;
        }
        if (Columns.bothAre(ColumnKind.INTEGER, arguments) && this != POWER) {
            applyToIntegers(left, right, rows, out.start(ColumnKind.INTEGER, rows));
        } else {
            applyToFloats(left, right, rows, out.start(ColumnKind.FLOAT, rows));
        }
        out.setNullsOf(left);
        out.setNullsOf(right);
        return true;
    }

    public long ofIntegers(long a, long b) {
        try {
            return switch (this) {
                case ADD -> Math.addExact(a, b);
                case SUBTRACT -> Math.subtractExact(a, b);
                case MULTIPLY -> Math.multiplyExact(a, b);
                case DIVIDE -> Math.divideExact(a, b);
                case REMAINDER -> a % b;
                case POWER -> throw new IllegalStateException("A power is a float");
            };
        } catch (ArithmeticException _) {
            String problem =
                    b == 0
                            ? "/ by zero in %d %s %d."
                            : "long overflow: %d %s %d does not fit an INTEGER. Use toFloat() on an operand.";
            throw new WeftException(ErrorCode.ARITHMETIC, problem.formatted(a, symbol, b));
        }
    }

    private double ofFloats(double a, double b) {
        return switch (this) {
            case ADD -> a + b;
            case SUBTRACT -> a - b;
            case MULTIPLY -> a * b;
            case DIVIDE -> a / b;
            case REMAINDER -> a % b;
            case POWER -> Math.pow(a, b);
        };
    }

    private void applyToIntegers(Column left, Column right, int rows, long[] results) {
        long[] a = left.words();
        long[] b = right.words();
        if (tryApplyToSmall(a, b, rows, results)) {
            return;
        }
        for (int row = 0; row < rows; row++) {
            // The 0 in a null row must not raise an error.
            results[row] = left.isNull(row) || right.isNull(row) ? 0 : ofIntegers(a[row], b[row]);
        }
    }

    /// Integers that are far from overflowing need no checks, so their loops are vectorised, and those that fit an int
    /// are divided several times as fast.
    private boolean tryApplyToSmall(long[] a, long[] b, int rows, long[] results) {
        int aBits = bits(a, rows);
        int bBits = bits(b, rows);
        if (this == ADD && Math.max(aBits, bBits) < Long.SIZE - 1) {
            for (int row = 0; row < rows; row++) {
                results[row] = a[row] + b[row];
            }
        } else if (this == SUBTRACT && Math.max(aBits, bBits) < Long.SIZE - 1) {
            for (int row = 0; row < rows; row++) {
                results[row] = a[row] - b[row];
            }
        } else if (this == MULTIPLY && aBits + bBits < Long.SIZE - 1) {
            for (int row = 0; row < rows; row++) {
                results[row] = a[row] * b[row];
            }
        } else {
            return (this == DIVIDE || this == REMAINDER)
                    && Math.max(aBits, bBits) < Integer.SIZE - 1
                    && tryDivideInts(a, b, rows, results);
        }
        return true;
    }

    private boolean tryDivideInts(long[] a, long[] b, int rows, long[] results) {
        for (int row = 0; row < rows; row++) {
            int divisor = (int) b[row];
            if (divisor == 0) {
                return false;
            }
            results[row] = this == DIVIDE ? (int) a[row] / divisor : (int) a[row] % divisor;
        }
        return true;
    }

    /// How many bits the widest needs, besides its sign.
    private static int bits(long[] integers, int rows) {
        long magnitudes = 0;
        for (int row = 0; row < rows; row++) {
            magnitudes |= integers[row] ^ integers[row] >> (Long.SIZE - 1);
        }
        return Long.SIZE - Long.numberOfLeadingZeros(magnitudes);
    }

    private void applyToFloats(Column left, Column right, int rows, long[] results) {
        long[] a = left.words();
        long[] b = right.words();
        boolean leftIsInteger = left.kind() == ColumnKind.INTEGER;
        boolean rightIsInteger = right.kind() == ColumnKind.INTEGER;
        for (int row = 0; row < rows; row++) {
            results[row] =
                    Double.doubleToRawLongBits(
                            ofFloats(
                                    Columns.toDouble(a[row], leftIsInteger), Columns.toDouble(b[row], rightIsInteger)));
        }
    }
}
