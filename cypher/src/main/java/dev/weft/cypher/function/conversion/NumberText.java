package dev.weft.cypher.function.conversion;

import dev.weft.engine.bytes.Bytes;
import dev.weft.importer.parse.FloatParser;
import dev.weft.importer.parse.IntegerParser;

import org.jspecify.annotations.Nullable;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/// The number that a string spells, or null. Plain spellings go through the importer's parsers, and the rest mean what
/// they mean to Java.
final class NumberText {
    private static final int LONG_DIGITS = 19;

    /// `BigDecimal` takes quadratic time over its digits, and no float needs this many.
    static final int MAX_DECIMAL_LENGTH = 2000;

    private NumberText() {}

    /// The text as the importer's parsers take it, with [Bytes#PADDING] after it. What is not Latin-1 is not plain.
    static byte[] padded(String text) {
        return Arrays.copyOf(text.getBytes(StandardCharsets.ISO_8859_1), text.length() + Bytes.PADDING);
    }

    /// Drops any fraction.
    ///
    /// @throws ArithmeticException if the number does not fit
    static @Nullable Long toInteger(String text) {
        long plain = IntegerParser.parse(padded(text), 0, text.length());
        if (plain != IntegerParser.NOT_PLAIN) {
            return plain;
        }
        BigDecimal decimal = toDecimal(text.trim());
        if (decimal == null) {
            return null;
        }
        // Checked first, because rounding 1e999999999 would write all its digits out.
        long wholeDigits = (long) decimal.precision() - decimal.scale();
        if (wholeDigits <= 0 || decimal.signum() == 0) {
            return 0L;
        }
        if (wholeDigits > LONG_DIGITS) {
            throw new ArithmeticException();
        }
        return decimal.setScale(0, RoundingMode.DOWN).longValueExact();
    }

    static @Nullable Double toFloat(String text) {
        double plain = FloatParser.parse(padded(text), 0, text.length());
        if (!Double.isNaN(plain)) {
            return plain;
        }
        try {
            return hasDigit(text) || text.contains("NaN") || text.contains("Infinity") ? Double.valueOf(text) : null;
        } catch (NumberFormatException _) {
            return null;
        }
    }

    private static @Nullable BigDecimal toDecimal(String text) {
        try {
            return hasDigit(text) && text.length() <= MAX_DECIMAL_LENGTH ? new BigDecimal(text) : null;
        } catch (NumberFormatException _) {
            return null;
        }
    }

    /// Files mark a missing number with an empty field, `NA` or `NULL`, far too often to pay for an exception each
    /// time.
    private static boolean hasDigit(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (Character.isDigit(text.charAt(i))) {
                return true;
            }
        }
        return false;
    }
}
