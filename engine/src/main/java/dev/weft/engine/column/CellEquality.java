package dev.weft.engine.column;

import dev.weft.engine.value.Equality;

/// Compares single values where they lie in their columns.
public final class CellEquality {
    private CellEquality() {}

    /// Whether Cypher's `=` is true of the two.
    public static boolean equal(Column a, int aRow, Column b, int bRow) {
        if (a.isNull(aRow) || b.isNull(bRow)) {
            return false;
        }
        long x = a.words()[aRow];
        long y = b.words()[bRow];
        return switch (a.kind() == b.kind() ? a.kind() : ColumnKind.OBJECT) {
            case INTEGER, BOOLEAN, DATE, LOCAL_TIME, NODE, RELATIONSHIP -> x == y;
            case FLOAT -> Double.longBitsToDouble(x) == Double.longBitsToDouble(y);
            case LOCAL_DATE_TIME, ZONED_TIME, ZONED_DATE_TIME -> x == y && a.extraWords()[aRow] == b.extraWords()[bRow];
            case TEXT -> Slice.equal(a.bytes(), x, b.bytes(), y);
            default -> Boolean.TRUE.equals(Equality.equal(a.get(aRow), b.get(bRow)));
        };
    }

    /// Whether a value is [#equal] to any row of `among` from `from` up to `to`.
    public static boolean occurs(Column sought, int row, Column among, int from, int to) {
        ColumnKind kind = sought.kind();
        int at = from;
        if (kind == among.kind()
                && !sought.isNull(row)
                && !among.hasNulls()
                && (kind == ColumnKind.INTEGER || kind == ColumnKind.NODE)) {
            long word = sought.words()[row];
            long[] words = among.words();
            while (at < to && words[at] != word) {
                at++;
            }
        } else {
            while (at < to && !equal(sought, row, among, at)) {
                at++;
            }
        }
        return at < to;
    }
}
