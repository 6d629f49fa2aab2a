package dev.weft.cypher.aggregate;

import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.heap.Recycler;

import java.util.Arrays;

/// `count(value)`, and with no arguments `count(*)`.
final class Count extends Accumulator {
    private final Recycler recycler;
    private long[] counts = {};

    Count(Recycler recycler) {
        this.recycler = recycler;
    }

    long of(int group) {
        return counts[group];
    }

    @Override
    int bytesPerGroup() {
        return Long.BYTES;
    }

    @Override
    void grow(int groups) {
        counts = recycler.longer(counts, groups);
    }

    @Override
    void add(Column[] arguments, int[] groups, int rows) {
        if (groupCount() == 1) {
            counts[0] += rows - (arguments.length > 0 ? arguments[0].nullCount() : 0);
        } else if (arguments.length > 0 && arguments[0].hasNulls()) {
            Column values = arguments[0];
            for (int row = 0; row < rows; row++) {
                counts[groups[row]] += values.isNull(row) ? 0 : 1;
            }
        } else {
            for (int row = 0; row < rows; row++) {
                counts[groups[row]]++;
            }
        }
    }

    @Override
    void merge(Accumulator other, int[] from, int[] to, int count) {
        long[] others = ((Count) other).counts;
        for (int i = 0; i < count; i++) {
            counts[to[i]] += others[from[i]];
        }
    }

    @Override
    void appendResult(int group, Column out) {
        out.appendWord(ColumnKind.INTEGER, counts[group]);
    }

    @Override
    void clear() {
        Arrays.fill(counts, 0, groupCount(), 0);
    }
}
