package dev.weft.server.output;

import java.util.regex.Pattern;

/// Keeps text from being run by a spreadsheet that opens a CSV file.
public final class Formulas {
    /// What a spreadsheet takes for the sign that text follows, and does not show.
    public static final String GUARD = "'";

    /// A signed number is only a number to a spreadsheet.
    private static final Pattern FORMULA = Pattern.compile("[\t\r]|\\s*+(?![+-]\\d++(\\.\\d++)?(E-?\\d++)?\\z)[=+@-]");

    private Formulas() {}

    public static boolean isFormula(String text) {
        // Letters and accents come after every sign, and start most texts.
        return !text.isEmpty()
                && text.charAt(0) <= '@'
                && !Character.isDigit(text.charAt(0))
                && FORMULA.matcher(text).lookingAt();
    }
}
