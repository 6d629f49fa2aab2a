package dev.weft.importer.csv;

import java.util.Arrays;

/// The records of a chunk where some marks may not end a field, as it has a stray or unclosed quote, an escape
/// character, or a delimiter of several bytes.
///
/// Each field gets two bounds of its own, inside its quotes. Escapes are removed in place, in the chunk.
final class QuotedRecords extends Records {
    private final Dialect dialect;
    private byte[] bytes = {};
    private int[] marks = {};
    private int nextMark;
    private int position;
    private int end;
    private int boundCount;
    private boolean hasEscapes;

    QuotedRecords(Dialect dialect, ScanBuffers buffers) {
        super(2, buffers);
        bounds = buffers.quotedBounds;
        this.dialect = dialect;
    }

    @Override
    void open(Chunk chunk, Marks found) {
        bytes = chunk.bytes;
        position = chunk.start;
        end = chunk.end;
        marks = found.places;
        nextMark = 1;
    }

    @Override
    boolean read(int most) {
        size = 0;
        boundCount = 0;
        narrowest = Integer.MAX_VALUE;
        widest = 0;
        while (size < most && position < end) {
            if (Dialect.isLineBreak(bytes[position])) {
                position++;
            } else {
                firsts[size] = boundCount;
                int width = readRecord();
                widths[size++] = width;
                narrowest = Math.min(narrowest, width);
                widest = Math.max(widest, width);
            }
        }
        return size > 0;
    }

    @Override
    int position() {
        return position;
    }

    /// Returns the width. A faulty record is still read to its end, by the rules that [RecordBoundary] counts on.
    private int readRecord() {
        int first = boundCount;
        boolean faulty = false;
        int separator;
        do {
            int start = position;
            if (bytes[start] != dialect.quote) {
                separator = separatorFrom(start);
                add(start - 1, separator);
            } else {
                int closing = closingQuote(start + 1);
                if (closing == end) {
                    boundCount = first;
                    add(start, end);
                    position = end;
                    return UNCLOSED_QUOTE;
                }
                separator = separatorFrom(closing + 1);
                if (separator > closing + 1 && !faulty) {
                    faulty = true;
                    boundCount = first;
                }
                add(start, hasEscapes && !faulty ? dialect.unescape(bytes, start + 1, closing) : closing);
            }
            position = separator + dialect.delimiter.length;
        } while (!Dialect.isLineBreak(bytes[separator]));
        position = separator + 1;
        return faulty ? TEXT_AFTER_QUOTE : (boundCount - first) / 2;
    }

    private void add(int before, int after) {
        if (boundCount == bounds.length) {
            bounds = Arrays.copyOf(bounds, 2 * boundCount + 64);
        }
        bounds[boundCount++] = before;
        bounds[boundCount++] = after;
    }

    /// The next delimiter or line break. There always is one, as a chunk ends with a line break.
    private int separatorFrom(int from) {
        int place;
        do {
            place = marks[nextMark++];
        } while (place < from || (dialect.delimiter.length > 1 && !isSeparator(place)));
        return place;
    }

    private boolean isSeparator(int place) {
        return Dialect.isLineBreak(bytes[place]) || dialect.isDelimiterAt(bytes, place);
    }

    /// The chunk's end if there is none.
    private int closingQuote(int from) {
        hasEscapes = false;
        int at = ByteSearch.firstOfEither(bytes, from, end, dialect.quote, dialect.escape);
        while (at < end) {
            boolean escapes = dialect.isEscape(bytes, at);
            if (!escapes && bytes[at] == dialect.quote) {
                break;
            }
            hasEscapes |= escapes;
            at = ByteSearch.firstOfEither(bytes, at + (escapes ? 2 : 1), end, dialect.quote, dialect.escape);
        }
        return at;
    }
}
