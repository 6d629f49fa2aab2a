package dev.weft.importer.spelling;

import org.jspecify.annotations.Nullable;

import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;

/// A date, a time of day or both, in any usual spelling. Names of months are English.
///
/// @param iso the same in ISO 8601
/// @param shortYear whether the year had two digits
public record TimeSpelling(String iso, boolean hasDate, boolean hasTime, boolean hasZone, boolean shortYear) {
    /// Null if the text, padding aside, is no such thing, or names a day that the calendar lacks.
    ///
    /// @param firstYear of the hundred that a year of two digits lies in
    public static @Nullable TimeSpelling read(String text, boolean monthFirst, int firstYear) {
        return new TimeReader(text, monthFirst, firstYear).read();
    }

    /// Like [#read], for text that is known to mean a time. It may then be one of the [DayNumbers] too.
    public static @Nullable TimeSpelling readKnown(String text, boolean monthFirst, int firstYear) {
        String bare = text.trim();
        if (DayNumbers.isSpelled(bare)) {
            LocalDateTime moment = DayNumbers.moment(Double.parseDouble(bare), false);
            boolean timed = !moment.toLocalTime().equals(LocalTime.MIDNIGHT);
            String iso = timed ? moment.format(DateTimeFormatter.ISO_LOCAL_DATE_TIME) : moment.toLocalDate().toString();
            return new TimeSpelling(iso, true, timed, false, false);
        }
        return read(bare, monthFirst, firstYear);
    }
}
