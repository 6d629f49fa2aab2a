package dev.weft.engine.column;

import dev.weft.engine.bytes.Bytes;

/// Appends copies of many rows to a column, in one loop wherever the kinds agree.
public final class Copying {
    private Copying() {}

    public static void appendAll(Column source, Column out) {
        appendRange(source, 0, source.size(), out);
    }

    /// Appends `count` rows, from the row `from` on.
    public static void appendRange(Column source, int from, int count, Column out) {
        int at = out.size();
        if (!out.extend(source.kind(), count)) {
            for (int row = 0; row < count; row++) {
                out.appendRow(source, from + row);
            }
            return;
        }
        System.arraycopy(source.words(), from, out.words(), at, count);
        if (source.kind().hasExtraWord()) {
            System.arraycopy(source.extraWords(), from, out.extraWords(), at, count);
        } else if (source.kind() == ColumnKind.TEXT) {
            adoptTexts(source.bytes(), out, at);
        }
        for (int row = 0; source.hasNulls() && row < count; row++) {
            if (source.isNull(from + row)) {
                out.setNull(at + row);
            }
        }
    }

    /// Appends the first `count` of the given rows.
    public static void append(Column source, int[] rows, int count, Column out) {
        int at = out.size();
        if (!out.extend(source.kind(), count)) {
            for (int i = 0; i < count; i++) {
                out.appendRow(source, rows[i]);
            }
            return;
        }
        gatherWords(source, rows, count, out, at);
        if (source.kind() == ColumnKind.TEXT) {
            adoptTexts(source.bytes(), out, at);
        }
    }

    /// Fills in words and nulls from row `at` of `out`, which has the source's kind.
    static void gatherWords(Column source, int[] rows, int count, Column out, int at) {
        gather(source.words(), rows, count, out.words(), at);
        if (source.kind().hasExtraWord()) {
            gather(source.extraWords(), rows, count, out.extraWords(), at);
        }
        for (int i = 0; source.hasNulls() && i < count; i++) {
            if (source.isNull(rows[i])) {
                out.setNull(at + i);
            }
        }
    }

    private static void gather(long[] from, int[] rows, int count, long[] to, int at) {
        for (int i = 0; i < count; i++) {
            to[at + i] = from[rows[i]];
        }
    }

    /// The slices from row `from` on still point into `utf8`. Copies their bytes into the column's own.
    private static void adoptTexts(byte[] utf8, Column out, int from) {
        long[] slices = out.words();
        int to = out.size();
        long total = Slice.totalLength(slices, from, to);
        if (total > (long) Column.LONG_TEXT_BYTES * (to - from)) {
            adoptLongTexts(utf8, out, from);
            return;
        }
        int at = out.reserveText(total);
        byte[] bytes = out.bytes();
        for (int row = from; row < to; row++) {
            int length = Slice.length(slices[row]);
            if (length > 0) {
                Bytes.copyLoosely(utf8, Slice.start(slices[row]), bytes, at, length);
            }
            slices[row] = length > 0 ? Slice.of(at, length) : 0;
            at += length;
        }
    }

    /// A run of rows that share a text, as after UNWIND, goes on sharing it.
    private static void adoptLongTexts(byte[] utf8, Column out, int from) {
        long[] slices = out.words();
        long last = 0;
        long copy = 0;
        for (int row = from; row < out.size(); row++) {
            if (slices[row] != last) {
                last = slices[row];
                int at = out.reserveText(Slice.length(last));
                System.arraycopy(utf8, Slice.start(last), out.bytes(), at, Slice.length(last));
                copy = Slice.length(last) > 0 ? Slice.of(at, Slice.length(last)) : 0;
            }
            slices[row] = copy;
        }
    }
}
