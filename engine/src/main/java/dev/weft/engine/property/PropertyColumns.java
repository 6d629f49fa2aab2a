package dev.weft.engine.property;

import dev.weft.engine.column.Column;

import org.jspecify.annotations.Nullable;

import java.util.Arrays;
import java.util.BitSet;

/// The properties of a batch of entities: a column for each key, in the order of the keys' tokens.
///
/// A null is no property. In an update it is either *given*, and removes one, or a *gap*, where the row's map lacks the
/// key.
public final class PropertyColumns {
    private int[] keys = new int[4];
    private Column[] columns = new Column[4];
    private @Nullable BitSet[] nullsGiven = new BitSet[4];
    private int count;

    public PropertyColumns clear() {
        count = 0;
        return this;
    }

    /// Adds a column with no gaps, or replaces the key's.
    public PropertyColumns put(int key, Column column) {
        return put(key, column, null);
    }

    /// The same, for a column whose nulls are gaps but for the `given` rows. Null stands for all rows.
    public PropertyColumns put(int key, Column column, @Nullable BitSet given) {
        int at = count > 0 && key > keys[count - 1] ? -count - 1 : indexOf(key);
        if (at < 0) {
            at = -at - 1;
            if (count == keys.length) {
                keys = Arrays.copyOf(keys, 2 * count);
                columns = Arrays.copyOf(columns, 2 * count);
                nullsGiven = Arrays.copyOf(nullsGiven, 2 * count);
            }
            System.arraycopy(keys, at, keys, at + 1, count - at);
            System.arraycopy(columns, at, columns, at + 1, count - at);
            System.arraycopy(nullsGiven, at, nullsGiven, at + 1, count - at);
            keys[at] = key;
            count++;
        }
        columns[at] = column;
        nullsGiven[at] = given;
        return this;
    }

    public int count() {
        return count;
    }

    public int key(int index) {
        return keys[index];
    }

    public Column column(int index) {
        return columns[index];
    }

    public @Nullable Column find(int key) {
        int at = indexOf(key);
        return at < 0 ? null : columns[at];
    }

    /// How many values are not null.
    public long valueCount() {
        long values = 0;
        for (int i = 0; i < count; i++) {
            values += columns[i].size() - columns[i].nullCount();
        }
        return values;
    }

    /// How many values are not gaps.
    public long givenCount() {
        long values = 0;
        for (int i = 0; i < count; i++) {
            BitSet given = nullsGiven[i];
            values += columns[i].size() - (given == null ? 0 : columns[i].nullCount() - given.cardinality());
        }
        return values;
    }

    /// Negative if no column has the key.
    int indexOf(int key) {
        return Arrays.binarySearch(keys, 0, count, key);
    }

    boolean isGiven(int index, int row) {
        BitSet given = nullsGiven[index];
        return given == null || !columns[index].isNull(row) || given.get(row);
    }

    boolean hasGaps(int index) {
        BitSet given = nullsGiven[index];
        return given != null && given.cardinality() < columns[index].nullCount();
    }

    boolean removesAny(int index) {
        BitSet given = nullsGiven[index];
        return given == null ? columns[index].hasNulls() : !given.isEmpty();
    }

    /// What to [#put] with the first `size` of the given rows of a column.
    @Nullable BitSet nullsGiven(int index, int[] rows, int size) {
        BitSet all = nullsGiven[index];
        if (all == null || all.isEmpty()) {
            return all;
        }
        BitSet some = new BitSet();
        for (int row = 0; row < size; row++) {
            some.set(row, all.get(rows[row]));
        }
        return some;
    }
}
