package dev.weft.cypher.function;

import static java.util.Objects.requireNonNull;

import dev.weft.cypher.batch.Cells;
import dev.weft.engine.column.CellEquality;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.column.Slice;
import dev.weft.engine.value.Equality;
import dev.weft.engine.value.Lists;

import org.agrona.collections.Long2LongHashMap;
import org.jspecify.annotations.Nullable;

import java.util.List;
import java.util.Map;

/// The IN operator. Its kernel indexes a list that comes back row after row, as a constant or a parameter does.
final class Membership implements TypedKernel {
    private static final long ABSENT = -1;
    private static final int LONGEST_SEARCHED = 16;

    private final Call call;
    private final Column elements = new Column();

    /// Of two different elements with one hash it holds one, and the rule finds the other.
    private final Long2LongHashMap positionByHash = new Long2LongHashMap(ABSENT);

    private @Nullable Object lastList;
    private boolean indexed;

    Membership(Call call) {
        this.call = call;
    }

    static @Nullable Boolean rule(Call call) {
        Object sought = call.nullable(0);
        Object container = call.nullable(1);
        if (container == null || !Lists.isList(container)) {
            // A single value counts as a list of itself.
            return Equality.equal(sought, container);
        }
        if (container instanceof IntegerRange range && sought != null) {
            return sought instanceof Number number
                    && Equality.equivalent(number, (Object) number.longValue())
                    && range.includes(number.longValue());
        }
        List<?> list = Lists.elements(container);
        if (sought == null) {
            return list.isEmpty() ? false : null;
        }
        Boolean found = false;
        for (Object element : list) {
            Boolean equal = Equality.equal(sought, element);
            if (equal == null) {
                found = null;
            } else if (equal) {
                return true;
            }
        }
        return found;
    }

    @Override
    public boolean tryApply(Column[] arguments, int rows, Column out) {
        Column unboxed = arguments[1].elements();
        if (unboxed != null && !isOneLongList(arguments[1], rows)) {
            return trySearch(arguments[0], arguments[1], unboxed, rows, out);
        }
        if (rows == 0
                || !isOneList(arguments[1], rows)
                || !index((List<?>) requireNonNull(arguments[1].get(0)), rows)) {
            return false;
        }
        Column sought = arguments[0];
        long[] truths = out.start(ColumnKind.BOOLEAN, rows);
        for (int row = 0; row < rows; row++) {
            long position = positionByHash.get(Cells.hash(sought, row));
            boolean hit = position != ABSENT;
            if (sought.isNull(row)) {
                out.setNull(row);
            } else if (hit && isEqual(sought, row, (int) position)) {
                truths[row] = 1;
            } else if (hit || mayHideNulls(sought, row)) {
                Columns.set(out, row, call.evaluate(arguments, row));
            } else if (elements.hasNulls()) {
                out.setNull(row);
            } else {
                truths[row] = 0;
            }
        }
        return true;
    }

    /// Goes through each row's list, where neither side can be or hide a null.
    private static boolean trySearch(Column sought, Column lists, Column unboxed, int rows, Column out) {
        if (sought.kind() != unboxed.kind() || sought.kind() == ColumnKind.OBJECT || unboxed.hasNulls()) {
            return false;
        }
        long[] truths = out.start(ColumnKind.BOOLEAN, rows);
        for (int row = 0; row < rows; row++) {
            int at = Slice.start(lists.words()[row]);
            int end = at + Slice.length(lists.words()[row]);
            if (sought.isNull(row) && at < end) {
                out.setNull(row);
                continue;
            }
            truths[row] = CellEquality.occurs(sought, row, unboxed, at, end) ? 1 : 0;
        }
        out.setNullsOf(lists);
        return true;
    }

    /// For lists that are not boxed.
    private static boolean isOneLongList(Column lists, int rows) {
        return rows > 0
                && Slice.length(lists.words()[0]) > LONGEST_SEARCHED
                && lists.words()[0] == lists.words()[rows - 1];
    }

    @SuppressWarnings("ReferenceEquality") // Comparing the contents would cost what the index is there to save.
    private static boolean isOneList(Column lists, int rows) {
        if (lists.kind() != ColumnKind.OBJECT
                || !(lists.get(0) instanceof List<?> list)
                || list instanceof IntegerRange) {
            return false;
        }
        int row = 1;
        while (row < rows && lists.get(row) == list) {
            row++;
        }
        return row == rows && !list.isEmpty();
    }

    /// Declines a list that only one row has asked about so far.
    @SuppressWarnings("ReferenceEquality")
    private boolean index(List<?> list, int rows) {
        boolean recurs = list == lastList || rows > 1;
        indexed &= list == lastList;
        lastList = list;
        if (recurs && !indexed) {
            elements.clear();
            positionByHash.clear();
            for (Object element : list) {
                positionByHash.put(Equality.hash(element), elements.size());
                elements.append(element);
            }
            indexed = true;
        }
        return indexed;
    }

    /// Equivalence is equality, except where there may be a NaN or a nested null.
    private boolean isEqual(Column sought, int row, int position) {
        boolean subtle = sought.kind() == ColumnKind.FLOAT || sought.kind() == ColumnKind.OBJECT;
        return subtle
                ? Boolean.TRUE.equals(Equality.equal(sought.get(row), elements.get(position)))
                : Cells.equivalent(sought, row, elements, position);
    }

    /// A list or a map that equals no element may still give null, through a null inside either.
    private static boolean mayHideNulls(Column sought, int row) {
        return sought.kind() == ColumnKind.OBJECT
                && (Lists.isList(sought.get(row)) || sought.get(row) instanceof Map<?, ?>);
    }
}
