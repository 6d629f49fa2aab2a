package dev.weft.cypher.function.temporal;

import static dev.weft.engine.value.TemporalWords.NANOS_PER_SECOND;
import static dev.weft.engine.value.TemporalWords.SECONDS_PER_DAY;

import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.value.TemporalWords;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalField;

/// Takes columns of dates and times apart, and makes them from numbers, without boxing. Each method fills `out`, or
/// returns false to leave the rows to the boxed rule.
public final class TemporalColumns {
    private static final int MILLIS_PER_SECOND = 1000;
    private static final long NANOS_PER_MILLI = NANOS_PER_SECOND / MILLIS_PER_SECOND;

    /// Far inside what a date-time can hold, and what a count of milliseconds can.
    private static final long MOST_EPOCH_SECONDS = 1L << 52;

    private static final int DAYS_FROM_MARCH_0_TO_1970 = 719_468;
    private static final int DAYS_IN_400_YEARS = 146_097;
    private static final int DAYS_IN_4_YEARS = 1461;
    private static final int DAYS_IN_5_MONTHS = 153;

    private TemporalColumns() {}

    /// `value.key`.
    public static boolean tryRead(Column values, String key, int rows, Column out) {
        TemporalField field = Components.fieldOf(key);
        if (field == null) {
            return key.equalsIgnoreCase(Components.EPOCH_MILLIS) && tryReadEpochMillis(values, rows, out);
        } else if (field.isDateBased() && hasDate(values)) {
            long[] results = out.start(ColumnKind.INTEGER, rows);
            for (int row = 0; row < rows; row++) {
                results[row] = ofDay(day(values, row), field);
            }
        } else if (field.isTimeBased() && hasTime(values)) {
            long unit = field.getBaseUnit().getDuration().toNanos();
            long units = field.range().getMaximum() + 1;
            long[] results = out.start(ColumnKind.INTEGER, rows);
            for (int row = 0; row < rows; row++) {
                results[row] = nanoOfDay(values, row) / unit % units;
            }
        } else if (field == ChronoField.INSTANT_SECONDS && values.kind() == ColumnKind.ZONED_DATE_TIME) {
            System.arraycopy(values.words(), 0, out.start(ColumnKind.INTEGER, rows), 0, rows);
        } else {
            return false;
        }
        out.setNullsOf(values);
        return true;
    }

    /// `date(value)`.
    public static boolean tryTakeDates(Column values, int rows, Column out) {
        if (!hasDate(values)) {
            return false;
        }
        long[] days = out.start(ColumnKind.DATE, rows);
        for (int row = 0; row < rows; row++) {
            days[row] = day(values, row);
        }
        out.setNullsOf(values);
        return true;
    }

    /// Date-times in UTC, from counts since 1970 of which none is null.
    public static boolean tryFromEpoch(Column counts, boolean inMillis, int rows, Column out) {
        if (counts.kind() != ColumnKind.INTEGER || counts.hasNulls()) {
            return false;
        }
        long[] seconds = out.start(ColumnKind.ZONED_DATE_TIME, rows);
        for (int row = 0; row < rows; row++) {
            long count = counts.words()[row];
            seconds[row] = inMillis ? Math.floorDiv(count, MILLIS_PER_SECOND) : count;
            out.extraWords()[row] =
                    TemporalWords.zoned(inMillis ? Math.floorMod(count, MILLIS_PER_SECOND) * NANOS_PER_MILLI : 0, 0);
        }
        return areModerate(seconds, rows);
    }

    private static boolean tryReadEpochMillis(Column values, int rows, Column out) {
        if (values.kind() != ColumnKind.ZONED_DATE_TIME || !areModerate(values.words(), rows)) {
            return false;
        }
        long[] millis = out.start(ColumnKind.INTEGER, rows);
        for (int row = 0; row < rows; row++) {
            millis[row] =
                    values.words()[row] * MILLIS_PER_SECOND
                            + TemporalWords.nanos(values.extraWords()[row]) / NANOS_PER_MILLI;
        }
        out.setNullsOf(values);
        return true;
    }

    private static boolean areModerate(long[] seconds, int rows) {
        long magnitudes = 0;
        for (int row = 0; row < rows; row++) {
            magnitudes |= seconds[row] ^ seconds[row] >> 63;
        }
        return magnitudes < MOST_EPOCH_SECONDS;
    }

    /// The usual fields need no `LocalDate`. Their years begin in March, which puts the leap day last.
    private static long ofDay(long day, TemporalField field) {
        if (field == ChronoField.DAY_OF_WEEK) {
            return Math.floorMod(day + DayOfWeek.WEDNESDAY.getValue(), 7) + 1L;
        } else if (field != ChronoField.YEAR
                && field != ChronoField.MONTH_OF_YEAR
                && field != ChronoField.DAY_OF_MONTH) {
            return LocalDate.ofEpochDay(day).getLong(field);
        }
        long quarterDays = 4 * (day + DAYS_FROM_MARCH_0_TO_1970) + 3;
        int ofCentury = Math.floorMod(quarterDays, DAYS_IN_400_YEARS) | 3;
        int dayOfYear = ofCentury % DAYS_IN_4_YEARS / 4;
        int month = (5 * dayOfYear + 2) / DAYS_IN_5_MONTHS;
        if (field == ChronoField.YEAR) {
            return 100 * Math.floorDiv(quarterDays, DAYS_IN_400_YEARS) + ofCentury / DAYS_IN_4_YEARS + month / 10;
        }
        return field == ChronoField.MONTH_OF_YEAR
                ? (month + 2) % 12 + 1
                : dayOfYear - (DAYS_IN_5_MONTHS * month + 2) / 5 + 1;
    }

    private static boolean hasDate(Column values) {
        return values.kind() == ColumnKind.DATE || isDateTime(values);
    }

    private static boolean hasTime(Column values) {
        return values.kind() == ColumnKind.LOCAL_TIME || values.kind() == ColumnKind.ZONED_TIME || isDateTime(values);
    }

    private static boolean isDateTime(Column values) {
        return values.kind() == ColumnKind.LOCAL_DATE_TIME || values.kind() == ColumnKind.ZONED_DATE_TIME;
    }

    private static long day(Column values, int row) {
        return values.kind() == ColumnKind.DATE
                ? values.words()[row]
                : Math.floorDiv(localSecond(values, row), SECONDS_PER_DAY);
    }

    private static long nanoOfDay(Column values, int row) {
        long word = values.words()[row];
        if (!isDateTime(values)) {
            return values.kind() == ColumnKind.LOCAL_TIME
                    ? word
                    : TemporalWords.nanoOfDay(word, values.extraWords()[row]);
        }
        long extra = values.extraWords()[row];
        long nanos = values.kind() == ColumnKind.LOCAL_DATE_TIME ? extra : TemporalWords.nanos(extra);
        return Math.floorMod(localSecond(values, row), SECONDS_PER_DAY) * NANOS_PER_SECOND + nanos;
    }

    /// Of a date-time, as its own clock shows it.
    private static long localSecond(Column values, int row) {
        long second = values.words()[row];
        return values.kind() == ColumnKind.LOCAL_DATE_TIME
                ? second
                : second + TemporalWords.offset(values.extraWords()[row]);
    }
}
