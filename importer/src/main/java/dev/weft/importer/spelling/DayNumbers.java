package dev.weft.importer.spelling;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.regex.Pattern;

/// A spreadsheet holds a date as a number of days, with the time as its fraction.
public final class DayNumbers {
    private static final double MILLIS_PER_DAY = 86_400_000;

    /// Excel counts a 29 February 1900, so its days before this one are one later than their numbers say.
    private static final double FIRST_TRUE_DAY = 61;

    /// From 1927 to 2173. No date of ISO 8601 has five digits.
    private static final int DIGITS = 5;

    private static final Pattern SPELLED = Pattern.compile("[1-9]\\d{4}(\\.\\d+)?");

    private DayNumbers() {}

    /// Whether a text could be what a date leaves in a CSV file once its cell has lost its format.
    public static boolean isSpelled(String text) {
        return text.length() >= DIGITS
                && (text.length() == DIGITS || text.charAt(DIGITS) == '.')
                && SPELLED.matcher(text).matches();
    }

    public static long millis(double days) {
        return Math.round(days * MILLIS_PER_DAY);
    }

    /// Workbooks count from 1900, but for those of old Macs.
    public static LocalDateTime moment(double days, boolean from1904) {
        LocalDate zero =
                from1904
                        ? LocalDate.of(1904, 1, 1)
                        : LocalDate.of(1899, 12, days >= 1 && days < FIRST_TRUE_DAY ? 31 : 30);
        return zero.atStartOfDay().plus(millis(days), ChronoUnit.MILLIS);
    }
}
