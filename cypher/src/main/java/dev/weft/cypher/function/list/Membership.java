package dev.weft.cypher.function.list;

import dev.weft.cypher.batch.Cells;
import dev.weft.cypher.function.Call;
import dev.weft.cypher.function.Columns;
import dev.weft.cypher.function.TypedKernel;
import dev.weft.engine.column.CellEquality;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.column.Slice;
import dev.weft.engine.heap.Holding;
import dev.weft.engine.value.Equality;
import dev.weft.engine.value.Lists;

import org.agrona.collections.Long2LongHashMap;
import org.jspecify.annotations.Nullable;

import java.util.List;
import java.util.Map;

/// The IN operator. Its kernel indexes a list that comes back row after row, as a constant or a parameter does.
public final class Membership implements TypedKernel {
    private static final long ABSENT = -1;
    private static final int LONGEST_SEARCHED = 16;

    /// Indexing a list costs about as much as searching it so many times.
    private static final int MOST_SEARCHES = 8;

    /// Two words, in a table that may be a third full.
    private static final int ENTRY_BYTES = 6 * Long.BYTES;

    private final Call call;
    private final Holding holding;
    private final Column elements;

    /// Of two different elements with one hash it holds one, and the rule finds the other.
    private Long2LongHashMap positionByHash = new Long2LongHashMap(ABSENT);

    private @Nullable Object lastList;

    /// How many rows have asked about `lastList`.
    private long asked;

    public Membership(Call call) {
        this.call = call;
        holding = new Holding(call.context().memory());
        elements = new Column(call.context().memory());
    }

    public static @Nullable Boolean rule(Call call) {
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
        Column lists = arguments[1];
        if (lists.kind() != ColumnKind.OBJECT) {
            return false;
        }
        out.start(ColumnKind.BOOLEAN, rows);
        for (int from = 0, to; from < rows; from = to) {
            to = from + 1;
            while (to < rows && lists.isSame(from, to)) {
                to++;
            }
            if (isIndexed(lists, from, to - from)) {
                lookUp(arguments, from, to, out);
            } else {
                search(arguments, from, to, out);
            }
        }
        return true;
    }

    private void lookUp(Column[] arguments, int from, int to, Column out) {
        Column sought = arguments[0];
        long[] truths = out.words();
        for (int row = from; row < to; row++) {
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
    }

    /// Goes through each row's list. The rule does, if either side may be or hide a null.
    private void search(Column[] arguments, int from, int to, Column out) {
        Column sought = arguments[0];
        Column unboxed = arguments[1].elements();
        boolean plain =
                unboxed != null
                        && !unboxed.hasNulls()
                        && sought.kind() != ColumnKind.OBJECT
                        && !arguments[1].isNull(from);
        for (int row = from; row < to; row++) {
            if (unboxed != null && plain && !sought.isNull(row)) {
                call.context().cancellation().check();
                long list = arguments[1].words()[row];
                out.words()[row] =
                        CellEquality.occurs(
                                        sought, row, unboxed, Slice.start(list), Slice.start(list) + Slice.length(list))
                                ? 1
                                : 0;
            } else {
                Columns.set(out, row, call.evaluate(arguments, row));
            }
        }
    }

    /// Indexes the list of a run of rows, once enough rows have asked about it.
    @SuppressWarnings("ReferenceEquality") // Comparing the contents would cost what the index is there to save.
    private boolean isIndexed(Column lists, int row, int rows) {
        if (lists.elements() != null
                && (rows <= MOST_SEARCHES || Slice.length(lists.words()[row]) <= LONGEST_SEARCHED)) {
            return false;
        }
        if (!(lists.get(row) instanceof List<?> list) || list instanceof IntegerRange || list.isEmpty()) {
            return false;
        }
        long before = list == lastList ? asked : 0;
        lastList = list;
        asked = before + rows;
        if (before <= MOST_SEARCHES && asked > MOST_SEARCHES) {
            holding.dropValues();
            holding.addValueBytes((long) list.size() * ENTRY_BYTES);
            elements.clear();
            positionByHash = new Long2LongHashMap(ABSENT);
            for (Object element : list) {
                positionByHash.put(Equality.hash(element), elements.size());
                elements.append(element);
            }
        }
        return asked > MOST_SEARCHES;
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
