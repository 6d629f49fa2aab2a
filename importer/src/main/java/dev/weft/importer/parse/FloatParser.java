package dev.weft.importer.parse;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;

import dev.weft.engine.bytes.Bytes;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.column.Slice;

import org.agrona.collections.IntArrayList;

/// Reads an optional sign, digits with an optional point, and an optional exponent, correctly rounded.
///
/// NaN means "not plain": no plain spelling has that value.
public final class FloatParser {
    /// Up to this many digits make an integer that a `double` holds exactly. So does each power of ten below, and the
    /// quotient of two exact values is rounded correctly.
    private static final int EXACT_DIGITS = 15;

    private static final double[] POWERS_OF_TEN = {
        1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18
    };

    /// Far more than the relative error of two roundings.
    private static final double DOUBT = 0x1p-40;

    private FloatParser() {}

    public static double parse(byte[] bytes, int start, int length) {
        byte first = bytes[start];
        int sign = Digits.signLength(first);
        double magnitude =
                length - sign <= Long.BYTES
                        ? parseShort(Bytes.word(bytes, start + sign), length - sign)
                        : parseLong(bytes, start + sign, length - sign);
        if (Double.isNaN(magnitude)) {
            return isPlain(bytes, start + sign, start + length)
                    ? JavaDoubleParser.parseDouble(bytes, start, length)
                    : Double.NaN;
        }
        return Double.longBitsToDouble(
                Double.doubleToRawLongBits(magnitude) | (Digits.minusMask(first) & Long.MIN_VALUE));
    }

    public static void parse(Column text, Column floats, IntArrayList notPlain) {
        int rows = text.size();
        byte[] bytes = text.bytes();
        long[] slices = text.words();
        long[] values = floats.start(ColumnKind.FLOAT, rows);
        for (int row = 0; row < rows; row++) {
            double value = parse(bytes, Slice.start(slices[row]), Slice.length(slices[row]));
            if (!Double.isNaN(value)) {
                values[row] = Double.doubleToRawLongBits(value);
            } else if (text.isNull(row)) {
                floats.setNull(row);
            } else {
                values[row] = 0;
                notPlain.addInt(row);
            }
        }
    }

    /// Unsigned, and within one word: cuts the point out and reads what is left as an integer.
    private static double parseShort(long word, int length) {
        if (length < 1) {
            return Double.NaN;
        }
        int whole = Digits.leading(word);
        if (whole >= length) {
            return (double) Digits.ofWord(word, length);
        }
        long before = (1L << (whole << 3)) - 1;
        long digits = Digits.ofWord((word & before) | (word >>> 8 & ~before), length - 1);
        if (digits == Digits.INVALID || length == 1 || (byte) (word >>> (whole << 3)) != '.') {
            return Double.NaN;
        }
        return digits / POWERS_OF_TEN[length - 1 - whole];
    }

    /// Unsigned, with no exponent, and of so few digits that they make a `long`.
    private static double parseLong(byte[] bytes, int start, int length) {
        int whole = skipDigits(bytes, start, start + length) - start;
        int places = Math.max(length - whole - 1, 0);
        if (whole + places > Digits.MOST || (whole < length && bytes[start + whole] != '.')) {
            return Double.NaN;
        }
        long fraction = valueOf(bytes, start + whole + 1, places);
        if (fraction < 0) {
            return Double.NaN;
        }
        long digits = valueOf(bytes, start, whole) * Digits.powerOfTen(places) + fraction;
        return whole + places <= EXACT_DIGITS
                ? digits / POWERS_OF_TEN[places]
                : divideLong(digits, POWERS_OF_TEN[places]);
    }

    /// For what follows the sign.
    private static boolean isPlain(byte[] bytes, int start, int end) {
        int wholeEnd = skipDigits(bytes, start, end);
        int fractionStart = wholeEnd < end && bytes[wholeEnd] == '.' ? wholeEnd + 1 : wholeEnd;
        int fractionEnd = skipDigits(bytes, fractionStart, end);
        return (wholeEnd > start || fractionEnd > fractionStart)
                && (fractionEnd == end || isExponent(bytes, fractionEnd, end));
    }

    /// Divides an integer that a `double` may not hold: the rounded quotient is corrected by its remainder, which a
    /// fused multiplication gives exactly. NaN if the result is too near halfway between two doubles to be sure of.
    private static double divideLong(long digits, double scale) {
        double rounded = (double) digits;
        double quotient = rounded / scale;
        double correction = (Math.fma(-quotient, scale, rounded) + (double) (digits - (long) rounded)) / scale;
        double result = quotient + correction * (1 + DOUBT);
        return result == quotient + correction * (1 - DOUBT) ? result : Double.NaN;
    }

    private static long valueOf(byte[] digits, int start, int length) {
        return length == 0 ? 0 : Digits.parse(digits, start, length);
    }

    private static boolean isExponent(byte[] bytes, int start, int end) {
        int digits = start + 1 + Digits.signLength(bytes[start + 1]);
        return (bytes[start] == 'e' || bytes[start] == 'E') && digits < end && skipDigits(bytes, digits, end) == end;
    }

    private static int skipDigits(byte[] bytes, int start, int end) {
        int at = start;
        int run = Long.BYTES;
        while (at < end && run == Long.BYTES) {
            run = Digits.leading(Bytes.word(bytes, at));
            at += run;
        }
        return Math.min(at, end);
    }
}
