package dev.weft.cypher.relational;

import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.batch.Operator;
import dev.weft.cypher.batch.RowNumbers;
import dev.weft.cypher.batch.Stage;
import dev.weft.cypher.eval.EvalContext;
import dev.weft.cypher.plan.Op;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;

import org.jspecify.annotations.Nullable;

import java.util.Arrays;

/// Makes one row of each run of rows that agree on the variables still needed, with the number of matches that it
/// stands for. A row that stands for none is dropped.
public final class Weigh extends Stage {
    private final Op.Weigh op;
    private final Column weights = new Column();
    private final Batch out;
    private int[] firstRows = RowNumbers.none();

    /// For each row, whether it differs from the one before: 0 if not.
    private long[] changes = {};

    public Weigh(Operator input, Op.Weigh op, EvalContext context) {
        super(input);
        this.op = op;
        out = new Batch(context.slots());
    }

    @Override
    public @Nullable Batch next() {
        for (Batch rows = input.next(); rows != null; rows = input.next()) {
            findChanges(rows);
            int count = dropWeightless(addRuns(rows));
            if (count > 0) {
                weights.truncate(count);
                out.select(rows, firstRows, count).put(op.weight().slot(), weights);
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
        for (int key = 0; key < op.keys().size(); key++) {
            Column column = rows.column(op.keys().get(key).slot());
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
        long[] each = op.each() == null ? null : rows.column(op.each().slot()).words();
        for (int run = 0; run < runs; run++) {
            sums[run] =
                    each == null ? firstRows[run + 1] - firstRows[run] : sum(each, firstRows[run], firstRows[run + 1]);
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
