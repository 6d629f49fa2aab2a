package dev.weft.cypher.function.temporal;

import static java.util.Objects.requireNonNull;

import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.value.ValueText;

import org.jspecify.annotations.Nullable;

import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.OffsetTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.IsoFields;
import java.time.temporal.Temporal;
import java.time.temporal.TemporalField;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/// Builds an instant from named fields, on top of any instants that the fields select.
final class TemporalFields {
    private static final int THOUSAND = 1000;
    private static final int MILLION = 1_000_000;
    private static final List<Field> WHOLE_INSTANTS = List.of(Field.DATETIME, Field.EPOCH_SECONDS, Field.EPOCH_MILLIS);

    private final Map<Field, Object> values = new EnumMap<>(Field.class);

    TemporalFields() {}

    /// A null value counts as absent.
    TemporalFields(Map<?, ?> map) {
        for (Map.Entry<?, ?> entry : map.entrySet()) {
            Field field = Field.named((String) entry.getKey());
            if (entry.getValue() != null) {
                put(field, entry.getValue());
            }
        }
    }

    /// What `date({year: 2024, month: 5})` and its kin mean. A map with only a zone reads the clock.
    static Temporal build(TemporalType type, Map<?, ?> map, Instant now) {
        TemporalFields fields = new TemporalFields(map);
        if (map.size() == 1 && fields.values.get(Field.TIMEZONE) instanceof String zone) {
            return type.at(now, zone);
        }
        fields.checkBelongTo(type);
        try {
            return fields.build(type, now);
        } catch (DateTimeException e) {
            throw invalid(e.getMessage() + ", in " + ValueText.brief(map) + ".");
        }
    }

    void put(Field field, Object value) {
        values.put(field, value);
    }

    void checkBelongTo(TemporalType type) {
        for (Field field : values.keySet()) {
            if (!field.belongsTo(type)) {
                throw new WeftException(ErrorCode.TYPE, "A " + type + " has no field '" + field + "'.");
            }
        }
    }

    @Nullable ZoneId zone() {
        return has(Field.TIMEZONE)
                ? Zones.parse(get(Field.TIMEZONE, String.class, "a STRING"), ErrorCode.SYNTAX)
                : null;
    }

    /// Sets the date's fields in `base`, or in the first day of the year if there is none.
    LocalDate date(@Nullable LocalDate base) {
        boolean byWeek = has(Field.WEEK) || has(Field.DAY_OF_WEEK);
        boolean byMonth = has(Field.MONTH) || has(Field.DAY);
        boolean byQuarter = has(Field.QUARTER) || has(Field.DAY_OF_QUARTER);
        if ((byWeek ? 1 : 0) + (byMonth ? 1 : 0) + (byQuarter ? 1 : 0) + (has(Field.ORDINAL_DAY) ? 1 : 0) > 1) {
            throw new WeftException(
                    ErrorCode.TYPE,
                    "A date is given by month, by week, by quarter or by ordinal day, but "
                            + values.keySet()
                            + " mixes them.");
        }
        LocalDate date = base != null ? base : byWeek ? LocalDate.EPOCH.with(DayOfWeek.MONDAY) : LocalDate.EPOCH;
        date = set(date, Field.YEAR, byWeek ? IsoFields.WEEK_BASED_YEAR : ChronoField.YEAR);
        date = set(date, Field.MONTH, ChronoField.MONTH_OF_YEAR);
        date = set(date, Field.DAY, ChronoField.DAY_OF_MONTH);
        date = set(date, Field.WEEK, IsoFields.WEEK_OF_WEEK_BASED_YEAR);
        date = set(date, Field.DAY_OF_WEEK, ChronoField.DAY_OF_WEEK);
        date = set(date, Field.QUARTER, IsoFields.QUARTER_OF_YEAR);
        date = set(date, Field.DAY_OF_QUARTER, IsoFields.DAY_OF_QUARTER);
        return set(date, Field.ORDINAL_DAY, ChronoField.DAY_OF_YEAR);
    }

    /// Sets the time's fields in `base`. A fraction of a second replaces the whole of the base's fraction.
    LocalTime time(LocalTime base) {
        return base.with(ChronoField.HOUR_OF_DAY, integer(Field.HOUR, base.getHour()))
                .with(ChronoField.MINUTE_OF_HOUR, integer(Field.MINUTE, base.getMinute()))
                .with(ChronoField.SECOND_OF_MINUTE, integer(Field.SECOND, base.getSecond()))
                .withNano(hasFraction() ? fraction() : base.getNano());
    }

    /// Like [#time], but keeps the digits of the base's fraction that are above all the given ones.
    LocalTime refinedTime(LocalTime base) {
        if (!hasFraction() || has(Field.MILLISECOND)) {
            return time(base);
        }
        int nanos = base.get(ChronoField.NANO_OF_SECOND);
        int kept = nanos - nanos % (has(Field.MICROSECOND) ? MILLION : THOUSAND);
        return time(base).withNano(kept + fraction());
    }

