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
            case INTEGER, BOOLEAN, DATE, LOCAL_TIME -> x == y;
            case LOCAL_DATE_TIME, ZONED_TIME, ZONED_DATE_TIME -> x == y && a.extraWords()[aRow] == b.extraWords()[bRow];
            case TEXT -> Slice.equal(a.bytes(), x, b.bytes(), y);
            default -> Boolean.TRUE.equals(Equality.equal(a.get(aRow), b.get(bRow)));
        };
    }
}
