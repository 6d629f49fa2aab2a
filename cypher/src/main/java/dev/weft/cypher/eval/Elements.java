package dev.weft.cypher.eval;

import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.batch.Evaluator;
import dev.weft.cypher.batch.RowNumbers;
import dev.weft.cypher.bound.Variable;
import dev.weft.cypher.function.list.IntegerRange;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.column.Slice;
import dev.weft.engine.value.Lists;
import dev.weft.engine.work.Cancellation;

import org.jspecify.annotations.Nullable;

import java.util.Arrays;
import java.util.List;

/// Turns the elements of a column of lists into rows, a batch at a time. Each keeps the variables of its list's row.
public final class Elements {
    private final Evaluator list;
    private final int slot;
    private final Cancellation cancellation;
    private final Batch batch;
    private final Column elements;
    private int[] owners = RowNumbers.none();
    private int[] chosen = RowNumbers.none();
    private @Nullable Batch source;
    private @Nullable Column lists;
    private int row;
    private long index;

    public Elements(Evaluator list, Variable element, EvalContext context) {
        this.list = list;
        slot = element.slot();
        cancellation = context.cancellation();
        batch = new Batch(context.slots());
        elements = new Column(context.memory());
    }

    /// Null has no elements, and any other value that is not a list stands for the list of itself.
    static List<?> of(@Nullable Object value) {
        if (value == null) {
            return List.of();
        }
        return Lists.isList(value) ? Lists.elements(value) : List.of(value);
    }

    /// A range may be longer than a `List` can say.
    static long length(List<?> list) {
        return list instanceof IntegerRange range ? range.longSize() : list.size();
    }

    static void copy(List<?> list, long index, Column to) {
        if (list instanceof IntegerRange range) {
            to.appendWord(ColumnKind.INTEGER, range.longAt(index));
        } else {
            to.append(list.get((int) index));
        }
    }

    /// Starts on the lists of `rows`, and returns them.
    public Column open(Batch rows) {
        source = rows;
        lists = list.evaluate(rows);
        row = 0;
        index = 0;
        return lists;
    }

    /// Null when there are no more elements.
    public @Nullable Batch next() {
        if (source == null || lists == null) {
            return null;
        }
        cancellation.check();
        Column unboxed = lists.elements();
        if (unboxed != null) {
            gather(unboxed, lists.words(), source.size());
        } else {
            elements.clear();
            while (row < source.size() && elements.size() < Column.BATCH_ROWS) {
                takeFrom(of(lists.get(row)));
            }
        }
        if (elements.size() == 0) {
            forget();
            return null;
        }
        batch.select(source, owners, elements.size()).put(slot, elements);
        return batch;
    }

    /// Drops the elements not yet read.
    public void forget() {
        source = null;
        lists = null;
    }

    /// The row whose list gave a row of the last batch.
    int owner(int elementRow) {
        return owners[elementRow];
    }

    private void gather(Column unboxed, long[] slices, int rows) {
        int most = (int) Math.min(Column.BATCH_ROWS, (long) rows * unboxed.size());
        owners = RowNumbers.reserve(owners, most);
        chosen = RowNumbers.reserve(chosen, most);
        int size = 0;
        while (row < rows && size < most) {
            int count = Math.min(Slice.length(slices[row]) - (int) index, most - size);
            int first = Slice.start(slices[row]) + (int) index;
            for (int i = 0; i < count; i++) {
                owners[size] = row;
                chosen[size++] = first + i;
            }
            advance(count, Slice.length(slices[row]));
        }
        elements.gather(unboxed, chosen, size);
    }

    private void takeFrom(List<?> values) {
        int start = elements.size();
        int count = (int) Math.min(length(values) - index, Column.BATCH_ROWS - start);
        if (values instanceof IntegerRange range && elements.extend(ColumnKind.INTEGER, count)) {
            range.copy(index, count, elements.words(), start);
        } else {
            for (int i = 0; i < count; i++) {
                copy(values, index + i, elements);
            }
        }
        owners = RowNumbers.reserve(owners, start + count);
        Arrays.fill(owners, start, start + count, row);
        advance(count, length(values));
    }

    private void advance(int count, long length) {
        index += count;
        if (index == length) {
            index = 0;
            row++;
        }
    }
}
