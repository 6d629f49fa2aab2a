package dev.weft.cypher.function.temporal;

import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.value.CypherDuration;
import dev.weft.engine.value.ValueText;
import dev.weft.engine.value.ValueType;

import org.jspecify.annotations.Nullable;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.IsoFields;
import java.time.temporal.Temporal;
import java.time.temporal.TemporalField;
import java.util.Locale;

/// What `value.key` reads from instants and durations. Keys ignore letter case.
public final class Components {
    static final String EPOCH_MILLIS = "epochmillis";

    private Components() {}

    public static Object of(Temporal value, String key) {
        TemporalField field = fieldOf(key);
        try {
            if (field != null) {
                return value.getLong(field);
            }
            return switch (key.toLowerCase(Locale.ROOT)) {
                case "timezone" -> ZoneId.from(value).getId();
                case "offset" -> ZoneOffset.from(value).getId();
                case "offsetminutes" -> value.getLong(ChronoField.OFFSET_SECONDS) / 60;
                case EPOCH_MILLIS -> Instant.from(value).toEpochMilli();
                default -> throw noSuchField(value, key);
            };
        } catch (DateTimeException _) {
            throw noSuchField(value, key);
        } catch (ArithmeticException _) {
            throw tooLarge(value, key);
        }
    }

    public static long of(CypherDuration value, String key) {
        long months = value.months();
        long seconds = value.seconds();
        try {
            return switch (key.toLowerCase(Locale.ROOT)) {
                case "years" -> months / 12;
                case "quarters" -> months / 3;
                case "months" -> months;
                case "quartersofyear" -> months / 3 % 4;
                case "monthsofyear" -> months % 12;
                case "monthsofquarter" -> months % 3;
                case "weeks" -> value.days() / 7;
                case "days" -> value.days();
                case "daysofweek" -> value.days() % 7;
                case "hours" -> seconds / 3600;
                case "minutes" -> seconds / 60;
                case "seconds" -> seconds;
                case "minutesofhour" -> seconds / 60 % 60;
                case "secondsofminute" -> seconds % 60;
                case "milliseconds" -> inFractions(value, 1000);
                case "microseconds" -> inFractions(value, 1_000_000);
                case "nanoseconds" -> inFractions(value, CypherDuration.NANOS_PER_SECOND);
                case "millisecondsofsecond" -> value.nanos() / 1_000_000;
                case "microsecondsofsecond" -> value.nanos() / 1000;
                case "nanosecondsofsecond" -> value.nanos();
                default -> throw noSuchField(value, key);
            };
        } catch (ArithmeticException _) {
            throw tooLarge(value, key);
        }
    }

    /// The field of an instant that a key reads as it is, if there is one.
    static @Nullable TemporalField fieldOf(String key) {
        return switch (key.toLowerCase(Locale.ROOT)) {
            case "year" -> ChronoField.YEAR;
            case "quarter" -> IsoFields.QUARTER_OF_YEAR;
            case "month" -> ChronoField.MONTH_OF_YEAR;
            case "week" -> IsoFields.WEEK_OF_WEEK_BASED_YEAR;
            case "weekyear" -> IsoFields.WEEK_BASED_YEAR;
            case "day" -> ChronoField.DAY_OF_MONTH;
            case "ordinalday" -> ChronoField.DAY_OF_YEAR;
            case "dayofquarter", "quarterday" -> IsoFields.DAY_OF_QUARTER;
            case "dayofweek", "weekday" -> ChronoField.DAY_OF_WEEK;
            case "hour" -> ChronoField.HOUR_OF_DAY;
            case "minute" -> ChronoField.MINUTE_OF_HOUR;
            case "second" -> ChronoField.SECOND_OF_MINUTE;
            case "millisecond" -> ChronoField.MILLI_OF_SECOND;
            case "microsecond" -> ChronoField.MICRO_OF_SECOND;
            case "nanosecond" -> ChronoField.NANO_OF_SECOND;
            case "offsetseconds" -> ChronoField.OFFSET_SECONDS;
            case "epochseconds" -> ChronoField.INSTANT_SECONDS;
            default -> null;
        };
    }

    private static long inFractions(CypherDuration value, long perSecond) {
        return Math.addExact(
                Math.multiplyExact(value.seconds(), perSecond),
                value.nanos() * perSecond / CypherDuration.NANOS_PER_SECOND);
    }

    private static WeftException noSuchField(Object value, String key) {
        return new WeftException(
                ErrorCode.TYPE, "A " + ValueType.of(value) + " has no field " + ValueText.brief(key) + ".");
    }

    private static WeftException tooLarge(Object value, String key) {
        return new WeftException(
                ErrorCode.ARITHMETIC, "The " + key + " of " + ValueText.brief(value) + " overflow an INTEGER.");
    }
}
