package dev.weft.importer.spelling;

import org.jspecify.annotations.Nullable;

import java.math.BigDecimal;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// A number that may have a decimal comma, thousands separators, a currency or percent sign, or an accountant's minus.
///
/// @param plain the number as a program would write it, so `0.125` for `12.5%`
/// @param whole whether it has neither a fraction nor an exponent
/// @param unit its currency, [#PERCENT], or the empty text
/// @param adorned whether it has a unit, or is negative as `(5)` and `5-` are
public record NumberSpelling(String plain, boolean whole, String unit, boolean adorned) {
    public static final String PERCENT = "%";

    /// Most codes of currencies are words too, as in `TOP 10`, so only a few count.
    private static final String UNIT = "%|[A-Z]{0,2}\\p{Sc}|EUR|USD|GBP|CHF|JPY|kr|zł|Kč";

    private static final Pattern ADORNED =
            Pattern.compile(
                    """
                    (?<first> [-+\\u2212(] )? \\h*+ (?<before> %1$s )? \\h*+ (?<second> [-\\u2212(] )? \\h*+
                    (?<number> [.,]? \\d (?: [\\d.,'\\u2019\\h]* \\d )? )?
                    \\h*+ (?<third> [-)] )? \\h*+ (?<after> %1$s )? \\h*+ (?<fourth> [-)] )?
                    """
                            .formatted(UNIT),
                    Pattern.COMMENTS);

    /// Longer than any `double` in full, and short enough for the patterns' recursion.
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
    private static final Pattern WITH_POINT = pattern('.', ',');
    private static final Pattern WITH_COMMA = pattern(',', '.');

    /// Null if the text, padding aside, is not a number.
    public static @Nullable NumberSpelling read(String text, boolean decimalComma) {
        String bare = Typed.plain(text);
        if (bare.length() > LONGEST) {
            return null;
        }
        String named = NAMED.get(bare);
        if (named != null) {
            return new NumberSpelling(named, false, "", false);
        }
        NumberSpelling number = readBare(bare, decimalComma);
        return number != null ? number : readAdorned(bare, decimalComma);
    }

    private static @Nullable NumberSpelling readBare(String bare, boolean decimalComma) {
        Matcher parts = (decimalComma ? WITH_COMMA : WITH_POINT).matcher(bare);
        if (!parts.matches()) {
            return null;
        }
        String grouping = Objects.requireNonNullElse(parts.group("group"), "");
        String fraction = parts.group("fraction");
        String exponent = Objects.requireNonNullElse(parts.group("exponent"), "");
        String plain =
                parts.group("sign").replace('\u2212', '-')
                        + parts.group("digits").replace(grouping, "")
                        + (fraction == null ? "" : "." + fraction)
                        + exponent;
        return new NumberSpelling(plain, fraction == null && exponent.isEmpty(), "", false);
    }

    private static @Nullable NumberSpelling readAdorned(String text, boolean decimalComma) {
        Matcher parts = ADORNED.matcher(text);
        if (!parts.matches() || (parts.group("before") != null && parts.group("after") != null)) {
            return null;
        }
        String unit = joined(parts, "before", "after");
        String sign = joined(parts, "first", "second", "third", "fourth").replace('\u2212', '-');
        if (parts.group("number") == null) {
            // An accounting format shows a dash for nothing.
            return sign.equals("-") && !unit.isEmpty() ? new NumberSpelling("0", true, unit, true) : null;
        }
        NumberSpelling bare = readBare(parts.group("number"), decimalComma);
        boolean negative = sign.equals("-") || sign.equals("()");
        if (bare == null
                || !(negative || sign.isEmpty() || sign.equals("+"))
                || (unit.isEmpty() && !sign.equals("()") && !text.endsWith("-"))) {
            return null;
        }
        boolean percent = unit.equals(PERCENT);
        String size = percent ? new BigDecimal(bare.plain).movePointLeft(2).toPlainString() : bare.plain;
        return new NumberSpelling((negative ? "-" : "") + size, bare.whole && !percent, unit, true);
    }

    private static String joined(Matcher parts, String... groups) {
        var text = new StringBuilder();
        for (String group : groups) {
            text.append(Objects.requireNonNullElse(parts.group(group), ""));
        }
        return text.toString();
    }

    /// Groups have three digits, or two before the last as in India.
    private static Pattern pattern(char decimalMark, char otherMark) {
        return Pattern.compile(
                """
                (?<sign> [-+\\u2212]? ) (?= [%1$s]? \\d )
                (?<digits> \\d* | [1-9]\\d{0,2} (?<group> [%2$s'\\u2019\\x20\\u00A0\\u202F] )
                                  (?: (?: \\d{3} \\k<group> )* | (?<! \\d{3}. ) (?<= , ) (?: \\d{2} , )+ ) \\d{3} )
                (?: [%1$s] (?<fraction> \\d+ ) )? (?<exponent> [eE] [-+]? \\d+ )?
                """
                        .formatted(decimalMark, otherMark),
                Pattern.COMMENTS);
    }
}
