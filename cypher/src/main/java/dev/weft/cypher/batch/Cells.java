package dev.weft.cypher.batch;

import dev.weft.engine.bytes.Bytes;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.column.Pair;
import dev.weft.engine.column.Slice;
import dev.weft.engine.value.Equality;
import dev.weft.engine.value.Ordering;

/// [Ordering] and [Equality] for values that lie in columns. Nothing is boxed unless the columns' kinds differ.
public final class Cells {
    private static final long NULL_HASH = Equality.hash((Object) null);

    private Cells() {}

    /// The order of ORDER BY.
    public static int compare(Column a, int aRow, Column b, int bRow) {
        if (a.isNull(aRow) || b.isNull(bRow)) {
            return Boolean.compare(a.isNull(aRow), b.isNull(bRow));
        }
        long x = a.words()[aRow];
        long y = b.words()[bRow];
        return switch (a.kind() == b.kind() ? a.kind() : ColumnKind.OBJECT) {
            case BOOLEAN, INTEGER, DATE, LOCAL_TIME -> Ordering.compare(x, y);
            case FLOAT -> Ordering.compare(Double.longBitsToDouble(x), Double.longBitsToDouble(y));
            case TEXT ->
                    Ordering.compare(
                            a.bytes(), Slice.start(x), Slice.length(x), b.bytes(), Slice.start(y), Slice.length(y));
            case LOCAL_DATE_TIME, ZONED_TIME, ZONED_DATE_TIME ->
                    x != y ? Ordering.compare(x, y) : Ordering.compare(a.extraWords()[aRow], b.extraWords()[bRow]);
            case NODE, RELATIONSHIP -> Integer.compareUnsigned(Pair.low(x), Pair.low(y));
            case NULL, OBJECT -> compareOthers(a, aRow, b, bRow);
        };
    }

    /// Whether two values belong to one group.
    public static boolean equivalent(Column a, int aRow, Column b, int bRow) {
        if (a == b && a.isSame(aRow, bRow)) {
            return true;
        }
        if (a.kind() == ColumnKind.OBJECT && a.elements() == null) {
            return Equality.equivalent(a.get(aRow), b.get(bRow));
        }
        if (a.kind() != ColumnKind.TEXT || b.kind() != ColumnKind.TEXT) {
            return compare(a, aRow, b, bRow) == 0;
        }
        return a.isNull(aRow) == b.isNull(bRow) && Slice.equal(a.bytes(), a.words()[aRow], b.bytes(), b.words()[bRow]);
    }

    /// Alike for equivalent values, whatever the kinds of their columns.
    public static long hash(Column column, int row) {
        if (column.isNull(row)) {
            return NULL_HASH;
        }
        long word = column.words()[row];
        return switch (column.kind()) {
            case BOOLEAN, INTEGER, DATE, LOCAL_TIME -> Equality.hash(word);
            case FLOAT -> Equality.hash(Double.longBitsToDouble(word));
            case TEXT -> Equality.hash(column.bytes(), Slice.start(word), Slice.length(word));
            case LOCAL_DATE_TIME, ZONED_TIME, ZONED_DATE_TIME -> Equality.hashDateTime(word, column.extraWords()[row]);
            case NODE, RELATIONSHIP -> Equality.hash((long) Pair.low(word));
            case NULL, OBJECT -> hashOther(column, row);
        };
    }

    private static int compareOthers(Column a, int aRow, Column b, int bRow) {
        Column aElements = a.elements();
        Column bElements = b.elements();
        if (aElements == null || bElements == null) {
            return Ordering.compare(a.get(aRow), b.get(bRow));
        }
        long x = a.words()[aRow];
        long y = b.words()[bRow];
        int comparison = 0;
        for (int i = 0; comparison == 0 && i < Math.min(Slice.length(x), Slice.length(y)); i++) {
            comparison = compare(aElements, Slice.start(x) + i, bElements, Slice.start(y) + i);
        }
        return comparison != 0 ? comparison : Integer.compare(Slice.length(x), Slice.length(y));
    }

    private static long hashOther(Column column, int row) {
        Column elements = column.elements();
        long list = column.words()[row];
        if (elements == null || Slice.length(list) > Column.LONGEST_COPIED_LIST) {
            return Equality.hash(column.get(row));
        }
        long hash = Equality.hash((long) Slice.length(list));
        for (int i = 0; i < Slice.length(list); i++) {
            hash = Bytes.mix(hash, hash(elements, Slice.start(list) + i));
        }
        return hash;
    }
}
