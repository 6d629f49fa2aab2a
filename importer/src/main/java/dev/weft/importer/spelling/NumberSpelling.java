package dev.weft.importer.spelling;

import org.jspecify.annotations.Nullable;

import java.math.BigDecimal;
import java.util.List;
import java.util.Map;

/// A number that may have a decimal comma, thousands separators, a currency or percent sign, or an accountant's minus.
///
/// @param plain the number as a program would write it, so `0.125` for `12.5%`
/// @param whole whether it has neither a fraction nor an exponent
/// @param unit its currency, [#PERCENT], or the empty text
/// @param adorned whether it has a unit, or is negative as `(5)` and `5-` are
public record NumberSpelling(String plain, boolean whole, String unit, boolean adorned) {
    public static final String PERCENT = "%";

    /// Besides the signs of currencies. Most of their codes are words too, as in `TOP 10`, so only a few count.
    private static final List<String> UNITS = List.of(PERCENT, "EUR", "USD", "GBP", "CHF", "JPY", "kr", "zł", "Kč");

    /// As in `US$`.
    private static final int MOST_LETTERS_BEFORE_SIGN = 2;

    /// Besides the point or the comma that is not the decimal mark.
    private static final String GROUP_MARKS = "'\u2019 \u00A0\u202F";

    private static final char MINUS = '\u2212';

    /// Longer than any `double` in full.
    private static final int LONGEST = 400;

    private static final Map<String, String> NAMED =
            Map.of(
                    "NaN",
                    "NaN",
                    "Infinity",
                    "Infinity",
                    "-Infinity",
                    "-Infinity",
                    "inf",
                    "Infinity",
                    "-inf",
                    "-Infinity",
                    "Inf",
                    "Infinity",
                    "-Inf",
                    "-Infinity");

    /// Null if the text, padding aside, is not a number.
    public static @Nullable NumberSpelling read(String text, boolean decimalComma) {
        Cursor in = new Cursor(text);
        if (in.length() > LONGEST) {
            return null;
        }
        var plain = new StringBuilder();
        takeSign(in, "-+\u2212", plain);
        NumberSpelling number = readBare(in, decimalComma, true, plain);
        if (number != null && in.atEnd()) {
            return number;
        }
        in.at = 0;
        String named = NAMED.get(in.text(in.length()));
        in.at = 0;
        return named != null ? new NumberSpelling(named, false, "", false) : readAdorned(in, decimalComma);
    }

    /// Takes a number without a sign, and appends it to `plain`.
    private static @Nullable NumberSpelling readBare(
            Cursor in, boolean decimalComma, boolean mayHaveExponent, StringBuilder plain) {
        int start = plain.length();
        int digits = in.digits();
        boolean mayBeGrouped = digits > 0 && digits <= 3 && in.peek(0) != '0';
        in.copy(digits, plain);
        char mark = in.peek(0);
        boolean grouped = mayBeGrouped && (mark == (decimalComma ? '.' : ',') || GROUP_MARKS.indexOf(mark) >= 0);
        if (grouped && !readGroups(in, mark, mark == ',' && digits < 3, plain)) {
            return null;
        }
        int wholeEnd = in.at;
        if (Cursor.isDigit(in.peek(1)) && in.take(decimalComma ? ',' : '.')) {
            in.copy(in.digits(), plain.append('.'));
        }
        if (plain.length() == start) {
            return null;
        }
        int beforeDigits = in.peek(1) == '-' || in.peek(1) == '+' ? 2 : 1;
        if (mayHaveExponent && (in.peek(0) == 'e' || in.peek(0) == 'E') && Cursor.isDigit(in.peek(beforeDigits))) {
            in.copy(beforeDigits, plain);
            in.copy(in.digits(), plain);
        }
        return new NumberSpelling(plain.toString(), in.at == wholeEnd, "", false);
    }

    /// Groups have three digits or, as in India, two before the last. Returns whether any that come next do.
    private static boolean readGroups(Cursor in, char mark, boolean mayBeIndian, StringBuilder plain) {
        int pairs = 0;
        int triples = 0;
        while (Cursor.isDigit(in.peek(1)) && in.take(mark)) {
            int digits = in.digits();
            if (digits == 2 && mayBeIndian && triples == 0) {
                pairs++;
            } else if (digits == 3) {
                triples++;
            } else {
                return false;
            }
            in.copy(digits, plain);
        }
        return pairs == 0 || triples == 1;
    }

    /// A sign may stand on either side of the unit, and the unit on either side of the number.
    private static @Nullable NumberSpelling readAdorned(Cursor in, boolean decimalComma) {
        var signs = new StringBuilder();
        takeSign(in, "-+\u2212(", signs);
        String before = takeUnit(in);
        takeSign(in, "-\u2212(", signs);
        skipSpaces(in);
        int start = in.at;
        NumberSpelling bare = readBare(in, decimalComma, false, new StringBuilder());
        boolean faulty = bare == null && in.at > start;
        int leadingSigns = signs.length();
        skipSpaces(in);
        takeSign(in, "-)", signs);
        String after = takeUnit(in);
        takeSign(in, "-)", signs);
        if (faulty || !in.atEnd() || (!before.isEmpty() && !after.isEmpty())) {
            return null;
        }
        String unit = before + after;
        String sign = signs.toString();
        if (bare == null) {
            // An accounting format shows a dash for nothing.
            return sign.equals("-") && !unit.isEmpty() ? new NumberSpelling("0", true, unit, true) : null;
        }
        boolean negative = sign.equals("-") || sign.equals("()");
        boolean accountant = sign.equals("()") || signs.length() > leadingSigns;
        if (!(negative || sign.isEmpty() || sign.equals("+")) || (unit.isEmpty() && !accountant)) {
            return null;
        }
        boolean percent = unit.equals(PERCENT);
        String size = percent ? new BigDecimal(bare.plain).movePointLeft(2).toPlainString() : bare.plain;
        return new NumberSpelling(negative ? "-" + size : size, bare.whole && !percent, unit, true);
    }

    private static void takeSign(Cursor in, String choices, StringBuilder signs) {
        char sign = in.takeAny(choices);
        if (sign != Cursor.NONE) {
            signs.append(sign == MINUS ? '-' : sign);
        }
    }

    /// With the spaces around it. It is the empty text if none comes next.
    private static String takeUnit(Cursor in) {
        skipSpaces(in);
        String unit = in.text(unitLength(in));
        skipSpaces(in);
        return unit;
    }

    private static int unitLength(Cursor in) {
        int capitals = 0;
        while (capitals < MOST_LETTERS_BEFORE_SIGN && in.peek(capitals) >= 'A' && in.peek(capitals) <= 'Z') {
            capitals++;
        }
        if (Character.getType(in.peek(capitals)) == Character.CURRENCY_SYMBOL) {
            return capitals + 1;
        }
        for (String unit : UNITS) {
            int same = 0;
            while (same < unit.length() && in.peek(same) == unit.charAt(same)) {
                same++;
            }
            if (same == unit.length()) {
                return same;
            }
        }
        return 0;
    }

    private static void skipSpaces(Cursor in) {
        while (in.peek(0) == '\t' || Character.getType(in.peek(0)) == Character.SPACE_SEPARATOR) {
            in.at++;
        }
    }
}
