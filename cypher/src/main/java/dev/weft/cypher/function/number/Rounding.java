package dev.weft.cypher.function.number;

import dev.weft.cypher.function.Call;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.value.ValueText;

import java.math.BigDecimal;
import java.math.RoundingMode;

/// `round`. A float counts as the decimal that it prints as. Without a mode, a tie goes up when rounding to a whole
/// number, and away from zero otherwise.
final class Rounding {
    /// Every float from here on is whole.
    private static final double TWO_TO_THE_52 = 0x1p52;

    private static final double[] POWERS_OF_TEN = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12};

    /// Below this, a scaled float is off its decimal by less than [#TIE_MARGIN].
    private static final double MOST_SCALED = 1e12;

    private static final double TIE_MARGIN = 1e-3;

    private Rounding() {}

    static double rule(Call call) {
        double value = call.number(0);
        long places = call.count() > 1 ? call.wholePart(1) : 0;
        RoundingMode mode = call.count() > 2 ? mode(call) : null;
        if (places < 0) {
            throw call.failure(ErrorCode.ARGUMENT, "the precision cannot be negative, but got " + places + ".");
        }
        return mode == null ? toPlaces(value, places) : asDecimal(value, places, mode);
    }

    /// For a call with a precision and no mode.
    static boolean tryApply(Column[] arguments, int rows, Column out) {
        if (arguments.length != 2
                || arguments[0].kind() != ColumnKind.FLOAT
                || arguments[1].kind() != ColumnKind.INTEGER) {
            return false;
        }
        long[] values = arguments[0].words();
        long[] places = arguments[1].words();
        long[] results = out.start(ColumnKind.FLOAT, rows);
        for (int row = 0; row < rows; row++) {
            if (places[row] < 0) {
                return false;
            }
            results[row] = Double.doubleToRawLongBits(toPlaces(Double.longBitsToDouble(values[row]), places[row]));
        }
        out.setNullsOf(arguments[0]);
        out.setNullsOf(arguments[1]);
        return true;
    }

    static double toWhole(double value) {
        return Math.abs(value) < TWO_TO_THE_52 ? (double) Math.round(value) : value;
    }

    /// Only what is near a tie needs its decimal.
    private static double toPlaces(double value, long places) {
        if (places == 0) {
            return toWhole(value);
        }
        if (places < POWERS_OF_TEN.length) {
            double scaled = value * POWERS_OF_TEN[(int) places];
            double nearest = Math.rint(scaled);
            if (Math.abs(scaled) < MOST_SCALED && Math.abs(scaled - nearest) < 0.5 - TIE_MARGIN) {
                return nearest == 0 ? 0 : nearest / POWERS_OF_TEN[(int) places];
            }
        }
        return asDecimal(value, places, RoundingMode.HALF_UP);
    }

    private static double asDecimal(double value, long places, RoundingMode mode) {
        if (Double.isNaN(value) || Math.abs(value) >= TWO_TO_THE_52) {
            return value;
        }
        BigDecimal decimal = BigDecimal.valueOf(value);
        return decimal.setScale((int) Math.min(places, decimal.scale()), mode).doubleValue();
    }

    private static RoundingMode mode(Call call) {
        for (RoundingMode mode : RoundingMode.values()) {
            if (mode != RoundingMode.UNNECESSARY && mode.name().equals(call.text(2))) {
                return mode;
            }
        }
        throw call.failure(
                ErrorCode.ARGUMENT,
                "the mode must be UP, DOWN, CEILING, FLOOR, HALF_UP, HALF_DOWN or HALF_EVEN, but got "
                        + ValueText.brief(call.value(2))
                        + ".");
    }
}
