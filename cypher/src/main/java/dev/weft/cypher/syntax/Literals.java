package dev.weft.cypher.syntax;

import static java.util.Objects.requireNonNull;

import dev.weft.cypher.grammar.CypherLexer;

import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

import java.util.HexFormat;

/// The values of numbers and strings.
final class Literals {
    static final String INTEGER_TOO_LARGE = "integer is too large";

    static final class MalformedException extends Exception {
        MalformedException(String problem) {
            super(problem);
        }

        String problem() {
            return requireNonNull(getMessage());
        }
    }

    private Literals() {}

    /// Null if the token is no literal. 2^63 gives the smallest long, which it is once negated.
    static @Nullable Object decode(Token token) throws MalformedException {
        return switch (token.getType()) {
            case CypherLexer.INTEGER -> integer(token.getText());
            case CypherLexer.FLOAT -> floating(token.getText());
            case CypherLexer.STRING -> string(token.getText());
            case CypherLexer.UNCLOSED ->
                    throw new MalformedException("Invalid input: this " + token.getText() + " is never closed");
            default -> null;
        };
    }

    /// Whether it is 2^63, which is valid only after a minus sign.
    static boolean needsSign(@Nullable Object value) {
        return value instanceof Long whole && whole == Long.MIN_VALUE;
    }

    private static long integer(String text) throws MalformedException {
        int radix = 10;
        if (text.length() > 1 && text.charAt(0) == '0') {
            radix =
                    switch (text.charAt(1)) {
                        case 'x' -> 16;
                        case 'o' -> 8;
                        default ->
                                throw invalid(text, "Only 0x (hexadecimal) and 0o (octal) may start a number with 0");
                    };
        }
        String digits = text.substring(radix == 10 ? 0 : 2).replace("_", "");
        boolean valid = !digits.isEmpty() && !text.endsWith("_") && !text.contains("__");
        for (int i = 0; i < digits.length(); i++) {
            valid &= digits.charAt(i) < 0x80 && Character.digit(digits.charAt(i), radix) >= 0;
        }
        if (!valid) {
            throw invalid(text, "A name that starts with a digit needs backticks");
        }
        try {
            return -Long.parseLong("-".concat(digits), radix);
        } catch (NumberFormatException _) {
            throw new MalformedException(INTEGER_TOO_LARGE);
        }
    }

    private static double floating(String text) throws MalformedException {
        double value;
        try {
            // Java would also take a final d or f.
            value =
                    Character.isDigit(text.charAt(text.length() - 1))
                            ? Double.parseDouble(text.replace("_", ""))
                            : Double.NaN;
        } catch (NumberFormatException _) {
            value = Double.NaN;
        }
        if (Double.isNaN(value)) {
            throw invalid(text, "A float is written like 1.5 or 2e-3");
        }
        if (Double.isInfinite(value)) {
            throw new MalformedException("floating point number is too large");
        }
        return value;
    }

    private static String string(String text) throws MalformedException {
        int end = text.length() - 1;
        StringBuilder value = new StringBuilder(end);
        int copied = 1;
        for (int slash = text.indexOf('\\'); slash >= 0; slash = text.indexOf('\\', copied)) {
            value.append(text, copied, slash);
            char escaped = text.charAt(slash + 1);
            copied = slash + 2;
            switch (escaped) {
                case 't' -> value.append('\t');
                case 'n' -> value.append('\n');
                case 'r' -> value.append('\r');
                case 'b' -> value.append('\b');
                case 'f' -> value.append('\f');
                case '\\', '\'', '"' -> value.append(escaped);
                case 'u' -> {
                    value.append(codeUnit(text, copied));
                    copied += 4;
                }
                // Regular expressions rely on this, as in '\d+'.
                default -> value.append('\\').append(escaped);
            }
        }
        return value.append(text, copied, end).toString();
    }

    private static char codeUnit(String text, int start) throws MalformedException {
        for (int i = start; i < start + 4; i++) {
            // The closing quote stops this before the end of the text.
            if (!HexFormat.isHexDigit(text.charAt(i))) {
                throw new MalformedException(
                        "Invalid input: \\u must be followed by four hexadecimal digits. Write \\\\ for a backslash");
            }
        }
        return (char) HexFormat.fromHexDigits(text, start, start + 4);
    }

    private static MalformedException invalid(String text, String advice) {
        return new MalformedException("invalid literal number '" + text + "'. " + advice);
    }
}
