package dev.weft.importer.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;

import org.jspecify.annotations.Nullable;

/// The characters that give a file its structure.
final class Dialect {
    final byte[] delimiter;
    final byte quote;

    /// The same as the quote if there is no escape character: a quote is always escaped by doubling it.
    final byte escape;

    Dialect(String delimiter, CsvOptions options) {
        this.delimiter = delimiter.getBytes(UTF_8);
        quote = character("QUOTE", options.quote(), (byte) '"');
        escape = character("ESCAPE", options.escape(), quote);
        if (delimiter.isEmpty()
                || isInDelimiter(quote)
                || isInDelimiter(escape)
                || isInDelimiter((byte) '\n')
                || isInDelimiter((byte) '\r')) {
            throw new WeftException(
                    ErrorCode.ARGUMENT,
                    "The field separator of LOAD CSV may not be empty, nor hold a line break, the quote or the escape"
                            + " character, but it is '"
                            + delimiter
                            + "'.");
        }
    }

    static boolean isLineBreak(byte character) {
        return character == '\n' || character == '\r';
    }

    /// Whether the delimiter starts at `at`, which a line break or a quote must follow at some point.
    boolean isDelimiterAt(byte[] bytes, int at) {
        int same = 0;
        while (same < delimiter.length && bytes[at + same] == delimiter[same]) {
            same++;
        }
        return same == delimiter.length;
    }

    /// Whether a field would start at the quote at `at`, if that is outside quotes. A record starts at `start`.
    boolean startsField(byte[] bytes, int start, int at) {
        if (at == start || isLineBreak(bytes[at - 1])) {
            return true;
        }
        // A delimiter such as :: can overlap itself, so it has to be matched from the left, as the scanner will.
        int from = at;
        while (from > start && isInDelimiter(bytes[from - 1])) {
            from--;
        }
        boolean afterDelimiter = false;
        while (from < at) {
            afterDelimiter = isDelimiterAt(bytes, from);
            from += afterDelimiter ? delimiter.length : 1;
        }
        return afterDelimiter;
    }

    /// Whether the byte at `at`, inside quotes, only says that the next is ordinary text.
    boolean isEscape(byte[] bytes, int at) {
        byte next = bytes[at + 1];
        return bytes[at] == escape ? next == quote || next == escape : bytes[at] == quote && next == quote;
    }

    /// Removes the escapes from some text up to its closing quote, and returns its new end.
    int unescape(byte[] bytes, int start, int closing) {
        int to = start;
        int from = start;
        while (from < closing) {
            from += isEscape(bytes, from) ? 1 : 0;
            bytes[to++] = bytes[from++];
        }
        return to;
    }

    private boolean isInDelimiter(byte character) {
        for (byte part : delimiter) {
            if (part == character) {
                return true;
            }
        }
        return false;
    }

    private static byte character(String option, @Nullable String given, byte otherwise) {
        if (given == null) {
            return otherwise;
        }
        byte[] bytes = given.getBytes(UTF_8);
        if (bytes.length != 1 || isLineBreak(bytes[0])) {
            throw new WeftException(
                    ErrorCode.ARGUMENT,
                    option + " takes one ASCII character other than a line break, not '" + given + "'.");
        }
        return bytes[0];
    }
}
