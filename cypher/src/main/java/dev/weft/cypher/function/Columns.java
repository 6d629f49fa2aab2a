package dev.weft.cypher.function;

import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.value.ValueText;

import org.jspecify.annotations.Nullable;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;

/// Small things that typed kernels share.
final class Columns {
    private Columns() {}

    static boolean isNumeric(Column column) {
        return column.kind() == ColumnKind.INTEGER || column.kind() == ColumnKind.FLOAT;
    }

    static boolean bothAre(ColumnKind kind, Column[] arguments) {
        return arguments[0].kind() == kind && arguments[1].kind() == kind;
    }

    /// A word of an integer column or of a float column, as a float.
    static double toDouble(long word, boolean isInteger) {
        return isInteger ? (double) word : Double.longBitsToDouble(word);
    }

    /// Makes `out` the first rows of a typed column. Text is borrowed.
    static void passThrough(Column in, int rows, Column out) {
        long[] words = in.kind() == ColumnKind.TEXT ? out.startText(in.bytes(), rows) : out.start(in.kind(), rows);
        System.arraycopy(in.words(), 0, words, 0, rows);
        if (in.kind().hasExtraWord()) {
            System.arraycopy(in.extraWords(), 0, out.extraWords(), 0, rows);
        }
        out.setNullsOf(in);
    }

    /// Sets one row of a started column to a boxed value of the column's kind, or to null.
    static void set(Column out, int row, @Nullable Object value) {
        switch (value) {
            case null -> out.setNull(row);
            case Long integer -> out.words()[row] = integer;
            case Double real -> out.words()[row] = Double.doubleToRawLongBits(real);
            case Boolean truth -> out.words()[row] = truth ? 1 : 0;
            case LocalDate date -> out.words()[row] = date.toEpochDay();
            case LocalDateTime time -> {
                out.words()[row] = time.toEpochSecond(ZoneOffset.UTC);
                out.extraWords()[row] = time.getNano();
            }
            default -> throw new IllegalArgumentException(ValueText.describe(value) + " has no word");
        }
    }
}
