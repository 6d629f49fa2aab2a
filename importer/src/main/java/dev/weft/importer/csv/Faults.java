package dev.weft.importer.csv;

import dev.weft.engine.error.WeftException;
import dev.weft.importer.source.TextFile;

import java.nio.charset.CharacterCodingException;

/// What is said of a malformed file: its name, the line, the cause and the way out.
final class Faults {
    private Faults() {}

    static WeftException recordTooLong(TextFile file, long position) {
        return file.malformed(
                position,
                "the record that starts here is longer than the limit of %s MB. Look for a quote that is never closed."
                        .formatted(Splitter.MOST_RECORD_BYTES >> 20));
    }

    static WeftException badEncoding(TextFile file, long position) {
        WeftException placed = file.malformed(position, file.badEncoding());
        return new WeftException(
                placed.code(), String.valueOf(placed.getMessage()), null, new CharacterCodingException());
    }

    static WeftException unclosedQuote(TextFile file, Chunk chunk, Dialect dialect, int opening) {
        return file.malformed(
                chunk.positionOf(opening),
                "a quote opens a field here and is never closed. " + quoteAdvice(chunk, dialect, opening, chunk.end));
    }

    static WeftException textAfterQuote(TextFile file, Chunk chunk, Dialect dialect, int opening, int closing) {
        String field =
                ByteSearch.lastLineBreak(chunk.bytes, opening, closing) == ByteSearch.NONE
                        ? "a field"
                        : "the field that opens on line " + file.lineAt(chunk.positionOf(opening));
        return file.malformed(
                chunk.positionOf(closing),
                "text follows the closing quote of "
                        + field
                        + ". "
                        + quoteAdvice(chunk, dialect, opening, closing + 1));
    }

    static WeftException wrongWidth(TextFile file, long position, int width, int headerWidth) {
        String advice =
                width < headerWidth
                        ? "Add the missing fields, or skip such rows with IGNORE BAD."
                        : "Its columns have probably shifted: put quotes around fields that hold the separator. Or drop the"
                                + " surplus with IGNORE EXTRA, or skip such rows with IGNORE BAD.";
        return file.malformed(
                position,
                "the row has %s %s, but the header has %s. %s"
                        .formatted(width, width == 1 ? "field" : "fields", headerWidth, advice));
    }

    private static String quoteAdvice(Chunk chunk, Dialect dialect, int start, int end) {
        for (int at = start + 1; at < end && dialect.escape != '\\'; at++) {
            if (chunk.bytes[at] == dialect.quote && chunk.bytes[at - 1] == '\\') {
                return "If backslashes escape the quotes in this file, add ESCAPE '\\\\' after AS row.";
            }
        }
        return "A quoted field must end with a quote, and a quote inside it must be doubled.";
    }
}