    private Temporal build(TemporalType type, Instant now) {
        Moment dateSource = source(Field.DATE);
        Moment timeSource = source(Field.TIME);
        checkComplete(type, dateSource != null, timeSource != null);
        LocalDate date = type.hasDate() ? date(dateSource != null ? dateSource.requireDate() : null) : null;
        LocalTime time = time(timeSource != null ? timeSource.requireTime() : LocalTime.MIDNIGHT);
        Moment moment =
                timeSource == null
                        ? new Moment(date, time, null, null)
                        : new Moment(date, time, timeSource.zone(), timeSource.offset());
        ZoneId zone = zone();
        if (zone == null) {
            return type.of(moment);
        }
        if (moment.zone() == null) {
            return type.of(moment.in(zone, now));
        }
        // A time that had a zone stays the same instant in the new one.
        return type.hasDate()
                ? moment.zoned().withZoneSameInstant(zone)
                : ((OffsetTime) type.of(moment)).withOffsetSameInstant(zone.getRules().getOffset(now));
    }

    /// The instant that the date, or the time, is selected from, if any.
    private @Nullable Moment source(Field part) {
        Field field = has(part) ? part : null;
        for (Field whole : WHOLE_INSTANTS) {
            if (has(whole) && field != null) {
                throw invalid("Only one of " + List.of(field, whole) + " may be given.");
            }
            field = has(whole) ? whole : field;
        }
        if (field == null) {
            return null;
        }
        return Moment.of(
                switch (field) {
                    case EPOCH_SECONDS -> Instant.ofEpochSecond(integer(field, 0)).atZone(zoneOrUtc());
                    case EPOCH_MILLIS -> Instant.ofEpochMilli(integer(field, 0)).atZone(zoneOrUtc());
                    default -> get(field, Temporal.class, "a date or a time");
                });
    }

    private ZoneId zoneOrUtc() {
        return Objects.requireNonNullElse(zone(), ZoneOffset.UTC);
    }

    /// Smaller units may be left out, but not larger ones.
    private void checkComplete(TemporalType type, boolean dateSelected, boolean timeSelected) {
        if (type.hasDate() ? !dateSelected && !has(Field.YEAR) : !timeSelected && !has(Field.HOUR)) {
            throw invalid(
                    (type.hasDate() ? Field.YEAR : Field.HOUR)
                            + " must be specified for a "
                            + type
                            + ", and not be null.");
        }
        for (Field field : values.keySet()) {
            Field within = field.within();
            if (within != null && !has(within) && !(field.isOfTime() ? timeSelected : dateSelected)) {
                throw invalid(field + " cannot be specified without " + within + ".");
            }
        }
        boolean hasDay =
                has(Field.DAY) || has(Field.DAY_OF_WEEK) || has(Field.DAY_OF_QUARTER) || has(Field.ORDINAL_DAY);
        if (type.hasDate() && !dateSelected && !hasDay && (timeSelected || has(Field.HOUR))) {
            throw invalid("A time cannot be specified without a day.");
        }
    }

    private boolean hasFraction() {
        return has(Field.MILLISECOND) || has(Field.MICROSECOND) || has(Field.NANOSECOND);
    }

    /// Each unit may run up to the next larger one that is given.
    private int fraction() {
        int microLimit = has(Field.MILLISECOND) ? THOUSAND : MILLION;
        int nanoLimit = has(Field.MICROSECOND) ? THOUSAND : microLimit * THOUSAND;
        return below(Field.MILLISECOND, THOUSAND) * MILLION
                + below(Field.MICROSECOND, microLimit) * THOUSAND
                + below(Field.NANOSECOND, nanoLimit);
    }

    private int below(Field field, int limit) {
        long value = integer(field, 0);
        if (value < 0 || value >= limit) {
            throw invalid(field + " must be from 0 to " + (limit - 1) + " here, but is " + value + ".");
        }
        return (int) value;
    }

    private LocalDate set(LocalDate date, Field field, TemporalField target) {
        return has(field) ? date.with(target, target.range().checkValidValue(integer(field, 0), target)) : date;
    }

    private boolean has(Field field) {
        return values.containsKey(field);
    }

    private long integer(Field field, long otherwise) {
        return has(field) ? get(field, Long.class, "an INTEGER") : otherwise;
    }

    private <T> T get(Field field, Class<T> type, String expected) {
        Object value = requireNonNull(values.get(field));
        if (!type.isInstance(value)) {
            throw invalid(field + " must be " + expected + ", but is " + ValueText.describe(value) + ".");
        }
        return type.cast(value);
    }

    private static WeftException invalid(String problem) {
        return new WeftException(ErrorCode.ARGUMENT, problem);
    }
}
