package dev.weft.cypher.function;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.engine.bytes.Bytes;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.column.Slice;
import dev.weft.engine.value.TemporalWords;
import dev.weft.engine.value.ValueText;

import org.jspecify.annotations.Nullable;

import java.time.temporal.Temporal;

/// Small things that typed kernels share.
public final class Columns {
    private Columns() {}

    public static boolean isNumeric(Column column) {
        return column.kind() == ColumnKind.INTEGER || column.kind() == ColumnKind.FLOAT;
    }

    public static boolean bothAre(ColumnKind kind, Column[] arguments) {
        return arguments[0].kind() == kind && arguments[1].kind() == kind;
    }

    /// Whether the rows all have the very same text, as those of a constant do.
    public static boolean isOneText(Column column, int rows) {
        long[] words = column.words();
        long differing = 0;
        for (int row = 0; row < rows; row++) {
            differing |= words[row] ^ words[0];
        }
        return column.kind() == ColumnKind.TEXT && !column.hasNulls() && differing == 0;
    }

    /// A word of an integer column or of a float column, as a float.
    public static double toDouble(long word, boolean isInteger) {
        return isInteger ? (double) word : Double.longBitsToDouble(word);
    }

    /// Makes `out` the first rows of a typed column. Text is borrowed.
    public static void passThrough(Column in, int rows, Column out) {
        long[] words = in.kind() == ColumnKind.TEXT ? out.startText(in.bytes(), rows) : out.start(in.kind(), rows);
        System.arraycopy(in.words(), 0, words, 0, rows);
        if (in.kind().hasExtraWord()) {
            System.arraycopy(in.extraWords(), 0, out.extraWords(), 0, rows);
        }
        out.setNullsOf(in);
    }

    /// Adds a slice to the end of the text that `out` owns, and returns the new end.
    public static int addText(byte[] bytes, long slice, Column out) {
        int at = out.reserveText(Slice.length(slice));
        Bytes.copyLoosely(bytes, Slice.start(slice), out.bytes(), at, Slice.length(slice));
        return at + Slice.length(slice);
    }

    /// Sets one row of a started column to a boxed value of the column's kind, or to null.
    public static void set(Column out, int row, @Nullable Object value) {
        switch (value) {
            case null -> out.setNull(row);
            case Long integer -> out.words()[row] = integer;
            case Double real -> out.words()[row] = Double.doubleToRawLongBits(real);
            case Boolean truth -> out.words()[row] = truth ? 1 : 0;
            case String text -> {
                byte[] utf8 = text.getBytes(UTF_8);
                int at = out.reserveText(utf8.length);
                System.arraycopy(utf8, 0, out.bytes(), at, utf8.length);
                out.words()[row] = Slice.of(at, utf8.length);
            }
            case Temporal time -> {
                out.words()[row] = TemporalWords.word(time);
                if (out.kind().hasExtraWord()) {
                    out.extraWords()[row] = TemporalWords.extraWord(time);
                }
            }
            default -> throw new IllegalArgumentException(ValueText.describe(value) + " has no word");
        }
    }
}
