package dev.weft.engine.value;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.Temporal;

/// Dates and times as two numbers, by which those of one type sort: first by the word, then by the extra word.
///
/// | type | word | extra word |
/// |---|---|---|
/// | date | days since 1970 | 0 |
/// | local time | nanoseconds since midnight | 0 |
/// | zoned time | nanoseconds since midnight in UTC | [#zoned] of 0 and the offset |
/// | local date-time | seconds since 1970 | nanoseconds |
/// | zoned date-time | seconds since 1970 in UTC | [#zoned] of the nanoseconds and the offset |
///
/// They lose nothing but the name of a zone such as `Europe/Paris`.
public final class TemporalWords {
    public static final long NANOS_PER_SECOND = 1_000_000_000;
    public static final int SECONDS_PER_DAY = 86_400;

    private TemporalWords() {}

    public static long word(Temporal value) {
        return switch (value) {
            case LocalDate date -> date.toEpochDay();
            case LocalTime time -> time.toNanoOfDay();
            case OffsetTime time -> inUtc(time.toLocalTime().toNanoOfDay(), time.getOffset().getTotalSeconds());
            case LocalDateTime time -> time.toEpochSecond(ZoneOffset.UTC);
            default -> ((ZonedDateTime) value).toEpochSecond();
        };
    }

    public static long extraWord(Temporal value) {
        return switch (value) {
            case OffsetTime time -> zoned(0, time.getOffset().getTotalSeconds());
            case LocalDateTime time -> time.getNano();
            case ZonedDateTime time -> zoned(time.getNano(), time.getOffset().getTotalSeconds());
            default -> 0;
        };
    }

    /// The extra word of a value that is `offset` seconds ahead of UTC.
    public static long zoned(long nanos, int offset) {
        return (nanos << Integer.SIZE) + offset;
    }

    public static int offset(long zoned) {
        return (int) zoned;
    }

    public static int nanos(long zoned) {
        return (int) ((zoned - offset(zoned)) >> Integer.SIZE);
    }

    /// The word of a zoned time.
    public static long inUtc(long nanoOfDay, int offset) {
        return nanoOfDay - offset * NANOS_PER_SECOND;
    }

    /// What the clock of a zoned time shows.
    public static long nanoOfDay(long word, long zoned) {
        return word + offset(zoned) * NANOS_PER_SECOND;
    }

    public static OffsetTime zonedTime(long word, long zoned) {
        return OffsetTime.of(LocalTime.ofNanoOfDay(nanoOfDay(word, zoned)), ZoneOffset.ofTotalSeconds(offset(zoned)));
    }

    public static ZonedDateTime zonedDateTime(long word, long zoned) {
        ZoneOffset offset = ZoneOffset.ofTotalSeconds(offset(zoned));
        return ZonedDateTime.of(LocalDateTime.ofEpochSecond(word, nanos(zoned), offset), offset);
    }
}
