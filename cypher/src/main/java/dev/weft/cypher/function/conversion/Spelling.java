package dev.weft.cypher.function.conversion;

import dev.weft.cypher.function.Columns;
import dev.weft.cypher.function.TypedKernel;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.column.Slice;

/// The kernel of `toString`, for strings, numbers and booleans.
public final class Spelling implements TypedKernel {
    private final StringBuilder ascii = new StringBuilder();

    @Override
    public boolean tryApply(Column[] arguments, int rows, Column out) {
        return trySpell(arguments[0], rows, out);
    }

    public boolean trySpell(Column in, int rows, Column out) {
        if (in.kind() == ColumnKind.TEXT) {
            Columns.passThrough(in, rows, out);
            return true;
        }
        if (!Columns.isNumeric(in) && in.kind() != ColumnKind.BOOLEAN) {
            return false;
        }
        long[] slices = out.start(ColumnKind.TEXT, rows);
        for (int row = 0; row < rows; row++) {
            spell(in.kind(), in.words()[row]);
            int at = out.reserveText(ascii.length());
            byte[] bytes = out.bytes();
            for (int i = 0; i < ascii.length(); i++) {
                bytes[at + i] = (byte) ascii.charAt(i);
            }
            slices[row] = Slice.of(at, ascii.length());
        }
        out.setNullsOf(in);
        return true;
    }

    private void spell(ColumnKind kind, long word) {
        ascii.setLength(0);
        if (kind == ColumnKind.INTEGER) {
            ascii.append(word);
        } else if (kind == ColumnKind.FLOAT) {
            ascii.append(Double.longBitsToDouble(word));
        } else {
            ascii.append(word != 0);
        }
    }
}
