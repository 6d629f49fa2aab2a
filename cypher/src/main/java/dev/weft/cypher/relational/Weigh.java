package dev.weft.cypher.relational;

import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.batch.Operator;
import dev.weft.cypher.batch.RowNumbers;
import dev.weft.cypher.batch.Stage;
import dev.weft.cypher.bound.Variable;
import dev.weft.cypher.eval.EvalContext;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;

import org.jspecify.annotations.Nullable;

import java.util.Arrays;
import java.util.List;

/// Makes one row of each run of rows that agree on the variables still needed, with the number of matches that it
/// stands for. A row that stands for none is dropped.
public final class Weigh extends Stage {
    private final List<Variable> keys;
    private final @Nullable Variable each;
    private final Variable weight;
    private final Column weights = new Column();
    private final Batch out;
    private int[] firstRows = RowNumbers.none();

    /// For each row, whether it differs from the one before: 0 if not.
    private long[] changes = {};

    /// A row comes in standing for `each` matches, or for one, and goes out standing for `weight`.
    public Weigh(Operator input, List<Variable> keys, @Nullable Variable each, Variable weight, EvalContext context) {
        super(input);
        this.keys = keys;
        this.each = each;
        this.weight = weight;
        out = new Batch(context.slots());
    }

    @Override
    public @Nullable Batch next() {
        for (Batch rows = input.next(); rows != null; rows = input.next()) {
            findChanges(rows);
            int count = dropWeightless(addRuns(rows));
            if (count > 0) {
                weights.truncate(count);
                out.select(rows, firstRows, count).put(weight.slot(), weights);
                return out;
            }
        }
        return null;
    }

    private void findChanges(Batch rows) {
        int size = rows.size();
        if (changes.length < size) {
            changes = new long[Math.max(size, 2 * changes.length)];
        }
        Arrays.fill(changes, 0, size, 0);
        changes[0] = 1;
        for (int key = 0; key < keys.size(); key++) {
            Column column = rows.column(keys.get(key).slot());
            ColumnKind kind = column.kind();
            if (column.hasNulls()
                    || !(kind == ColumnKind.NODE || kind == ColumnKind.RELATIONSHIP || kind == ColumnKind.INTEGER)) {
                Arrays.fill(changes, 0, size, 1);
                return;
            }
            long[] words = column.words();
            for (int row = 1; row < size; row++) {
                changes[row] |= words[row] ^ words[row - 1];
            }
        }
    }

    private int addRuns(Batch rows) {
        int size = rows.size();
        firstRows = RowNumbers.reserve(firstRows, size + 1);
        int runs = 0;
        for (int row = 0; row < size; row++) {
            firstRows[runs] = row;
            runs += changes[row] == 0 ? 0 : 1;
        }
        firstRows[runs] = size;
        long[] sums = weights.start(ColumnKind.INTEGER, runs);
        long[] values = each == null ? null : rows.column(each.slot()).words();
        for (int run = 0; run < runs; run++) {
            sums[run] =
                    values == null
                            ? firstRows[run + 1] - firstRows[run]
                            : sum(values, firstRows[run], firstRows[run + 1]);
        }
        return runs;
    }

    private static long sum(long[] values, int from, int to) {
        long sum = 0;
        for (int row = from; row < to; row++) {
            sum = Math.addExact(sum, values[row]);
        }
        return sum;
    }

    private int dropWeightless(int runs) {
        long[] sums = weights.words();
        int kept = 0;
        for (int run = 0; run < runs; run++) {
            firstRows[kept] = firstRows[run];
            sums[kept] = sums[run];
            kept += Long.signum(sums[run]);
        }
        return kept;
    }
}
