package dev.weft.importer.parse;

import static dev.weft.engine.value.TemporalWords.NANOS_PER_SECOND;
import static dev.weft.engine.value.TemporalWords.SECONDS_PER_DAY;

import dev.weft.engine.bytes.Bytes;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.column.Slice;
import dev.weft.engine.value.TemporalWords;

import org.agrona.collections.IntArrayList;

/// Reads dates as `yyyy-MM-dd`, times as [ClockParser] does, and date-times as a date, perhaps with `T` and a time.
///
/// A date that the calendar lacks is not plain. A zoned value with no offset is in UTC.
public final class IsoDateParser {
    private static final long NOT_PLAIN = Long.MIN_VALUE;
    private static final DigitPattern YEAR_AND_MONTH = DigitPattern.of("0000-00-");

    /// The last eight bytes of a date.
    private static final DigitPattern TO_THE_DAY = DigitPattern.of("00-00-00");

    private static final int DATE_END = "yyyy-MM-dd".length();
    private static final int DAYS_FROM_YEAR_0_TO_1970 = 719_528;

    /// Thirteen entries for a common year, then thirteen for a leap year. `java.time` would branch on the month, which
    /// a column of dates makes unpredictable.
    private static final int[] DAYS_BEFORE_MONTH = {
        0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334, 365,
        0, 31, 60, 91, 121, 152, 182, 213, 244, 274, 305, 335, 366
    };

    private IsoDateParser() {}

    /// `kind` is any kind of date or time.
    public static void parse(Column text, ColumnKind kind, Column parsed, IntArrayList notPlain) {
        parsed.start(kind, text.size());
        switch (kind) {
            case DATE -> parseDates(text, parsed.words());
            case LOCAL_TIME -> parseLocalTimes(text, parsed.words());
            case ZONED_TIME -> parseZonedTimes(text, parsed.words(), parsed.extraWords());
            case LOCAL_DATE_TIME -> parseLocalDateTimes(text, parsed.words(), parsed.extraWords());
            case ZONED_DATE_TIME -> parseZonedDateTimes(text, parsed.words(), parsed.extraWords());
            default -> throw new IllegalArgumentException(kind + " is neither a date nor a time");
        }
        listNotPlain(text, parsed, notPlain);
    }

    private static void parseDates(Column text, long[] days) {
        long[] slices = text.words();
        for (int row = 0; row < text.size(); row++) {
            days[row] = Slice.length(slices[row]) == DATE_END ? day(text.bytes(), Slice.start(slices[row])) : NOT_PLAIN;
        }
    }

    private static void parseLocalTimes(Column text, long[] nanos) {
        long[] slices = text.words();
        for (int row = 0; row < text.size(); row++) {
            long time = ClockParser.parse(text.bytes(), Slice.start(slices[row]), Slice.length(slices[row]));
            nanos[row] = time == ClockParser.INVALID ? NOT_PLAIN : time;
        }
    }

    private static void parseZonedTimes(Column text, long[] words, long[] extraWords) {
        byte[] bytes = text.bytes();
        for (int row = 0; row < text.size(); row++) {
            int start = Slice.start(text.words()[row]);
            int length = Slice.length(text.words()[row]);
            int zone = ClockParser.offsetLength(bytes, start, length);
            int offset = ClockParser.parseOffset(bytes, start + length, zone);
            long time = ClockParser.parse(bytes, start, length - zone);
            boolean plain = time != ClockParser.INVALID && offset != ClockParser.INVALID_OFFSET;
            words[row] = plain ? TemporalWords.inUtc(time, offset) : NOT_PLAIN;
            extraWords[row] = TemporalWords.zoned(0, offset);
        }
    }

    private static void parseLocalDateTimes(Column text, long[] seconds, long[] nanos) {
        long[] slices = text.words();
        for (int row = 0; row < text.size(); row++) {
            int start = Slice.start(slices[row]);
            long time = timeAfterDate(text.bytes(), start, Slice.length(slices[row]));
            seconds[row] = second(text.bytes(), start, time);
            nanos[row] = time % NANOS_PER_SECOND;
        }
    }

    private static void parseZonedDateTimes(Column text, long[] words, long[] extraWords) {
        byte[] bytes = text.bytes();
        for (int row = 0; row < text.size(); row++) {
            int start = Slice.start(text.words()[row]);
            int length = Slice.length(text.words()[row]);
            int zone = ClockParser.offsetLength(bytes, start + DATE_END + 1, length - DATE_END - 1);
            int offset = ClockParser.parseOffset(bytes, start + length, zone);
            long time =
                    zone > 0 && length - zone == DATE_END
                            ? ClockParser.INVALID
                            : timeAfterDate(bytes, start, length - zone);
            long second = second(bytes, start, time);
            words[row] = second != NOT_PLAIN && offset != ClockParser.INVALID_OFFSET ? second - offset : NOT_PLAIN;
            extraWords[row] = TemporalWords.zoned(time % NANOS_PER_SECOND, offset);
        }
    }

    /// The nanoseconds since midnight of a local date-time, or [ClockParser#INVALID].
    private static long timeAfterDate(byte[] bytes, int start, int length) {
        if (length > DATE_END && bytes[start + DATE_END] == 'T') {
            return ClockParser.parse(bytes, start + DATE_END + 1, length - DATE_END - 1);
        }
        return length == DATE_END ? 0 : ClockParser.INVALID;
    }

    /// The whole seconds since 1970 of the date at `start` and its [#timeAfterDate].
    private static long second(byte[] bytes, int start, long time) {
        long day = time == ClockParser.INVALID ? NOT_PLAIN : day(bytes, start);
        return day == NOT_PLAIN ? NOT_PLAIN : day * SECONDS_PER_DAY + time / NANOS_PER_SECOND;
    }

    /// Days since 1970.
    private static long day(byte[] bytes, int start) {
        long front = YEAR_AND_MONTH.digits(Bytes.word(bytes, start));
        long back = TO_THE_DAY.digits(Bytes.word(bytes, start + DATE_END - Long.BYTES));
        int year = DigitPattern.pairAt(front, 0) * 100 + DigitPattern.pairAt(front, 2);
        int month = DigitPattern.pairAt(front, 5);
        int day = DigitPattern.pairAt(back, 6);
        if (!YEAR_AND_MONTH.matches(front) || !TO_THE_DAY.matches(back) || month < 1 || month > 12) {
            return NOT_PLAIN;
        }
        int leapDaysBefore = leapYearsBefore(year);
        int monthStart = month - 1 + (leapYearsBefore(year + 1) - leapDaysBefore) * 13;
        int dayOfYear = DAYS_BEFORE_MONTH[monthStart] + day - 1;
        if (day < 1 || dayOfYear >= DAYS_BEFORE_MONTH[monthStart + 1]) {
            return NOT_PLAIN;
        }
        return 365L * year + leapDaysBefore + dayOfYear - DAYS_FROM_YEAR_0_TO_1970;
    }

    private static int leapYearsBefore(int year) {
        int centuries = (year + 99) / 100;
        return ((year + 3) >> 2) - centuries + ((centuries + 3) >> 2);
    }

    private static void listNotPlain(Column text, Column parsed, IntArrayList notPlain) {
        parsed.setNullsOf(text);
        long[] words = parsed.words();
        for (int row = 0; row < parsed.size(); row++) {
            if (words[row] == NOT_PLAIN) {
                words[row] = 0;
                notPlain.addInt(row);
            }
        }
    }
}
