package dev.weft.importer.csv;

import dev.weft.engine.column.Slice;

/// A chunk's records, a batch at a time, as the bounds of their fields. Empty lines are left out.
///
/// A field lies between two neighbouring entries of [#bounds], neither included. A record's first field starts at its
/// entry in [#firsts], and each further field [#stride] entries later.
abstract sealed class Records permits PlainRecords, QuotedRecords {
    /// The width of a record with a quote that is never closed. Its first bound is that quote.
    static final int UNCLOSED_QUOTE = -1;

    /// The width of a record with text after a closing quote. Its first two bounds are that field's quotes.
    static final int TEXT_AFTER_QUOTE = -2;

    final int stride;
    int[] bounds = {};
    final int[] firsts;
    final int[] widths;
    int size;

    /// No record of the batch is narrower.
    int narrowest;

    /// No record of the batch is wider.
    int widest;

    Records(int stride, ScanBuffers buffers) {
        firsts = buffers.firsts;
        widths = buffers.widths;
        this.stride = stride;
    }

    abstract void open(Chunk chunk, Marks marks);

    /// Reads a batch of up to `most` records. Returns false once the chunk has run out; a batch may be empty before.
    abstract boolean read(int most);

    /// Where in the chunk the next batch starts.
    abstract int position();

    /// The text of a field, given the slice between its bounds.
    long withoutQuotes(long field) {
        return field;
    }

    /// Likewise, for a field of every record.
    void removeQuotes(long[] slices) {}

    final int start(int row, int field) {
        return bounds[firsts[row] + field * stride] + 1;
    }

    final int end(int row, int field) {
        return bounds[firsts[row] + field * stride + 1];
    }

    /// The slice between the bounds of a field that the record has.
    final long slice(int row, int field) {
        return Slice.of(start(row, field), end(row, field) - start(row, field));
    }

    /// Whether any record, of a batch in which all have one width, spans no more than so many bytes.
    final boolean hasNoLongerThan(int width, int bytes) {
        int last = (width - 1) * stride + 1;
        int signs = 0;
        for (int row = 0; row < size; row++) {
            signs |= bounds[firsts[row] + last] - bounds[firsts[row]] - 2 - bytes;
        }
        return signs < 0;
    }

    final void move(int row, int to) {
        firsts[to] = firsts[row];
        widths[to] = widths[row];
    }

    /// Writes each record's slice for a field, an empty one if it lacks the field. Returns whether any is empty.
    final boolean slice(int field, long[] slices) {
        if (field < narrowest) {
            return slice(bounds, firsts, field * stride, slices, size) < 0;
        }
        for (int row = 0; row < size; row++) {
            slices[row] = field < widths[row] ? slice(row, field) : 0;
        }
        return true;
    }

    /// The result is negative if a slice is empty.
    private static int slice(int[] bounds, int[] firsts, int offset, long[] slices, int rows) {
        int signs = 0;
        for (int row = 0; row < rows; row++) {
            int at = firsts[row] + offset;
            int start = bounds[at] + 1;
            int length = bounds[at + 1] - start;
            slices[row] = Slice.of(start, length);
            signs |= length - 1;
        }
        return signs;
    }
}
