package dev.weft.importer.sheet;

import java.util.Locale;
import java.util.regex.Pattern;

/// What a cell's format says about its number: that it is a date, a time, or a code with zeros.
///
/// @param zeros a pattern such as `00000-0000`, or nothing
record CellFormat(Meaning meaning, String zeros) {
    static final CellFormat GENERAL = new CellFormat(Meaning.NUMBER, "");

    /// Quoted text, an escaped character, padding, or a colour, locale or condition in brackets.
    private static final Pattern DECORATION =
            Pattern.compile("\"[^\"]*\"|[\\\\_*].|\\[(?![hms]+])[^]]*]|general|am/pm|a/p");

    private static final Pattern CODE = Pattern.compile("0[-0 ]*0");

    /// A spreadsheet takes no longer one.
    private static final int LONGEST = 255;

    enum Meaning {
        NUMBER,
        DATE,
        TIME,
        DATE_TIME,
        DURATION
    }

    static CellFormat of(String code) {
        if (code.length() > LONGEST) {
            return GENERAL;
        }
        String zeros = code.split(";", -1)[0].replace("\\", "").replace("\"", "");
        String letters = DECORATION.matcher(code.toLowerCase(Locale.ROOT)).replaceAll("");
        boolean time = letters.contains("h") || letters.contains("s");
        boolean date = letters.contains("y") || letters.contains("d") || (letters.contains("m") && !time);
        Meaning meaning = date ? (time ? Meaning.DATE_TIME : Meaning.DATE) : (time ? Meaning.TIME : Meaning.NUMBER);
        return new CellFormat(
                letters.contains("[") ? Meaning.DURATION : meaning, CODE.matcher(zeros).matches() ? zeros : "");
    }

    /// A format that has an id but no code. Those from 27 to 36 and from 50 on belong to Asian locales.
    static CellFormat builtIn(String id) {
        Meaning meaning =
                switch (id) {
                    case "18", "19", "20", "21", "32", "33", "45", "47" -> Meaning.TIME;
                    case "22" -> Meaning.DATE_TIME;
                    case "46" -> Meaning.DURATION;
                    default -> id.matches("1[4-7]|2[7-9]|3[0-6]|5[0-8]") ? Meaning.DATE : Meaning.NUMBER;
                };
        return new CellFormat(meaning, "");
    }
}
