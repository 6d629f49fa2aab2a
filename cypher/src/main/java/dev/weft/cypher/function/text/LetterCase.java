package dev.weft.cypher.function.text;

import dev.weft.cypher.function.Call;
import dev.weft.cypher.function.Columns;
import dev.weft.cypher.function.Rule;
import dev.weft.cypher.function.TypedKernel;
import dev.weft.engine.bytes.Bytes;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.column.Slice;

import java.util.Locale;

/// `toLower` and `toUpper`, which mean what they mean to `String`. The kernel maps a character at a time, or eight if
/// they are ASCII, and leaves to the rule the strings with a letter that can't be mapped by itself.
enum LetterCase implements Rule {
    LOWER('A', 'Z'),
    UPPER('a', 'z');

    private static final int NOT_MAPPED = -1;

    /// Added to a word of ASCII, they set the high bit of each byte from the first letter on, and of each past the
    /// last.
    private final long fromFirst;

    private final long pastLast;

    LetterCase(char first, char last) {
        fromFirst = (0x80 - first) * Utf8Text.ONES;
        pastLast = (0x7F - last) * Utf8Text.ONES;
    }

    @Override
    public Object apply(Call call) {
        return this == LOWER ? call.text(0).toLowerCase(Locale.ROOT) : call.text(0).toUpperCase(Locale.ROOT);
    }

    TypedKernel kernel(Call call) {
        return (arguments, rows, out) -> {
            Column texts = arguments[0];
            if (texts.kind() != ColumnKind.TEXT) {
                return false;
            }
            long[] slices = out.start(ColumnKind.TEXT, rows);
            for (int row = 0; row < rows; row++) {
                slices[row] = map(texts.bytes(), texts.words()[row], out);
                if (slices[row] == NOT_MAPPED) {
                    Columns.set(out, row, call.evaluate(arguments, row));
                }
            }
            out.setNullsOf(texts);
            return true;
        };
    }

    private long map(byte[] bytes, long text, Column out) {
        int length = Slice.length(text);
        int at = out.reserveText(length);
        long highBits = 0;
        for (int done = 0; done < length; done += Long.BYTES) {
            long word = Bytes.word(bytes, Slice.start(text) + done);
            highBits |= length - done < Long.BYTES ? Bytes.firstBytes(word, length - done) : word;
            long letters = (word + fromFirst) & ~(word + pastLast) & Utf8Text.HIGH_BITS;
            Bytes.putWord(out.bytes(), at + done, word ^ letters >>> 2);
        }
        if ((highBits & Utf8Text.HIGH_BITS) == 0) {
            return Slice.of(at, length);
        }
        out.reserveText(length / 2); // A letter of two bytes may map to one of three.
        return mapEach(bytes, text, out.bytes(), at);
    }

    private long mapEach(byte[] bytes, long text, byte[] to, int start) {
        int end = start;
        for (int at = Slice.start(text); at < Utf8Text.end(text); at += Utf8Text.width(bytes[at])) {
            int mapped = map(Utf8Text.codePointAt(bytes, at));
            if (mapped == NOT_MAPPED) {
                return NOT_MAPPED;
            }
            end = Utf8Text.put(to, end, mapped);
        }
        return Utf8Text.between(start, end);
    }

    /// A sigma depends on its neighbours. A dotted I, a small letter with no capital of its own, such as `ß`, and a
    /// Greek one with an iota below it become several.
    private int map(int codePoint) {
        if (this == LOWER) {
            return codePoint == 'Σ' || codePoint == 'İ' ? NOT_MAPPED : Character.toLowerCase(codePoint);
        }
        int upper = Character.toUpperCase(codePoint);
        boolean several =
                (upper == codePoint && Character.isLowerCase(codePoint)) || (codePoint >= 'ᾀ' && codePoint <= 'ῼ');
        return several ? NOT_MAPPED : upper;
    }
}
