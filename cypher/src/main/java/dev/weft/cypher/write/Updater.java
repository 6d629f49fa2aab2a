package dev.weft.cypher.write;

import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.batch.RowRange;
import dev.weft.cypher.load.RowReports;
import dev.weft.cypher.plan.Mutations;
import dev.weft.cypher.plan.Recurrence;
import dev.weft.engine.error.WeftException;

import org.jspecify.annotations.Nullable;

import java.util.Arrays;

/// Applies the changes of a SET or a REMOVE, to as many rows at once as can't affect each other.
final class Updater {
    private final Writing writing;
    private final boolean rowByRow;
    private final @Nullable IndependentRuns runs;
    private final Write[] writes;
    private final RowRange range;
    private final @Nullable Recurrence recurrence;
    private @Nullable RunningTotals totals;

    Updater(Mutations mutations, Writing writing) {
        this.recurrence = mutations.recurrence();
        this.writing = writing;
        this.rowByRow = mutations.rowByRow();
        this.runs = mutations.contacts() == null ? null : new IndependentRuns(mutations.contacts());
        this.writes = new Write[mutations.writes().size()];
        Arrays.setAll(writes, i -> Write.of(mutations.writes().get(i), mutations.blind(), writing));
        this.range = new RowRange(writing.context().slots());
    }

    Batch update(Batch rows) {
        if (totals == null && recurrence != null && rows.size() >= RunningTotals.FEWEST_ROWS) {
            totals = new RunningTotals(recurrence, writing);
        }
        int taken = totals == null || rows.size() == 0 ? 0 : totals.take(rows);
        for (int from = taken, to; writes.length > 0 && from < rows.size(); from = to) {
            writing.context().cancellation().check();
            to = rowByRow ? from + 1 : runs != null ? runs.end(rows, from) : rows.size();
            Batch some = range.of(rows, from, to);
            try {
                for (Write write : writes) {
                    write.apply(some);
                }
            } catch (WeftException failure) {
                throw writing.context().reports().blame(failure, some, RowReports.ANY_ROW);
            }
        }
        return rows;
    }

    /// Comes when the rows have run out, and writes what has been held back.
    void finish() {
        if (totals != null) {
            totals.flush();
        }
    }
}
