package dev.weft.cypher.function.conversion;

import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.column.Slice;
import dev.weft.importer.parse.FloatParser;
import dev.weft.importer.parse.IntegerParser;
import dev.weft.importer.parse.Padding;

/// Settles, without allocating, the spellings of numbers that are not plain but still common in files: blank, padded,
/// with a fraction for an integer, and what is plainly no number. It agrees with [NumberText], which gets the rest.
final class OddNumbers {
    private OddNumbers() {}

    /// Sets a row of `out`, a column of integers or of floats, unless it returns false.
    static boolean settle(Column text, int row, Column out) {
        byte[] bytes = text.bytes();
        long trimmed = Padding.trim(bytes, text.words()[row]);
        int start = Slice.start(trimmed);
        int length = Slice.length(trimmed);
        if (isNoNumber(bytes, start, start + length)) {
            out.setNull(row);
            return true;
        }
        if (out.kind() == ColumnKind.FLOAT) {
            double real = FloatParser.parse(bytes, start, length);
            out.words()[row] = Double.doubleToRawLongBits(real);
            return !Double.isNaN(real);
        }
        long integer = IntegerParser.parse(bytes, start, lengthWithoutFraction(bytes, start, length));
        out.words()[row] = integer;
        return integer != IntegerParser.NOT_PLAIN;
    }

    /// Besides decimals, Java reads hexadecimal floats, type suffixes, `NaN`, `Infinity` and the digits of any script.
    private static boolean isNoNumber(byte[] bytes, int start, int end) {
        boolean mayBeOne = false;
        for (int at = start; at < end; at++) {
            byte character = bytes[at];
            if (character < 0
                    || isDigit(character)
                    || character == 'y'
                    || (character == 'a' && at > start && bytes[at - 1] == 'N')) {
                mayBeOne = true;
            } else if (!Character.isLetter(character) && character != '+' && character != '-' && character != '.') {
                return true;
            }
        }
        return !mayBeOne;
    }

    private static int lengthWithoutFraction(byte[] bytes, int start, int length) {
        int point = length - 1;
        while (point > 0 && isDigit(bytes[start + point])) {
            point--;
        }
        // No number that the rule refuses for its length gets through.
        return bytes[start + point] == '.' && length <= NumberText.MAX_DECIMAL_LENGTH ? point : length;
    }

    private static boolean isDigit(byte character) {
        return character >= '0' && character <= '9';
    }
}
