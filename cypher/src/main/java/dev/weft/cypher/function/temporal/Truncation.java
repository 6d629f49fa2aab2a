package dev.weft.cypher.function.temporal;

import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.value.ValueText;

import org.jspecify.annotations.Nullable;

import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.time.temporal.Temporal;
import java.util.Map;

/// What `date.truncate` and its kin mean.
final class Truncation {
    private Truncation() {}

    /// Goes back to the start of the unit, and then sets the fields in `overrides`.
    static Temporal truncate(TemporalType type, String unit, Temporal input, Map<?, ?> overrides, Instant now) {
        TemporalFields fields = new TemporalFields(overrides);
        fields.checkBelongTo(type);
        try {
            Moment start = start(type, unit, Moment.of(input));
            Moment moment =
                    new Moment(
                            type.hasDate() ? fields.date(start.requireDate()) : null,
                            fields.refinedTime(start.requireTime()),
                            start.zone(),
                            start.offset());
            ZoneId zone = fields.zone();
            return type.of(zone == null ? moment : moment.in(zone, now));
        } catch (DateTimeException e) {
            throw new WeftException(
                    ErrorCode.ARGUMENT, "Cannot truncate " + ValueText.brief(input) + ": " + e.getMessage() + ".");
        }
    }

    private static Moment start(TemporalType type, String unit, Moment input) {
        ChronoUnit timeUnit = timeUnit(unit);
        if (timeUnit != null) {
            if (!type.hasTime()) {
                throw new WeftException(ErrorCode.TYPE, "The unit '" + unit + "' is too small to truncate a DATE to.");
            }
            return new Moment(input.date(), input.requireTime().truncatedTo(timeUnit), input.zone(), input.offset());
        }
        if (type.hasDate()) {
            return new Moment(firstDay(unit, input.requireDate()), LocalTime.MIDNIGHT, input.zone(), null);
        }
        if (!unit.equals("day")) {
            throw new WeftException(
                    ErrorCode.TYPE,
                    "A " + type + " is truncated to a day or a smaller unit, not to " + ValueText.brief(unit) + ".");
        }
        return new Moment(null, input.requireTime().truncatedTo(ChronoUnit.DAYS), input.zone(), input.offset());
    }

    private static @Nullable ChronoUnit timeUnit(String unit) {
        return switch (unit) {
            case "hour" -> ChronoUnit.HOURS;
            case "minute" -> ChronoUnit.MINUTES;
            case "second" -> ChronoUnit.SECONDS;
            case "millisecond" -> ChronoUnit.MILLIS;
            case "microsecond" -> ChronoUnit.MICROS;
            default -> null;
        };
    }

    private static LocalDate firstDay(String unit, LocalDate date) {
        return switch (unit) {
            case "millennium" -> LocalDate.of(date.getYear() / 1000 * 1000, 1, 1);
            case "century" -> LocalDate.of(date.getYear() / 100 * 100, 1, 1);
            case "decade" -> LocalDate.of(date.getYear() / 10 * 10, 1, 1);
            case "year" -> date.withDayOfYear(1);
            case "weekYear" -> date.with(IsoFields.WEEK_OF_WEEK_BASED_YEAR, 1).with(DayOfWeek.MONDAY);
            case "quarter" -> date.with(IsoFields.DAY_OF_QUARTER, 1);
            case "month" -> date.withDayOfMonth(1);
            case "week" -> date.with(DayOfWeek.MONDAY);
            case "day" -> date;
            default ->
                    throw new WeftException(
                            ErrorCode.ARGUMENT,
                            "Unsupported unit "
                                    + ValueText.brief(unit)
                                    + ". Use millennium, century, decade, year, weekYear, quarter, month, week, day, hour, minute, second, millisecond or microsecond.");
        };
    }
}
