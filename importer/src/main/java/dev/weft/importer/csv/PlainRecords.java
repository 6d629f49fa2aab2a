package dev.weft.importer.csv;

import dev.weft.engine.column.Slice;

/// The records of a chunk where every mark ends a field. The bounds of a quoted field lie outside its quotes.
///
/// CRLF needs no rule of its own: it reads as a record and an empty line.
final class PlainRecords extends Records {
    private final byte quote;
    private byte[] bytes = {};
    private boolean hasQuotes;
    private int[] breaks = {};
    private int lines;
    private int nextLine;

    PlainRecords(Dialect dialect, ScanBuffers buffers) {
        super(1, buffers);
        quote = dialect.quote;
    }

    @Override
    void open(Chunk chunk, Marks marks) {
        bytes = chunk.bytes;
        hasQuotes = chunk.lastQuote != ByteSearch.NONE;
        bounds = marks.places;
        breaks = marks.breaks;
        lines = marks.breakCount - 1;
        nextLine = 0;
    }

    @Override
    boolean read(int most) {
        size = 0;
        narrowest = Integer.MAX_VALUE;
        widest = 0;
        while (size < most && nextLine < lines) {
            int count = Math.min(most - size, lines - nextLine);
            addLines(nextLine, nextLine + count);
            nextLine += count;
        }
        return size > 0;
    }

    @Override
    int position() {
        return bounds[breaks[nextLine]] + 1;
    }

    @Override
    void removeQuotes(long[] slices) {
        for (int row = 0; hasQuotes && row < size; row++) {
            slices[row] = withoutQuotes(slices[row]);
        }
    }

    /// See [QuoteMasks#undouble] for what may follow the closing quote.
    @Override
    long withoutQuotes(long field) {
        int opening = Slice.start(field);
        if (Slice.length(field) == 0 || bytes[opening] != quote) {
            return field;
        }
        int closing = opening + Slice.length(field) - 1;
        if (bytes[closing] != quote) {
            closing = ByteSearch.lastNearby(bytes, opening, closing, quote);
        }
        return Slice.of(opening + 1, closing - opening - 1);
    }

    private void addLines(int from, int to) {
        int row = size;
        int least = narrowest;
        int most = widest;
        for (int line = from; line < to; line++) {
            int first = breaks[line];
            int width = breaks[line + 1] - first;
            if (width > 1 || bounds[first + 1] - bounds[first] > 1) {
                firsts[row] = first;
                widths[row++] = width;
                least = Math.min(least, width);
                most = Math.max(most, width);
            }
        }
        size = row;
        narrowest = least;
        widest = most;
    }
}
