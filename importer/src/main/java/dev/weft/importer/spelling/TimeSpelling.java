package dev.weft.importer.spelling;

import org.jspecify.annotations.Nullable;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// A date, a time of day or both, in any usual spelling. Names of months are English.
///
/// @param iso the same in ISO 8601
/// @param shortYear whether the year had two digits
public record TimeSpelling(String iso, boolean hasDate, boolean hasTime, boolean hasZone, boolean shortYear) {
    private static final int LONGEST = 100;
    private static final int FLAGS = Pattern.COMMENTS | Pattern.CASE_INSENSITIVE;
    private static final String YEAR = "(?<year> \\d{4} | \\d\\d )";
    private static final String NAMED_MONTH = "(?<month> [a-z]{3,9} ) \\.?";
    private static final String DAY = "(?<day> \\d\\d? ) (?: st | nd | rd | th | \\. )?";

    // With dots, a lone digit could as well be part of a version number.
    private static final List<Pattern> FIXED_ORDER =
            List.of(
                    date("(?<year> \\d{4} ) ([-/]) (?<month> \\d\\d? ) \\2 (?<day> \\d\\d? )"),
                    date("(?<year> \\d{4} ) \\. (?<month> \\d\\d ) \\. (?<day> \\d\\d )"),
                    date("(?<day> \\d\\d? ) \\. \\s? (?<month> \\d\\d? ) \\. \\s? (?<year> \\d{4} )"),
                    date("(?<day> \\d\\d ) \\. (?<month> \\d\\d ) \\. (?<year> \\d\\d )"),
                    date(DAY + "[-\\s/]" + NAMED_MONTH + ",? [-\\s/]" + YEAR),
                    date(NAMED_MONTH + "\\s" + DAY + ",? \\s" + YEAR));
    private static final Pattern DAY_FIRST = date("(?<day> \\d\\d? ) ([-/]) (?<month> \\d\\d? ) \\2" + YEAR);
    private static final Pattern MONTH_FIRST = date("(?<month> \\d\\d? ) ([-/]) (?<day> \\d\\d? ) \\2" + YEAR);

    private static final Pattern TIME_AT_END =
            Pattern.compile(
                    """
                    (?: ^ | (?<=\\d) (?: T | ,? \\s+ ) )
                    (?<hour> \\d\\d? ) : (?<minute> \\d\\d ) (?: : (?<second> \\d\\d ) (?: [.,] (?<fraction> \\d{1,9} ) )? )?
                    (?: [\\s\\u202F]? (?<half> [AP] ) M )?
                    (?: \\s? (?: (?<utc> Z | UTC | GMT ) | (?<offset> [-+] \\d\\d (?: :? \\d\\d )? ) )
                        (?: \\[ (?<zone> [^\\]]+ ) \\] )? )? \\z
                    """,
                    FLAGS);

    /// Null if the text, padding aside, is no such thing, or names a day that the calendar lacks.
    ///
    /// @param firstYear of the hundred that a year of two digits lies in
    public static @Nullable TimeSpelling read(String text, boolean monthFirst, int firstYear) {
        String bare = Typed.plain(text);
        if (bare.isEmpty() || bare.length() > LONGEST) {
            return null;
        }

        Matcher time = TIME_AT_END.matcher(bare);
        boolean hasTime = time.find();
        String dateText = hasTime ? bare.substring(0, time.start()) : bare;
        Matcher date = matchDate(dateText, monthFirst);
        if (date == null && !dateText.isEmpty()) {
            return null;
        }
        try {
            String zone = hasTime ? zone(time, date != null) : "";
            String day = date == null ? "" : day(date, firstYear) + (hasTime ? "T" : "");
            String clock = hasTime ? clock(time).format(DateTimeFormatter.ISO_LOCAL_TIME) : "";
            boolean shortYear = date != null && date.group("year").length() == 2;
            return new TimeSpelling(day + clock + zone, date != null, hasTime, !zone.isEmpty(), shortYear);
        } catch (DateTimeException _) {
            return null;
        }
    }

    /// Like [#read], for text that is known to mean a time. It may then be one of the [DayNumbers] too.
    public static @Nullable TimeSpelling readKnown(String text, boolean monthFirst, int firstYear) {
        String bare = Typed.plain(text);
        if (DayNumbers.isSpelled(bare)) {
            LocalDateTime moment = DayNumbers.moment(Double.parseDouble(bare), false);
            boolean timed = !moment.toLocalTime().equals(LocalTime.MIDNIGHT);
            String iso = timed ? moment.format(DateTimeFormatter.ISO_LOCAL_DATE_TIME) : moment.toLocalDate().toString();
            return new TimeSpelling(iso, true, timed, false, false);
        }
        return read(bare, monthFirst, firstYear);
    }

    private static Pattern date(String fields) {
        return Pattern.compile("(?: (?: mon | tue | wed | thu | fri | sat | sun ) [a-z]* ,? \\s )?" + fields, FLAGS);
    }

    private static @Nullable Matcher matchDate(String text, boolean monthFirst) {
        Matcher date = (monthFirst ? MONTH_FIRST : DAY_FIRST).matcher(text);
        boolean matches = date.matches();
        for (int i = 0; !matches && i < FIXED_ORDER.size(); i++) {
            matches = date.usePattern(FIXED_ORDER.get(i)).reset().matches();
        }
        return matches ? date : null;
    }

    private static LocalDate day(Matcher date, int firstYear) {
        int year = number(date, "year");
        if (date.group("year").length() == 2) {
            year = firstYear + Math.floorMod(year - firstYear, 100);
        }
        return LocalDate.of(year, month(date.group("month")), number(date, "day"));
    }

    private static Month month(String text) {
        if (Character.isDigit(text.charAt(0))) {
            return Month.of(Integer.parseInt(text));
        }
        for (Month month : Month.values()) {
            if (month.name().regionMatches(true, 0, text, 0, text.length())) {
                return month;
            }
        }
        throw new DateTimeException(text);
    }

    private static LocalTime clock(Matcher time) {
        int hour = number(time, "hour");
        String half = time.group("half");
        if (half != null) {
            if (hour < 1 || hour > 12) {
                throw new DateTimeException(time.group());
            }
            hour = hour % 12 + (half.equalsIgnoreCase("P") ? 12 : 0);
        }
        String nanos = Objects.requireNonNullElse(time.group("fraction"), "") + "000000000";
        return LocalTime.of(hour, number(time, "minute"), number(time, "second"), Integer.parseInt(nanos, 0, 9, 10));
    }

    private static String zone(Matcher time, boolean hasDate) {
        String offset = time.group("utc") != null ? "Z" : time.group("offset");
        String named = time.group("zone");
        if (named != null && !hasDate) {
            throw new DateTimeException(named);
        }
        return offset == null ? "" : ZoneOffset.of(offset) + (named == null ? "" : "[" + ZoneId.of(named) + "]");
    }

    private static int number(Matcher parts, String group) {
        return Integer.parseInt(Objects.requireNonNullElse(parts.group(group), "0"));
    }
}
