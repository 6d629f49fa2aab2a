package dev.weft.cypher.function.text;

import dev.weft.cypher.function.Columns;
import dev.weft.cypher.function.Sizes;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.column.Slice;
import dev.weft.engine.work.Cancellation;

/// `replace`. An empty string occurs before and after every character.
final class Replacement {
    private Replacement() {}

    static void apply(Column[] arguments, int rows, Column out, Cancellation cancellation) {
        long[] slices = out.start(ColumnKind.TEXT, rows);
        for (int row = 0; row < rows; row++) {
            slices[row] = arguments[1].isNull(row) ? 0 : replace(arguments, row, out, cancellation);
        }
    }

    private static long replace(Column[] arguments, int row, Column out, Cancellation cancellation) {
        byte[] bytes = arguments[0].bytes();
        int end = Utf8Text.end(arguments[0].words()[row]);
        long search = arguments[1].words()[row];
        long replacement = arguments[2].words()[row];
        int start = out.reserveText(0);
        int copied = Slice.start(arguments[0].words()[row]);
        int at = Utf8Text.indexOf(bytes, copied, end, arguments[1].bytes(), search, cancellation);
        while (at != Utf8Text.NONE) {
            Columns.addText(bytes, Utf8Text.between(copied, at), out);
            Sizes.checkText(Columns.addText(arguments[2].bytes(), replacement, out) - start);
            copied = at + Slice.length(search);
            if (copied > at) {
                at = Utf8Text.indexOf(bytes, copied, end, arguments[1].bytes(), search, cancellation);
            } else {
                at = at < end ? at + Utf8Text.width(bytes[at]) : Utf8Text.NONE;
            }
        }
        return Utf8Text.between(start, Columns.addText(bytes, Utf8Text.between(copied, end), out));
    }
}
