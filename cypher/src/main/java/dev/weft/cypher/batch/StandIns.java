package dev.weft.cypher.batch;

import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.heap.Holding;
import dev.weft.engine.value.Equality;
import dev.weft.engine.value.Ordering;
import dev.weft.engine.value.ValueType;
import dev.weft.engine.work.Cancellation;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;

/// Boxed values have no words to sort by. This finds typed columns that sort as they do.
final class StandIns {
    /// A number, a reference to a value, and a rank.
    private static final int RANKED_ROW_BYTES = 48;

    private static final int PART_BYTES = 32;
    private static final int MOST_COLUMNS = 24;

    /// Rows may share a longer text, which a column would copy for each of them.
    private static final int LONGEST_COPIED_TEXT = 1024;

    private static final Set<ValueType> COMPOUND =
            EnumSet.of(ValueType.LIST, ValueType.MAP, ValueType.PATH, ValueType.POINT);

    private final Holding holding;
    private final Cancellation cancellation;
    private final List<Column> columns = new ArrayList<>();

    /// How many more columns there may be for the parts of values.
    private int partsLeft = MOST_COLUMNS;

    private StandIns(Holding holding, Cancellation cancellation) {
        this.holding = holding;
        this.cancellation = cancellation;
    }

    /// Sorting by these columns, the first one first, is sorting by `key`. They are charged to `holding` as values.
    static List<Column> of(Column key, Holding holding, Cancellation cancellation) {
        if (key.kind() != ColumnKind.OBJECT) {
            return List.of(key);
        }
        StandIns standIns = new StandIns(holding, cancellation);
        holding.addValueBytes((long) key.size() * PART_BYTES);
        @Nullable Object[] values = new Object[key.size()];
        Arrays.setAll(values, key::get);
        standIns.add(values);
        return standIns.columns;
    }

    private void add(@Nullable Object[] values) {
        cancellation.check();
        Set<ValueType> types = EnumSet.noneOf(ValueType.class);
        for (Object value : values) {
            types.add(ValueType.of(value));
        }
        boolean hasNulls = types.remove(ValueType.NULL);
        boolean compound = types.size() == 1 && COMPOUND.containsAll(types);
        if (!(compound ? tryAddParts(values, hasNulls) : tryAddWords(values, types.contains(ValueType.FLOAT)))) {
            addRanks(values);
        }
    }

    /// Integers join floats if that rounds none of them.
    private boolean tryAddWords(@Nullable Object[] values, boolean asFloats) {
        Column words = new Column();
        for (int row = 0; row < values.length && words.kind() != ColumnKind.OBJECT; row++) {
            if (values[row] instanceof String text) {
                if (text.length() > LONGEST_COPIED_TEXT) {
                    return false;
                }
                holding.addValueBytes(2L * text.length());
            }
            words.append(
                    asFloats
                                    && values[row] instanceof Long integer
                                    && Equality.equal(integer.longValue(), integer.doubleValue())
                            ? (Object) integer.doubleValue()
                            : values[row]);
        }
        return words.kind() != ColumnKind.OBJECT && columns.add(words);
    }

    /// Short lists sort by their first elements, then by their second, and so on. One that has ended comes first.
    private boolean tryAddParts(@Nullable Object[] values, boolean hasNulls) {
        List<?>[] lists = new List<?>[values.length];
        int shortest = Integer.MAX_VALUE;
        int longest = 0;
        for (int row = 0; row < values.length; row++) {
            Object value = values[row];
            lists[row] = value == null ? List.of() : Ordering.parts(value);
            shortest = value == null ? shortest : Math.min(shortest, lists[row].size());
            longest = Math.max(longest, lists[row].size());
            if (longest > partsLeft) {
                return false;
            }
        }
        partsLeft -= longest;
        holding.addValueBytes((longest + 1L) * values.length * PART_BYTES);
        if (hasNulls || longest == 0) {
            addFlags(values.length, row -> values[row] == null);
        }
        for (int i = 0; i < longest; i++) {
            int place = i;
            if (place >= shortest) {
                addFlags(values.length, row -> place < lists[row].size());
            }
            @Nullable Object[] parts = new Object[values.length];
            for (int row = 0; row < values.length; row++) {
                parts[row] = place < lists[row].size() ? lists[row].get(place) : null;
            }
            add(parts);
        }
        return true;
    }

    private void addFlags(int rows, IntPredicate flag) {
        Column flags = new Column();
        long[] words = flags.start(ColumnKind.BOOLEAN, rows);
        for (int row = 0; row < rows; row++) {
            words[row] = flag.test(row) ? 1 : 0;
        }
        columns.add(flags);
    }

    /// Any other values are compared, and their ranks take their place.
    private void addRanks(@Nullable Object[] values) {
        record Cell(int row, @Nullable Object value) {}
        holding.addValueBytes((long) values.length * RANKED_ROW_BYTES);
        Cell[] cells = new Cell[values.length];
        Arrays.setAll(cells, row -> new Cell(row, values[row]));
        Arrays.sort(
                cells,
                (a, b) -> {
                    if (a.row % Column.BATCH_ROWS == 0) {
                        cancellation.check();
                    }
                    return Ordering.compare(a.value, b.value);
                });
        Column ranks = new Column();
        long[] words = ranks.start(ColumnKind.INTEGER, cells.length);
        for (int i = 0; i < cells.length; i++) {
            boolean tied = i > 0 && Ordering.compare(cells[i - 1].value, cells[i].value) == 0;
            words[cells[i].row] = tied ? words[cells[i - 1].row] : i;
        }
        columns.add(ranks);
    }
}
