package dev.weft.cypher.aggregate;

import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.heap.Recycler;
import dev.weft.engine.value.ValueText;

import org.jspecify.annotations.Nullable;

/// The state of one aggregating function, for every group.
abstract class Accumulator {
    private int groupCount;
    private int capacity;

    /// Makes room for groups up to `count`. New ones are empty.
    void setGroupCount(int count) {
        if (count > capacity) {
            capacity = Recycler.fit(Math.max(count, 2 * capacity));
            grow(capacity);
        }
        groupCount = count;
    }

    /// When it is 1, [#add] need not look at the rows' groups.
    final int groupCount() {
        return groupCount;
    }

    /// What a group takes before it has any values.
    abstract int bytesPerGroup();

    /// Lengthens whatever arrays have an entry for each group.
    void grow(int groups) {}

    /// Adds each row of `arguments` to its group.
    abstract void add(Column[] arguments, int[] groups, int rows);

    /// Adds `count` groups of another accumulator of the same function to groups of this: `from[i]` to `to[i]`.
    abstract void merge(Accumulator other, int[] from, int[] to, int count);

    void appendResults(int firstGroup, int count, Column out) {
        for (int group = firstGroup; group < firstGroup + count; group++) {
            appendResult(group, out);
        }
    }

    abstract void appendResult(int group, Column out);

    /// Empties every group, but leaves their count.
    abstract void clear();

    static WeftException notANumber(AggregateFunction function, String accepted, @Nullable Object value) {
        return new WeftException(
                ErrorCode.TYPE,
                "%s() can only handle %s and null, but got %s. Convert text with toInteger() or toFloat()."
                        .formatted(function.cypherName(), accepted, ValueText.describe(value)));
    }

    /// The value of a row that is not null.
    static double numberAt(Column values, int row, AggregateFunction function) {
        if (values.kind() == ColumnKind.INTEGER) {
            return (double) values.words()[row];
        }
        if (values.kind() == ColumnKind.FLOAT) {
            return Double.longBitsToDouble(values.words()[row]);
        }
        if (values.get(row) instanceof Number number) {
            return number.doubleValue();
        }
        throw notANumber(function, "numbers", values.get(row));
    }
}
