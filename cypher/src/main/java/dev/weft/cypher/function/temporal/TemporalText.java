package dev.weft.cypher.function.temporal;

import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.value.ValueText;
import dev.weft.importer.spelling.TimeSpelling;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.IsoFields;
import java.time.temporal.Temporal;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// Reads every ISO 8601 spelling of an instant that Cypher knows, with separators or without.
final class TemporalText {
    // A group that holds a number is named after its field. A lone digit is allowed only between separators.
    private static final String DATE =
            """
            (?<year> \\d{4} | [+-]\\d{1,9}+ )
            (?: (?<dash> -? )
                (?: (?<month> \\d\\d | (?<=-)\\d(?=-) ) (?: \\k<dash> (?<day> \\d\\d | (?<=-)\\d ) )?
                  | W (?<week> \\d\\d? ) (?: \\k<dash> (?<dayOfWeek> \\d ) )?
                  | Q (?<quarter> \\d ) (?: \\k<dash> (?<dayOfQuarter> \\d\\d? ) )?
                  | (?<ordinalDay> \\d{3} ) ) )?
            """;
    private static final String TIME =
            """
            (?<hour> \\d\\d?+ )
            (?: (?<colon> :? ) (?<minute> \\d\\d | (?<=:)\\d )
                (?: \\k<colon> (?<second> \\d\\d | (?<=:)\\d ) (?: [.,] (?<fraction> \\d{1,9} ) )? )? )?
            (?<offset> Z | [+-]\\d\\d (?: \\d\\d | (?: :\\d\\d ){0,2} ) )?
            (?: \\[ (?<zone> [^\\]]+ ) \\] )?
            """;
    private static final int FLAGS = Pattern.COMMENTS | Pattern.CASE_INSENSITIVE;
    private static final Pattern WITH_DATE = Pattern.compile(DATE + "(?: T" + TIME + ")?", FLAGS);
    private static final Pattern TIME_ONLY = Pattern.compile("T?" + TIME, FLAGS);

    private TemporalText() {}

    static Temporal parse(TemporalType type, String text) {
        Matcher parts = (type.hasDate() ? WITH_DATE : TIME_ONLY).matcher(text);
        if (!parts.matches()
                || (!type.hasTime() && parts.group("hour") != null)
                || (!type.hasZone() && (parts.group("offset") != null || parts.group("zone") != null))) {
            boolean usual = TimeSpelling.readKnown(text, false, 0) != null || TimeSpelling.read(text, true, 0) != null;
            String other = usual ? ", or respell it with weft.isoTime(text, 'dmy') or weft.isoTime(text, 'mdy')" : "";
            throw invalid(ErrorCode.SYNTAX, type, text, "Write it like '" + example(type) + "'" + other);
        }
        try {
            return read(type, parts);
        } catch (DateTimeException e) {
            throw invalid(ErrorCode.SYNTAX, type, text, String.valueOf(e.getMessage()));
        }
    }

    private static Temporal read(TemporalType type, Matcher parts) {
        TemporalFields fields = fields(parts);
        LocalDate date = type.hasDate() ? fields.date(null) : null;
        if (date != null
                && (overflowed(parts, "week", date.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR))
                        || overflowed(parts, "quarter", date.get(IsoFields.QUARTER_OF_YEAR)))) {
            throw invalid(ErrorCode.ARGUMENT, type, parts.group(), "That year has no such day");
        }
        String offsetText = parts.group("offset");
        String zoneText = parts.group("zone");
        if (zoneText != null && date == null) {
            throw invalid(ErrorCode.ARGUMENT, type, parts.group(), "A named zone needs a date; use an offset");
        }
        ZoneOffset offset = offsetText == null ? null : (ZoneOffset) Zones.parse(offsetText, ErrorCode.ARGUMENT);
        ZoneId zone = zoneText == null ? offset : Zones.parse(zoneText, ErrorCode.SYNTAX);
        Temporal value = type.of(new Moment(date, fields.time(LocalTime.MIDNIGHT), zone, offset));
        if (offset != null && value instanceof ZonedDateTime zoned && !zoned.getOffset().equals(offset)) {
            throw invalid(
                    ErrorCode.ARGUMENT, type, parts.group(), "The zone's offset at that time is " + zoned.getOffset());
        }
        return value;
    }

    private static TemporalFields fields(Matcher parts) {
        TemporalFields fields = new TemporalFields();
        for (Field field : Field.values()) {
            Integer group = parts.namedGroups().get(field.toString());
            String digits = group == null ? null : parts.group(group);
            if (digits != null) {
                fields.put(field, Long.valueOf(digits));
            }
        }
        String fraction = parts.group("fraction");
        if (fraction != null) {
            fields.put(Field.NANOSECOND, Long.valueOf(fraction + "0".repeat(9 - fraction.length())));
        }
        return fields;
    }

    /// Fields roll week 53, or day 92 of a quarter, over into the next period. Text must name a day that exists.
    private static boolean overflowed(Matcher parts, String group, int actual) {
        return parts.group(group) != null && Integer.parseInt(parts.group(group)) != actual;
    }

    private static String example(TemporalType type) {
        return switch (type) {
            case DATE -> "2024-12-31";
            case LOCAL_TIME -> "23:59:30";
            case ZONED_TIME -> "23:59:30+01:00";
            case LOCAL_DATE_TIME -> "2024-12-31T23:59:30";
            case ZONED_DATE_TIME -> "2024-12-31T23:59:30+01:00";
        };
    }

    private static WeftException invalid(ErrorCode code, TemporalType type, String text, String advice) {
        return new WeftException(
                code, "Text cannot be parsed to a " + type + ": " + ValueText.brief(text) + ". " + advice + ".");
    }
}
