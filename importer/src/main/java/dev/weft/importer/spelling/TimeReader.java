package dev.weft.importer.spelling;

import org.jspecify.annotations.Nullable;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.Month;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;

/// Reads one [TimeSpelling] from left to right, and writes it in ISO 8601 as it goes.
final class TimeReader {
    private static final int LONGEST = 100;
    private static final int NANO_DIGITS = 9;
    private static final String SPACES = " \t\n\r";
    private static final String AROUND_NAMES = "-/" + SPACES;
    private static final List<String> WEEKDAYS = List.of("mon", "tue", "wed", "thu", "fri", "sat", "sun");
    private static final List<String> ORDINALS = List.of("st", "nd", "rd", "th");

    private final Cursor in;
    private final boolean monthFirst;
    private final int firstYear;
    private final StringBuilder iso = new StringBuilder(32);
    private boolean shortYear;

    TimeReader(String text, boolean monthFirst, int firstYear) {
        this.in = new Cursor(text);
        this.monthFirst = monthFirst;
        this.firstYear = firstYear;
    }

    @Nullable TimeSpelling read() {
        try {
            require(in.length() <= LONGEST);
            boolean hasDate = in.peek(in.digits()) != ':';
            if (hasDate) {
                iso.append(date());
                if (in.atEnd()) {
                    return new TimeSpelling(iso.toString(), true, false, false, shortYear);
                }
                skipToTime();
            }
            time();
            boolean hasZone = !in.atEnd();
            if (hasZone) {
                zone(hasDate);
            }
            return in.atEnd() ? new TimeSpelling(iso.toString(), hasDate, true, hasZone, shortYear) : null;
        } catch (DateTimeException _) {
            return null;
        }
    }

    private LocalDate date() {
        if (in.letters() > 0 && WEEKDAYS.stream().anyMatch(in::takeWord)) {
            in.at += in.letters();
            skipCommaAnd(SPACES);
        }
        if (in.letters() > 0) {
            Month month = namedMonth();
            expect(SPACES);
            int day = number(1, 2);
            skipOrdinal();
            skipCommaAnd(SPACES);
            return LocalDate.of(year(), month, day);
        }
        return in.digits() == 4 ? yearFirst() : yearLast();
    }

    /// With dots, a lone digit could as well be part of a version number.
    private LocalDate yearFirst() {
        int year = in.number(4);
        char mark = expect("-/.");
        int fewest = mark == '.' ? 2 : 1;
        int month = number(fewest, 2);
        require(in.take(mark));
        return LocalDate.of(year, month, number(fewest, 2));
    }

    private LocalDate yearLast() {
        boolean twoDigits = in.digits() == 2;
        int first = number(1, 2);
        int afterFirst = in.at;
        skipOrdinal();
        if (in.takeAny(AROUND_NAMES) != Cursor.NONE && in.letters() > 0) {
            Month month = namedMonth();
            skipCommaAnd(AROUND_NAMES);
            return LocalDate.of(year(), month, first);
        }
        in.at = afterFirst;
        char mark = expect("-/.");
        if (mark == '.') {
            return afterDot(first, twoDigits);
        }
        int second = number(1, 2);
        require(in.take(mark));
        return LocalDate.of(year(), monthFirst ? first : second, monthFirst ? second : first);
    }

    /// Whoever writes dots puts the day first. Only the form `31.12.99` may have a short year.
    private LocalDate afterDot(int day, boolean twoDigits) {
        boolean strict = twoDigits && in.digits() == 2 && Cursor.isDigit(in.peek("12.".length()));
        in.takeAny(SPACES);
        int month = number(1, 2);
        expect(".");
        in.takeAny(SPACES);
        int year = year();
        require(strict || !shortYear);
        return LocalDate.of(year, month, day);
    }

    private int year() {
        shortYear = in.digits() == 2;
        return shortYear ? firstYear + Math.floorMod(in.number(2) - firstYear, 100) : number(4, 4);
    }

    private Month namedMonth() {
        String name = in.text(in.letters());
        in.take('.');
        for (Month month : Month.values()) {
            if (name.length() >= 3 && month.name().regionMatches(true, 0, name, 0, name.length())) {
                return month;
            }
        }
        throw new DateTimeException(name);
    }

    private void skipOrdinal() {
        require(in.take('.') || in.letters() == 0 || ORDINALS.stream().anyMatch(in::takeWord));
    }

    private void skipToTime() {
        if (!in.takeWord("t")) {
            skipCommaAnd(SPACES);
            while (SPACES.indexOf(in.peek(0)) >= 0) {
                in.at++;
            }
        }
        iso.append('T');
    }

    private void time() {
        int hour = number(1, 2);
        expect(":");
        int minute = number(2, 2);
        boolean hasSeconds = in.take(':');
        int second = hasSeconds ? number(2, 2) : 0;
        String fraction = hasSeconds && in.takeAny(".,") != Cursor.NONE ? fraction() : "";
        LocalTime time = LocalTime.of(onFullClock(hour), minute, second);
        appendPair(time.getHour()).append(':');
        appendPair(minute).append(':');
        appendPair(second).append(fraction.isEmpty() ? "" : ".").append(fraction);
    }

    /// Without the zeros at its end.
    private String fraction() {
        int digits = in.digits();
        require(digits > 0 && digits <= NANO_DIGITS);
        int kept = digits;
        while (kept > 0 && in.peek(kept - 1) == '0') {
            kept--;
        }
        return in.text(digits).substring(0, kept);
    }

    /// Takes an AM or a PM, if one follows.
    private int onFullClock(int hour) {
        int start = in.at;
        in.takeAny(SPACES + "\u202F");
        boolean afternoon = in.takeWord("pm");
        if (!afternoon && !in.takeWord("am")) {
            in.at = start;
            return hour;
        }
        require(hour >= 1 && hour <= 12);
        return hour % 12 + (afternoon ? 12 : 0);
    }

    private void zone(boolean hasDate) {
        in.takeAny(SPACES);
        if (in.takeWord("z") || in.takeWord("utc") || in.takeWord("gmt")) {
            iso.append('Z');
        } else {
            int sign = expect("+-") == '-' ? -1 : 1;
            int digits = in.digits();
            require(digits == 2 || digits == 4);
            int hours = in.number(2);
            int minutes = digits == 4 || in.take(':') ? number(2, 2) : 0;
            iso.append(ZoneOffset.ofHoursMinutes(sign * hours, sign * minutes));
        }
        if (hasDate && in.take('[')) {
            iso.append('[').append(ZoneId.of(in.text(Math.max(0, in.length() - in.at - 1)))).append(expect("]"));
        }
    }

    private StringBuilder appendPair(int value) {
        return iso.append(value / 10).append(value % 10);
    }

    private int number(int fewestDigits, int mostDigits) {
        int digits = in.digits();
        require(digits >= fewestDigits && digits <= mostDigits);
        return in.number(digits);
    }

    private void skipCommaAnd(String choices) {
        in.take(',');
        expect(choices);
    }

    private char expect(String choices) {
        char found = in.takeAny(choices);
        require(found != Cursor.NONE);
        return found;
    }

    /// A column meets this about once, as it is then text.
    private static void require(boolean holds) {
        if (!holds) {
            throw new DateTimeException("no date or time");
        }
    }
}
