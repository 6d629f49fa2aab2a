package dev.weft.importer.survey;

import dev.weft.importer.spelling.NumberSpelling;
import dev.weft.importer.spelling.TimeSpelling;

import org.jspecify.annotations.Nullable;

import java.math.BigInteger;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/// What one value can be under one convention.
///
/// @param plain its plain spelling, as any of the types
/// @param doubtful whether it is a number that has the form of a phone number, an IP address or a footnote too
/// @param shortYear whether it is a date with a year of two digits
/// @param number null unless it is one
record Reading(
        Set<FieldType> types, String plain, boolean doubtful, boolean shortYear, @Nullable NumberSpelling number) {
    /// A `double` holds every integer of up to this many digits.
    static final int EXACT_DIGITS = 15;

    /// No decimal shorter than this is too large for a `double`.
    static final int LONGEST_DECIMAL = 300;

    /// Any year will do that makes `00` a leap year, which rules no day out.
    private static final int ANY_CENTURY = 2000;

    static final Reading TEXT = new Reading(Set.of(), "", false, false, null);
    private static final Set<FieldType> FLOAT = EnumSet.of(FieldType.FLOAT);
    private static final Set<FieldType> EITHER_NUMBER = EnumSet.of(FieldType.INTEGER, FieldType.FLOAT);

    /// With its plus, as in `+4915112`.
    private static final int SHORTEST_PHONE = 8;

    /// As in `612 345 678`. Only a sign makes a shorter number doubtful.
    private static final int SHORTEST_DOUBTFUL = 11;

    private static final Pattern DOUBTFUL =
            Pattern.compile("\\(\\d+\\)|\\d+-|\\d{3} \\d{3} \\d{3}|(?:(?:1?\\d\\d|2[0-4]\\d|25[0-5])(?:\\.|\\z)){4}");
    private static final Pattern ISO =
            Pattern.compile("(\\d{4}-\\d\\d-\\d\\dT)?\\d\\d:\\d\\d(:\\d\\d(\\.\\d+)?)?(Z|[-+]\\d\\d:\\d\\d)?");
    private static final Map<String, String> TRUTHS =
            Map.of(
                    "1", "true", "t", "true", "y", "true", "yes", "true", "0", "false", "f", "false", "n", "false",
                    "no", "false");

    /// If the user has `declared` the column's type, `007` is a number, `yes` a boolean and `43831` a date.
    ///
    /// @param open the types that are still worth trying
    static Reading of(String text, Convention convention, @Nullable FieldType declared, Set<FieldType> open) {
        String bare = text.trim();
        if (bare.equalsIgnoreCase("true") || bare.equalsIgnoreCase("false")) {
            return new Reading(Set.of(FieldType.BOOLEAN), bare, false, false, null);
        }
        if (declared == FieldType.BOOLEAN) {
            String truth = TRUTHS.get(bare.toLowerCase(Locale.ROOT));
            return truth == null ? TEXT : new Reading(Set.of(FieldType.BOOLEAN), truth, false, false, null);
        }
        boolean meansTime = declared != null && declared.isTime();
        boolean mayBeNumber = !meansTime && (open.contains(FieldType.INTEGER) || open.contains(FieldType.FLOAT));
        NumberSpelling number = !mayBeNumber ? null : NumberSpelling.read(bare, convention == Convention.CONTINENTAL);
        if (number != null) {
            boolean doubtful =
                    declared == null
                            && (number.adorned() || bare.length() >= SHORTEST_DOUBTFUL)
                            && DOUBTFUL.matcher(bare).matches();
            return new Reading(typesOf(number, declared != null), number.plain(), doubtful, false, number);
        }
        boolean monthFirst = convention == Convention.AMERICAN;
        TimeSpelling time =
                meansTime
                        ? TimeSpelling.readKnown(bare, monthFirst, ANY_CENTURY)
                        : TimeSpelling.read(bare, monthFirst, ANY_CENTURY);
        if (time == null) {
            return TEXT;
        }
        boolean isIso = (!time.hasDate() || bare.indexOf('T') > 0) && ISO.matcher(bare).matches();
        return new Reading(typesOf(time), isIso ? bare : time.iso(), false, time.shortYear(), null);
    }

    private static Set<FieldType> typesOf(NumberSpelling number, boolean declared) {
        String plain = number.plain();
        if (!declared && isCode(plain)) {
            return Set.of();
        }
        if (!number.whole()) {
            boolean mayOverflow = plain.length() >= LONGEST_DECIMAL || plain.indexOf('e') > 0 || plain.indexOf('E') > 0;
            return mayOverflow && Double.isInfinite(Double.parseDouble(plain)) ? Set.of() : FLOAT;
        }
        if (plain.length() <= EXACT_DIGITS) {
            return EITHER_NUMBER;
        }
        Set<FieldType> types = EnumSet.noneOf(FieldType.class);
        var integer = new BigInteger(plain);
        if (integer.bitLength() < Long.SIZE) {
            types.add(FieldType.INTEGER);
        }
        if (declared || integer.abs().toString().length() <= EXACT_DIGITS) {
            types.add(FieldType.FLOAT);
        }
        return types;
    }

    /// Whether it starts with a zero that a number would lose, or is a phone number with its plus.
    private static boolean isCode(String plain) {
        int first = plain.startsWith("-") || plain.startsWith("+") ? 1 : 0;
        return (plain.startsWith("0", first)
                        && plain.length() > first + 1
                        && Character.isDigit(plain.charAt(first + 1)))
                || (plain.startsWith("+")
                        && plain.length() >= SHORTEST_PHONE
                        && plain.chars().skip(1).allMatch(Character::isDigit));
    }

    private static Set<FieldType> typesOf(TimeSpelling time) {
        if (!time.hasDate()) {
            return EnumSet.of(time.hasZone() ? FieldType.TIME : FieldType.LOCALTIME);
        }
        if (!time.hasTime()) {
            return EnumSet.of(FieldType.DATE, FieldType.LOCALDATETIME);
        }
        return EnumSet.of(time.hasZone() ? FieldType.DATETIME : FieldType.LOCALDATETIME);
    }
}
