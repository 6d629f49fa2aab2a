package dev.weft.cypher.function.text;

import dev.weft.cypher.function.Call;
import dev.weft.cypher.function.Sizes;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.column.Slice;
import dev.weft.engine.value.Lists;
import dev.weft.engine.work.Cancellation;

import org.jspecify.annotations.Nullable;

import java.util.List;

/// `split`. The parts are slices of the string. An empty delimiter stands between any two characters.
final class Splitting {
    private Splitting() {}

    static @Nullable Object rule(Call call) {
        Column text = Column.of(call.text(0));
        Column delimiters = new Column();
        for (Object delimiter : Lists.isList(call.value(1)) ? call.list(1) : List.of(call.value(1))) {
            if (delimiter == null) {
                return null;
            }
            if (!(delimiter instanceof String)) {
                throw call.mismatch(1, "a STRING or a LIST<STRING>");
            }
            delimiters.append(delimiter);
        }
        Column out = new Column();
        out.ownElements().startText(text.bytes(), 0);
        split(text.words()[0], delimiters, 0, delimiters.size(), out, call.context().cancellation());
        return out.get(0);
    }

    /// For one delimiter a row.
    static void apply(Column[] arguments, int rows, Column out, Cancellation cancellation) {
        Column texts = arguments[0];
        out.clear();
        out.ownElements().startText(texts.bytes(), 0);
        for (int row = 0; row < rows; row++) {
            if (texts.isNull(row) || arguments[1].isNull(row)) {
                out.appendNull();
            } else {
                split(texts.words()[row], arguments[1], row, row + 1, out, cancellation);
            }
        }
    }

    /// Appends the list for a slice of the bytes of the elements of `out`, and the delimiters in some rows.
    private static void split(long text, Column delimiters, int from, int to, Column out, Cancellation cancellation) {
        Column parts = out.ownElements();
        byte[] bytes = parts.bytes();
        int first = parts.size();
        int end = Utf8Text.end(text);
        int start = Slice.start(text);
        long next = find(bytes, start, end, delimiters, from, to, cancellation);
        while (next != Utf8Text.NONE) {
            Sizes.checkList(parts.size() - first + 2L);
            parts.appendWord(ColumnKind.TEXT, Utf8Text.between(start, Slice.start(next)));
            start = Utf8Text.end(next);
            next = find(bytes, start, end, delimiters, from, to, cancellation);
        }
        parts.appendWord(ColumnKind.TEXT, Utf8Text.between(start, end));
        out.appendList(first, parts.size() - first);
    }

    /// The slice of the delimiter that ends the part at `start`, or [Utf8Text#NONE]. Of several there, the first wins.
    private static long find(
            byte[] bytes, int start, int end, Column delimiters, int from, int to, Cancellation cancellation) {
        long only = to - from == 1 ? delimiters.words()[from] : 0;
        if (Slice.length(only) > 0) {
            int at = Utf8Text.indexOf(bytes, start, end, delimiters.bytes(), only, cancellation);
            return at == Utf8Text.NONE ? Utf8Text.NONE : Slice.of(at, Slice.length(only));
        }
        for (int at = start; at < end; at += Utf8Text.width(bytes[at])) {
            boolean anywhere = false;
            for (int i = from; i < to; i++) {
                long delimiter = delimiters.words()[i];
                anywhere |= Slice.length(delimiter) == 0;
                if (Slice.length(delimiter) > 0 && Utf8Text.startsWith(bytes, at, end, delimiters.bytes(), delimiter)) {
                    return Slice.of(at, Slice.length(delimiter));
                }
            }
            if (anywhere && at > start) {
                return Slice.of(at, 0);
            }
        }
        return Utf8Text.NONE;
    }
}
