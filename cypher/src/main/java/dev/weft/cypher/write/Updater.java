package dev.weft.cypher.write;

import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.batch.RowRange;
import dev.weft.cypher.load.RowReports;
import dev.weft.cypher.plan.Mutations;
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

    Updater(Mutations mutations, Writing writing) {
        this.writing = writing;
        this.rowByRow = mutations.rowByRow();
        this.runs = mutations.contacts() == null ? null : new IndependentRuns(mutations.contacts());
        this.writes = new Write[mutations.writes().size()];
        Arrays.setAll(writes, i -> Write.of(mutations.writes().get(i), mutations.blind(), writing));
        this.range = new RowRange(writing.context().slots());
    }

    Batch update(Batch rows) {
        for (int from = 0, to; writes.length > 0 && from < rows.size(); from = to) {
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
}
