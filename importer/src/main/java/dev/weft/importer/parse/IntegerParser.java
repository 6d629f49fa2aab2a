package dev.weft.importer.parse;

import dev.weft.engine.bytes.Bytes;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.column.Slice;

import org.agrona.collections.IntArrayList;

/// Reads an optional sign and up to 19 digits.
public final class IntegerParser {
    /// No plain integer has this value: the least `long` counts as an odd spelling.
    public static final long NOT_PLAIN = Long.MIN_VALUE;

    private IntegerParser() {}

    public static long parse(byte[] bytes, int start, int length) {
        byte first = bytes[start];
        int sign = Digits.signLength(first);
        long magnitude = Digits.parse(bytes, start + sign, length - sign);
        long minus = Digits.minusMask(first);
        return magnitude < 0 ? NOT_PLAIN : (magnitude ^ minus) - minus;
    }

    public static void parse(Column text, Column integers, IntArrayList notPlain) {
        int rows = text.size();
        byte[] bytes = text.bytes();
        long[] slices = text.words();
        long[] values = integers.start(ColumnKind.INTEGER, rows);
        if (!text.hasNulls()
                && rows > 0
                && Slice.length(slices[0]) <= Long.BYTES
                && parseShort(bytes, slices, values, rows)) {
            return;
        }
        for (int row = 0; row < rows; row++) {
            long value = parse(bytes, Slice.start(slices[row]), Slice.length(slices[row]));
            if (value != NOT_PLAIN) {
                values[row] = value;
            } else if (text.isNull(row)) {
                integers.setNull(row);
            } else {
                values[row] = 0;
                notPlain.addInt(row);
            }
        }
    }

    /// Reads the usual column, of 1 to 8 digits a row, or returns false.
    ///
    /// Only the first pass works row by row. The second is simple enough for the JIT to turn into vector instructions.
    private static boolean parseShort(byte[] bytes, long[] slices, long[] values, int rows) {
        return fetchShort(bytes, slices, values, rows) && combineAll(values, rows);
    }

    private static boolean fetchShort(byte[] bytes, long[] slices, long[] digits, int rows) {
        int lengths = 0;
        for (int row = 0; row < rows; row++) {
            long slice = slices[row];
            digits[row] = Digits.align(Bytes.word(bytes, Slice.start(slice)), Slice.length(slice));
            lengths |= Slice.length(slice) - 1;
        }
        return lengths >>> 3 == 0;
    }

    private static boolean combineAll(long[] digits, int rows) {
        long strays = 0;
        for (int row = 0; row < rows; row++) {
            strays |= Digits.strays(digits[row]);
            digits[row] = Digits.combine(digits[row]);
        }
        return strays == 0;
    }
}
