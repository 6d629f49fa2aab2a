package dev.weft.importer.sheet;

import org.dhatim.fastexcel.reader.Cell;
import org.jspecify.annotations.Nullable;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// Spells a cell's value. Its format counts only where it says what the number is: a date, a time, or a code with
/// zeros.
final class CellText {
    /// A spreadsheet shows no more, and what lies beyond is the noise of binary fractions.
    private static final MathContext SHOWN_DIGITS = new MathContext(15, RoundingMode.HALF_UP);

    private static final double MILLIS_PER_DAY = 86_400_000;

    /// The day after 9999-12-31.
    private static final double DAYS = 2_958_466;

    /// How XLSX writes a character that XML can't hold.
    private static final Pattern ESCAPE = Pattern.compile("_x(\\p{XDigit}{4})_");

    /// Quoted text, an escaped character, padding, or a colour, locale or condition in brackets.
    private static final Pattern DECORATION =
            Pattern.compile("\"[^\"]*\"|[\\\\_*].|\\[(?![hms]+])[^]]*]|general|am/pm|a/p");

    private static final Pattern CODE = Pattern.compile("0[-0 ]*0");

    private enum Meaning {
        NUMBER,
        DATE,
        TIME,
        DATE_TIME,
        DURATION
    }

    /// @param zeros a pattern such as `00000-0000`, or nothing
    private record Format(Meaning meaning, String zeros) {}

    private final Map<Integer, Format> formats = new HashMap<>();

    /// A formula has the value that was saved with it, and an error its text.
    String of(Cell cell) {
        return switch (cell.getValue()) {
            case null -> "";
            case BigDecimal number -> of(number, cell);
            case String text when text.contains("_x") ->
                    ESCAPE.matcher(text)
                            .replaceAll(
                                    escape ->
                                            Matcher.quoteReplacement(
                                                    Character.toString(Integer.parseInt(escape.group(1), 16))));
            case Object other -> other.toString();
        };
    }

    private String of(BigDecimal number, Cell cell) {
        int id = Objects.requireNonNullElse(cell.getDataFormatId(), 0);
        Format format = formats.computeIfAbsent(id, _ -> formatOf(id, cell.getDataFormatString()));
        double value = number.doubleValue();
        if (format.meaning == Meaning.DURATION) {
            return Duration.ofMillis(Math.round(value * MILLIS_PER_DAY)).toString();
        }
        if (format.meaning != Meaning.NUMBER && value >= 0 && value < DAYS) {
            return moment(cell.asDate(), format.meaning, value < 1);
        }
        if (number.scale() == 0) {
            return padded(number.toPlainString(), format.zeros); // Some programs write long ids with every digit.
        }
        return padded(new BigDecimal(value).round(SHOWN_DIGITS).stripTrailingZeros().toPlainString(), format.zeros);
    }

    /// A part that the format hides is left out only if there is nothing in it.
    private static String moment(LocalDateTime moment, Meaning meaning, boolean dayless) {
        if (meaning == Meaning.TIME && dayless) {
            return DateTimeFormatter.ISO_LOCAL_TIME.format(moment);
        }
        boolean date = meaning == Meaning.DATE && moment.toLocalTime().equals(LocalTime.MIDNIGHT);
        return (date ? DateTimeFormatter.ISO_LOCAL_DATE : DateTimeFormatter.ISO_LOCAL_DATE_TIME).format(moment);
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

    private static Format formatOf(int id, @Nullable String code) {
        if (code == null) {
            return new Format(ofLocale(id), "");
        }
        String zeros = code.split(";", -1)[0].replace("\\", "").replace("\"", "");
        String letters = DECORATION.matcher(code.toLowerCase(Locale.ROOT)).replaceAll("");
        boolean time = letters.contains("h") || letters.contains("s");
        boolean date = letters.contains("y") || letters.contains("d") || (letters.contains("m") && !time);
        Meaning meaning = date ? (time ? Meaning.DATE_TIME : Meaning.DATE) : (time ? Meaning.TIME : Meaning.NUMBER);
        return new Format(
                letters.contains("[") ? Meaning.DURATION : meaning, CODE.matcher(zeros).matches() ? zeros : "");
    }

    /// The built-in formats of East Asian locales have an id but no code.
    private static Meaning ofLocale(int id) {
        if (id == 32 || id == 33) {
            return Meaning.TIME;
        }
        return (id >= 27 && id <= 36) || (id >= 50 && id <= 58) ? Meaning.DATE : Meaning.NUMBER;
    }
}
