package dev.weft.cypher.function.text;

import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.column.Slice;

/// The functions that measure a string or take a part of it. A part is a narrower slice: nothing is copied.
public final class Substrings {
    private Substrings() {}

    public static void length(Column[] arguments, int rows, Column out) {
        Column texts = arguments[0];
        long[] lengths = out.start(ColumnKind.INTEGER, rows);
        for (int row = 0; row < rows; row++) {
            boolean repeats = row > 0 && texts.words()[row] == texts.words()[row - 1];
            lengths[row] = repeats ? lengths[row - 1] : Utf8Text.length(texts.bytes(), texts.words()[row]);
        }
    }

    static void left(Column[] arguments, int rows, Column out) {
        byte[] bytes = arguments[0].bytes();
        long[] texts = arguments[0].words();
        long[] counts = arguments[1].words();
        long[] parts = out.startText(bytes, rows);
        for (int row = 0; row < rows; row++) {
            parts[row] = prefix(bytes, texts[row], counts[row]);
        }
    }

    static void right(Column[] arguments, int rows, Column out) {
        byte[] bytes = arguments[0].bytes();
        long[] texts = arguments[0].words();
        long[] counts = arguments[1].words();
        long[] parts = out.startText(bytes, rows);
        for (int row = 0; row < rows; row++) {
            int start = Utf8Text.end(texts[row]);
            for (long left = counts[row]; left > 0 && start > Slice.start(texts[row]); left--) {
                start = Utf8Text.previous(bytes, start);
            }
            parts[row] = Utf8Text.between(start, Utf8Text.end(texts[row]));
        }
    }

    /// A row that has the text of the last one goes on from where that began, so a walk along a text is linear.
    static void substring(Column[] arguments, int rows, Column out) {
        byte[] bytes = arguments[0].bytes();
        long[] texts = arguments[0].words();
        long[] starts = arguments[1].words();
        long[] parts = out.startText(bytes, rows);
        for (int row = 0; row < rows; row++) {
            boolean goesOn = row > 0 && texts[row] == texts[row - 1] && starts[row] >= starts[row - 1];
            int end = Utf8Text.end(texts[row]);
            int start =
                    goesOn
                            ? Utf8Text.skip(bytes, Slice.start(parts[row - 1]), end, starts[row] - starts[row - 1])
                            : Utf8Text.skip(bytes, Slice.start(texts[row]), end, starts[row]);
            parts[row] =
                    prefix(
                            bytes,
                            Utf8Text.between(start, end),
                            arguments.length > 2 ? arguments[2].words()[row] : Long.MAX_VALUE);
        }
    }

    /// The one that copies.
    public static void reverse(Column texts, int rows, Column out) {
        byte[] bytes = texts.bytes();
        long[] reversed = out.start(ColumnKind.TEXT, rows);
        for (int row = 0; row < rows; row++) {
            long text = texts.words()[row];
            reversed[row] = Slice.of(out.reserveText(Slice.length(text)), Slice.length(text));
            byte[] to = out.bytes();
            int end = Utf8Text.end(reversed[row]);
            for (int at = Slice.start(text); at < Utf8Text.end(text); ) {
                int width = Utf8Text.width(bytes[at]);
                end -= width;
                for (int i = 0; i < width; i++) {
                    to[end + i] = bytes[at++];
                }
            }
        }
    }

    private static long prefix(byte[] bytes, long text, long count) {
        return Utf8Text.between(Slice.start(text), Utf8Text.skip(bytes, Slice.start(text), Utf8Text.end(text), count));
    }
}
