package dev.weft.importer.spelling;

import org.jspecify.annotations.Nullable;

import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// A number that may have a decimal comma or thousands separators.
///
/// @param plain the number as a program would write it
/// @param whole whether it has neither a fraction nor an exponent
/// @param grouping the thousands separator, or the empty text
public record NumberSpelling(String plain, boolean whole, String grouping) {
    /// Longer than any `double` in full, and short enough for the patterns' recursion.
    private static final int LONGEST = 400;

    private static final Set<String> NAMED = Set.of("NaN", "Infinity", "-Infinity");
    private static final Pattern WITH_POINT = pattern('.', ',');
    private static final Pattern WITH_COMMA = pattern(',', '.');

    /// Null if the text, padding aside, is not a number.
    public static @Nullable NumberSpelling read(String text, boolean decimalComma) {
        String bare = text.trim();
        if (NAMED.contains(bare)) {
            return new NumberSpelling(bare, false, "");
        }
        Matcher parts = (decimalComma ? WITH_COMMA : WITH_POINT).matcher(bare);
        if (bare.length() > LONGEST || !parts.matches()) {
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
        return new NumberSpelling(plain, fraction == null && exponent.isEmpty(), grouping);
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
