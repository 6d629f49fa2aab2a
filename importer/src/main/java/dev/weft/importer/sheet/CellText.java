package dev.weft.importer.sheet;

import dev.weft.importer.sheet.CellFormat.Meaning;
import dev.weft.importer.spelling.DayNumbers;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.List;

/// Spells the numbers and dates of a workbook's cells.
///
/// @param formats by the number of a cell's style
record CellText(List<CellFormat> formats, boolean from1904) {
    /// A spreadsheet shows no more, and what lies beyond is the noise of binary fractions.
    private static final MathContext SHOWN_DIGITS = new MathContext(15, RoundingMode.HALF_UP);

    /// The days of 0001-01-01 and of 10000-01-01.
    private static final double FIRST_DAY = -693_593;

    private static final double END_OF_DAYS = 2_958_466;

    /// Throws [NumberFormatException] if it is none.
    String ofNumber(String stored, int style) {
        CellFormat format = formatOf(style);
        if (format.meaning() == Meaning.NUMBER) {
            return padded(plain(stored), format.zeros());
        }
        double days = Double.parseDouble(stored);

        if (format.meaning() == Meaning.DURATION) {
            return Duration.ofMillis(DayNumbers.millis(days)).toString();
        }
        if (!(days >= FIRST_DAY && days < END_OF_DAYS)) {
            return plain(stored);
        }
        return moment(DayNumbers.moment(days, from1904), format.meaning(), days >= 0 && days < 1);
    }

    /// Of a cell that holds ISO 8601, where a date may have a midnight that it does not show.
    String ofDate(String stored, int style) {
        return formatOf(style).meaning() == Meaning.DATE ? stored.replaceFirst("T00:00(:00(\\.0+)?)?Z?$", "") : stored;
    }

    private CellFormat formatOf(int style) {
        return style >= 0 && style < formats.size() ? formats.get(style) : CellFormat.GENERAL;
    }

    private static String plain(String stored) {
        int points = 0;
        for (int at = stored.startsWith("-") ? 1 : 0; at < stored.length(); at++) {
            char character = stored.charAt(at);
            points += character == '.' ? 1 : character >= '0' && character <= '9' ? 0 : 2;
        }
        // Some programs write long ids with every digit.
        boolean isPlain =
                points == 0 || (points == 1 && stored.length() <= SHOWN_DIGITS.getPrecision() && !stored.endsWith("0"));
        return isPlain
                ? stored
                : new BigDecimal(Double.parseDouble(stored)).round(SHOWN_DIGITS).stripTrailingZeros().toPlainString();
    }

    /// A part that the format hides is left out only if there is nothing in it.
    private static String moment(LocalDateTime moment, Meaning meaning, boolean dayless) {
        if (meaning == Meaning.TIME && dayless) {
            return DateTimeFormatter.ISO_LOCAL_TIME.format(moment);
        }
        boolean date = meaning == Meaning.DATE && moment.toLocalTime().equals(LocalTime.MIDNIGHT);
        return date ? moment.toLocalDate().toString() : DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(moment);
    }

    private static String padded(String number, String zeros) {
        if (zeros.isEmpty() || number.contains(".") || number.startsWith("-")) {
            return number;
        }
        char[] shown = zeros.toCharArray();
        int digits = number.length();
        for (int at = shown.length - 1; at >= 0 && digits > 0; at--) {
            shown[at] = shown[at] == '0' ? number.charAt(--digits) : shown[at];
        }
        return number.substring(0, digits) + new String(shown);
    }
}
