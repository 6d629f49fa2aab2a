package dev.weft.cypher.function.text;

import dev.weft.engine.column.Column;
import dev.weft.engine.column.Slice;
import dev.weft.engine.work.Cancellation;

import org.jspecify.annotations.Nullable;

/// Takes whitespace, or given characters, off the ends of a string. It narrows the slices, and copies nothing.
enum Trim implements Utf8Function.Loop {
    LEADING,
    TRAILING,
    BOTH;

    @Override
    public void apply(Column[] arguments, int rows, Column out, Cancellation cancellation) {
        byte[] bytes = arguments[0].bytes();
        long[] slices = arguments[0].words();
        Column characters = arguments.length > 1 ? arguments[1] : null;
        long[] trimmed = out.startText(bytes, rows);
        for (int row = 0; row < rows; row++) {
            int start = Slice.start(slices[row]);
            int end = Utf8Text.end(slices[row]);
            while (this != TRAILING && start < end && isTrimmed(bytes, start, characters, row, cancellation)) {
                start += Utf8Text.width(bytes[start]);
            }
            while (this != LEADING
                    && start < end
                    && isTrimmed(bytes, Utf8Text.previous(bytes, end), characters, row, cancellation)) {
                end = Utf8Text.previous(bytes, end);
            }
            trimmed[row] = Utf8Text.between(start, end);
        }
    }

    private static boolean isTrimmed(
            byte[] bytes, int at, @Nullable Column characters, int row, Cancellation cancellation) {
        if (characters == null) {
            return bytes[at] <= ' ' && Character.isWhitespace(Utf8Text.codePointAt(bytes, at));
        }
        long set = characters.words()[row];
        long character = Slice.of(at, Utf8Text.width(bytes[at]));
        return Utf8Text.indexOf(characters.bytes(), Slice.start(set), Utf8Text.end(set), bytes, character, cancellation)
                != Utf8Text.NONE;
    }
}
