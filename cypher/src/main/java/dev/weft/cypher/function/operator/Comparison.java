package dev.weft.cypher.function.operator;

import dev.weft.cypher.function.Call;
import dev.weft.cypher.function.Columns;
import dev.weft.cypher.function.Family;
import dev.weft.cypher.function.Rule;
import dev.weft.cypher.function.TypedKernel;
import dev.weft.engine.bytes.Bytes;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.column.Pair;
import dev.weft.engine.column.Slice;
import dev.weft.engine.value.Equality;
import dev.weft.engine.value.Ordering;

import org.jspecify.annotations.Nullable;

/// The six comparison operators.
enum Comparison implements Rule, TypedKernel {
    EQUAL("=", "equals", 0b0010),
    NOT_EQUAL("<>", "differs from", 0b1101),
    LESS("<", "is less than", 0b0001),
    LESS_OR_EQUAL("<=", "is at most", 0b0011),
    GREATER(">", "is greater than", 0b0100),
    GREATER_OR_EQUAL(">=", "is at least", 0b0110);

    /// Follows the signs -1, 0 and 1: the outcome of comparing with NaN.
    private static final int UNORDERED = 2;

    private final String symbol;
    private final String verb;

    /// A bit for each outcome that makes the operator true, from the right: less, equal, greater, unordered.
    private final int trueOutcomes;

    Comparison(String symbol, String verb, int trueOutcomes) {
        this.symbol = symbol;
        this.verb = verb;
        this.trueOutcomes = trueOutcomes;
    }

    void declare(Family family) {
        family.add(
                        symbol,
                        "(left :: ANY, right :: ANY) :: BOOLEAN",
                        "Whether the left value " + verb + " the right.",
                        this)
                .typed(this);
    }

    @Override
    public @Nullable Object apply(Call call) {
        if (isEquality()) {
            Boolean equal = Equality.equal(call.value(0), call.value(1));
            return equal == null ? null : holds(equal ? 0 : UNORDERED) != 0;
        }
        return switch (Ordering.partial(call.value(0), call.value(1))) {
            case LESS -> holds(-1) != 0;
            case EQUAL -> holds(0) != 0;
            case GREATER -> holds(1) != 0;
            case UNORDERED -> false;
            case SAME -> holds(0) != 0 ? true : null;
            case UNKNOWN -> null;
        };
    }

    @Override
    public boolean tryApply(Column[] arguments, int rows, Column out) {
        Column left = arguments[0];
        Column right = arguments[1];
        long[] truths = out.start(ColumnKind.BOOLEAN, rows);
        if (left.kind() == right.kind()) {
            switch (left.kind()) {
                case INTEGER, DATE, LOCAL_TIME, BOOLEAN -> compareIntegers(left.words(), right.words(), rows, truths);
                case FLOAT -> compareFloats(left.words(), right.words(), rows, truths);
                case TEXT -> compareTexts(left, right, rows, truths);
                case LOCAL_DATE_TIME, ZONED_TIME, ZONED_DATE_TIME -> compareDateTimes(left, right, rows, truths);
                case NODE, RELATIONSHIP -> compareIds(left.words(), right.words(), rows, truths);
                case NULL, OBJECT -> {
                    return false;
                }
            }
        } else if (Columns.isNumeric(left) && Columns.isNumeric(right)) {
            compareMixed(left, right, rows, truths);
        } else {
            return false;
        }
        out.setNullsOf(left);
        out.setNullsOf(right);
        return true;
    }

    private boolean isEquality() {
        return this == EQUAL || this == NOT_EQUAL;
    }

    private long holds(int outcome) {
        return (long) trueOutcomes >>> (outcome + 1) & 1;
    }

    private void compareIntegers(long[] left, long[] right, int rows, long[] truths) {
        long ifLess = holds(-1);
        long ifEqual = holds(0);
        long ifGreater = holds(1);
        for (int row = 0; row < rows; row++) {
            long less = isLess(left[row], right[row]);
            long greater = isLess(right[row], left[row]);
            truths[row] = (less & ifLess) | (greater & ifGreater) | (~(less | greater) & ifEqual);
        }
    }

    /// 1 or 0, with no branch to mispredict, so that a loop over it is vectorised.
    private static long isLess(long a, long b) {
        long difference = a - b;
        return (difference ^ ((a ^ b) & (difference ^ a))) >>> (Long.SIZE - 1);
    }

    private void compareFloats(long[] left, long[] right, int rows, long[] truths) {
        for (int row = 0; row < rows; row++) {
            double a = Double.longBitsToDouble(left[row]);
            double b = Double.longBitsToDouble(right[row]);
            truths[row] = holds(Double.isNaN(a) || Double.isNaN(b) ? UNORDERED : Ordering.compare(a, b));
        }
    }

    private void compareMixed(Column left, Column right, int rows, long[] truths) {
        boolean integerFirst = left.kind() == ColumnKind.INTEGER;
        long[] integers = (integerFirst ? left : right).words();
        long[] floats = (integerFirst ? right : left).words();
        int direction = integerFirst ? 1 : -1;
        for (int row = 0; row < rows; row++) {
            double real = Double.longBitsToDouble(floats[row]);
            truths[row] = holds(Double.isNaN(real) ? UNORDERED : direction * Ordering.compare(integers[row], real));
        }
    }

    private void compareTexts(Column left, Column right, int rows, long[] truths) {
        byte[] leftBytes = left.bytes();
        byte[] rightBytes = right.bytes();
        long[] a = left.words();
        long[] b = right.words();
        if (isEquality()) {
            for (int row = 0; row < rows; row++) {
                truths[row] = holds((int) differ(leftBytes, a[row], rightBytes, b[row]) * UNORDERED);
            }
            return;
        }
        for (int row = 0; row < rows; row++) {
            truths[row] =
                    holds(
                            Integer.signum(
                                    Ordering.compare(
                                            leftBytes,
                                            Slice.start(a[row]),
                                            Slice.length(a[row]),
                                            rightBytes,
                                            Slice.start(b[row]),
                                            Slice.length(b[row]))));
        }
    }

    /// 1 or 0. Texts of up to a word take no branch, which a filter's outcome would make unpredictable.
    private static long differ(byte[] leftBytes, long left, byte[] rightBytes, long right) {
        int length = Slice.length(left);
        if (length >= Long.BYTES) {
            return Slice.equal(leftBytes, left, rightBytes, right) ? 0 : 1;
        }
        long bits = Bytes.word(leftBytes, Slice.start(left)) ^ Bytes.word(rightBytes, Slice.start(right));
        return -(Bytes.firstBytes(bits, length) | (length ^ Slice.length(right))) >>> 63;
    }

    private void compareDateTimes(Column left, Column right, int rows, long[] truths) {
        long[] a = left.words();
        long[] b = right.words();
        compareIntegers(a, b, rows, truths);
        for (int row = 0, end = anyEqual(a, b, rows) ? rows : 0; row < end; row++) {
            if (a[row] == b[row]) {
                truths[row] = holds(Ordering.compare(left.extraWords()[row], right.extraWords()[row]));
            }
        }
    }

    private static boolean anyEqual(long[] a, long[] b, int rows) {
        long allDiffer = -1;
        for (int row = 0; row < rows; row++) {
            long bits = a[row] ^ b[row];
            allDiffer &= bits | -bits;
        }
        return allDiffer >= 0;
    }

    private void compareIds(long[] left, long[] right, int rows, long[] truths) {
        for (int row = 0; row < rows; row++) {
            truths[row] = holds(Integer.compareUnsigned(Pair.low(left[row]), Pair.low(right[row])));
        }
    }
}
