package dev.weft.cypher.function;

import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.column.Slice;

/// The functions that measure a string or take a part of it. A part is a narrower slice: nothing is copied.
final class Substrings {
    private Substrings() {}

    static void length(Column[] arguments, int rows, Column out) {
        Column texts = arguments[0];
        long[] lengths = out.start(ColumnKind.INTEGER, rows);
        for (int row = 0; row < rows; row++) {
            lengths[row] = Utf8Text.length(texts.bytes(), texts.words()[row]);
        }
    }

    static void left(Column[] arguments, int rows, Column out) {
        byte[] bytes = arguments[0].bytes();
        long[] texts = arguments[0].words();
        long[] counts = arguments[1].words();
        long[] parts = out.startText(bytes, rows);
        for (int row = 0; row < rows; row++) {
            parts[row] = part(bytes, texts[row], 0, counts[row]);
        }
    }

    static void right(Column[] arguments, int rows, Column out) {
        byte[] bytes = arguments[0].bytes();
        long[] texts = arguments[0].words();
        long[] counts = arguments[1].words();
        long[] parts = out.startText(bytes, rows);
        for (int row = 0; row < rows; row++) {
            parts[row] = part(bytes, texts[row], Utf8Text.length(bytes, texts[row]) - counts[row], Long.MAX_VALUE);
        }
    }

    static void substring(Column[] arguments, int rows, Column out) {
        byte[] bytes = arguments[0].bytes();
        long[] texts = arguments[0].words();
        long[] starts = arguments[1].words();
        long[] parts = out.startText(bytes, rows);
        for (int row = 0; row < rows; row++) {
            parts[row] =
                    part(
                            bytes,
                            texts[row],
                            starts[row],
                            arguments.length > 2 ? arguments[2].words()[row] : Long.MAX_VALUE);
        }
    }

    private static long part(byte[] bytes, long text, long skipped, long taken) {
        int end = Utf8Text.end(text);
        int start = Utf8Text.skip(bytes, Slice.start(text), end, Math.max(skipped, 0));
        return Utf8Text.between(start, Utf8Text.skip(bytes, start, end, taken));
    }
}
