package dev.weft.cypher.aggregate;

import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;

import java.util.Arrays;

/// `stDev` and `stDevP`, from a running mean and sum of squared deviations, which large values do not swamp.
final class Deviation extends Accumulator {
    private final AggregateFunction function;
    private long[] counts = {};
    private double[] means = {};
    private double[] squares = {};

    Deviation(AggregateFunction function) {
        this.function = function;
    }

    @Override
    int bytesPerGroup() {
        return 3 * Long.BYTES;
    }

    @Override
    void grow(int groups) {
        counts = Arrays.copyOf(counts, groups);
        means = Arrays.copyOf(means, groups);
        squares = Arrays.copyOf(squares, groups);
    }

    @Override
    void add(Column[] arguments, int[] groups, int rows) {
        Column values = arguments[0];
        for (int row = 0; row < rows; row++) {
            if (!values.isNull(row)) {
                combine(groups[row], 1, numberAt(values, row, function), 0);
            }
        }
    }

    @Override
    void merge(Accumulator other, int[] from, int[] to, int count) {
        Deviation part = (Deviation) other;
        for (int i = 0; i < count; i++) {
            if (part.counts[from[i]] > 0) {
                combine(to[i], part.counts[from[i]], part.means[from[i]], part.squares[from[i]]);
            }
        }
    }

    @Override
    void appendResult(int group, Column out) {
        long count = counts[group];
        long freedom = function == AggregateFunction.STDEV ? count - 1 : count;
        double deviation = count < 2 ? 0 : Math.sqrt(squares[group] / freedom);
        out.appendWord(ColumnKind.FLOAT, Double.doubleToRawLongBits(deviation));
    }

    @Override
    void clear() {
        Arrays.fill(counts, 0, groupCount(), 0);
        Arrays.fill(means, 0, groupCount(), 0);
        Arrays.fill(squares, 0, groupCount(), 0);
    }

    /// Chan's formula for joining two samples. One value is a sample too.
    private void combine(int group, long count, double mean, double squareSum) {
        long before = counts[group];
        double distance = mean - means[group];
        double shift = distance * ((double) count / (before + count));
        counts[group] = before + count;
        means[group] += shift;
        squares[group] += squareSum + before * shift * distance;
    }
}
