package dev.weft.cypher.function.temporal;

import static java.util.Objects.requireNonNullElse;

import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;

import org.jspecify.annotations.Nullable;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.Temporal;
import java.time.temporal.TemporalQueries;

/// The parts of an instant, any of which may be missing.
///
/// @param offset settles the hour that a zone repeats when its clocks go back
record Moment(@Nullable LocalDate date, @Nullable LocalTime time, @Nullable ZoneId zone, @Nullable ZoneOffset offset) {

    static Moment of(Temporal value) {
        return new Moment(
                value.query(TemporalQueries.localDate()),
                value.query(TemporalQueries.localTime()),
                value.query(TemporalQueries.zone()),
                value.query(TemporalQueries.offset()));
    }

    LocalDate requireDate() {
        if (date == null) {
            throw new WeftException(ErrorCode.TYPE, "Cannot get the date of the time " + time + ": it has none.");
        }
        return date;
    }

    LocalTime requireTime() {
        if (time == null) {
            throw new WeftException(
                    ErrorCode.TYPE,
                    "Cannot get the time of the date "
                            + date
                            + ": it has none. For midnight, select the date in a map, as in datetime({date: d}).");
        }
        return time;
    }

    /// In UTC if it has no zone.
    ZonedDateTime zoned() {
        return ZonedDateTime.ofLocal(
                requireDate().atTime(requireTime()), requireNonNullElse(zone, ZoneOffset.UTC), offset);
    }

    /// The same reading of the clock in another zone. With no date to go by, a named zone has its offset of `now`.
    Moment in(ZoneId newZone, Instant now) {
        return new Moment(date, time, newZone, date == null ? newZone.getRules().getOffset(now) : null);
    }
}
