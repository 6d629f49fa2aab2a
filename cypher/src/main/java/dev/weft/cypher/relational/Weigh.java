package dev.weft.cypher.relational;

import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.batch.Operator;
import dev.weft.cypher.batch.Stage;
import dev.weft.cypher.bound.Variable;
import dev.weft.cypher.eval.EvalContext;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;

import org.jspecify.annotations.Nullable;

import java.util.List;

/// Makes one row of each run of rows that agree on the variables still needed, with the number of matches that it
/// stands for. A row that stands for none is dropped.
public final class Weigh extends Stage {
    private final Runs runs;
    private final @Nullable Variable each;
    private final Variable weight;
    private final Column weights = new Column();
    private final Batch out;

    /// A row comes in standing for `each` matches, or for one, and goes out standing for `weight`.
    public Weigh(Operator input, List<Variable> keys, @Nullable Variable each, Variable weight, EvalContext context) {
        super(input);
        runs = new Runs(keys);
        this.each = each;
        this.weight = weight;
        out = new Batch(context.slots());
    }

    @Override
    public @Nullable Batch next() {
        for (Batch rows = input.next(); rows != null; rows = input.next()) {
            int count = dropWeightless(addRuns(rows));
            if (count > 0) {
                weights.truncate(count);
                out.select(rows, runs.firstRows(), count).put(weight.slot(), weights);
                return out;
            }
        }
        return null;
    }

    private int addRuns(Batch rows) {
        int count = runs.find(rows);
        int[] firstRows = runs.firstRows();
        long[] sums = weights.start(ColumnKind.INTEGER, count);
        long[] values = each == null ? null : rows.column(each.slot()).words();
        for (int run = 0; run < count; run++) {
            sums[run] =
                    values == null
                            ? firstRows[run + 1] - firstRows[run]
                            : sum(values, firstRows[run], firstRows[run + 1]);
        }
        return count;
    }

    private static long sum(long[] values, int from, int to) {
        long sum = 0;
        for (int row = from; row < to; row++) {
            sum = Math.addExact(sum, values[row]);
        }
        return sum;
    }

    private int dropWeightless(int count) {
        int[] firstRows = runs.firstRows();
        long[] sums = weights.words();
        int kept = 0;
        for (int run = 0; run < count; run++) {
            firstRows[kept] = firstRows[run];
            sums[kept] = sums[run];
            kept += Long.signum(sums[run]);
        }
        return kept;
    }
}
