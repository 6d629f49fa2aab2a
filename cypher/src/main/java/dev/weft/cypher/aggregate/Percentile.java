package dev.weft.cypher.aggregate;

import dev.weft.cypher.batch.RowSorter;
import dev.weft.cypher.eval.EvalContext;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.column.Copying;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.heap.Holding;
import dev.weft.engine.value.ValueText;

import org.jspecify.annotations.Nullable;

import java.util.Arrays;

/// `percentileCont` and `percentileDisc`. The fraction is read from the first row of each group that has a value.
final class Percentile extends Accumulator {
    private static final int EMPTY_SAMPLE_BYTES = 96;

    /// A word, and the slack of an array that doubles.
    private static final int VALUE_BYTES = 2 * Long.BYTES;

    private final AggregateFunction function;
    private final Holding holding;
    private final RowSorter sorter;
    private @Nullable Column[] samples = {};
    private double[] fractions = {};

    Percentile(AggregateFunction function, EvalContext context) {
        this.function = function;
        sorter = new RowSorter(new boolean[] {false}, null, context.cancellation(), context.memory());
        holding = new Holding(context.memory());
    }

    @Override
    int bytesPerGroup() {
        return Integer.BYTES + Double.BYTES;
    }

    @Override
    void grow(int groups) {
        samples = Arrays.copyOf(samples, groups);
        fractions = Arrays.copyOf(fractions, groups);
    }

    @Override
    void add(Column[] arguments, int[] groups, int rows) {
        Column values = arguments[0];
        holding.addValueBytes((long) (rows - values.nullCount()) * VALUE_BYTES);
        boolean numeric = values.kind() == ColumnKind.INTEGER || values.kind() == ColumnKind.FLOAT;
        for (int row = 0; row < rows; row++) {
            if (values.isNull(row)) {
                continue;
            }
            if (!numeric && !(values.get(row) instanceof Number)) {
                throw notANumber(function, "numbers", values.get(row));
            }
            Column sample = samples[groups[row]];
            if (sample == null) {
                sample = start(groups[row], fraction(arguments[1].get(row)));
            }
            sample.appendRow(values, row);
        }
    }

    @Override
    void merge(Accumulator other, int[] from, int[] to, int count) {
        Percentile part = (Percentile) other;
        for (int i = 0; i < count; i++) {
            Column values = part.samples[from[i]];
            if (values == null) {
                continue;
            }
            Column sample = samples[to[i]];
            if (sample == null) {
                sample = start(to[i], part.fractions[from[i]]);
            }
            holding.addValueBytes((long) values.size() * VALUE_BYTES);
            Copying.appendAll(values, sample);
        }
    }

    @Override
    void appendResult(int group, Column out) {
        Column sample = samples[group];
        if (sample == null) {
            out.appendNull();
            return;
        }
        int[] order = sorter.sort(new Column[] {sample});
        if (function == AggregateFunction.PERCENTILE_DISC) {
            int rank = (int) Math.ceil(fractions[group] * sample.size());
            out.appendRow(sample, order[Math.max(rank - 1, 0)]);
            return;
        }
        double place = fractions[group] * (sample.size() - 1);
        int below = (int) place;
        if (below == place) {
            out.appendRow(sample, order[below]);
        } else {
            out.append(
                    numberAt(sample, order[below], function) * (below + 1 - place)
                            + numberAt(sample, order[below + 1], function) * (place - below));
        }
    }

    @Override
    void clear() {
        Arrays.fill(samples, 0, groupCount(), null);
        holding.dropValues();
    }

    private Column start(int group, double fraction) {
        holding.addValueBytes(EMPTY_SAMPLE_BYTES);
        Column sample = new Column();
        samples[group] = sample;
        fractions[group] = fraction;
        return sample;
    }

    private double fraction(@Nullable Object value) {
        if (value instanceof Number number && number.doubleValue() >= 0 && number.doubleValue() <= 1) {
            return number.doubleValue();
        }
        throw new WeftException(
                value instanceof Number ? ErrorCode.ARGUMENT : ErrorCode.TYPE,
                "The second argument of %s() must be a number in the range 0.0 to 1.0, but is %s."
                        .formatted(function.cypherName(), ValueText.describe(value)));
    }
}
