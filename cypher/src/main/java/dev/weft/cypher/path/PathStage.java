package dev.weft.cypher.path;

import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.batch.Operator;
import dev.weft.cypher.batch.RowNumbers;
import dev.weft.cypher.batch.Stage;
import dev.weft.cypher.eval.EvalContext;
import dev.weft.engine.column.Column;
import dev.weft.engine.work.Cancellation;

import org.jspecify.annotations.Nullable;

/// Gives a row for each path that a search finds for each input row.
final class PathStage extends Stage {
    /// A batch of long paths is cut short once its lists hold this many relationships.
    private static final int RELATIONSHIPS_PER_BATCH = 1 << 16;

    private final Walk walk;
    private final PathSearch search;
    private final Cancellation cancellation;
    private final Batch out;
    private final PathColumns columns;
    private int[] inputRows = RowNumbers.none();

    private @Nullable Batch rows;
    private int row;
    private boolean searching;

    /// Paths into a bound node may be few and far between. Their batches start at one row and double, so that EXISTS or
    /// LIMIT doesn't wait for paths that it has no use for.
    private int capacity = 1;

    PathStage(Operator input, Walk walk, PathSearch search, EvalContext context) {
        super(input);
        this.walk = walk;
        this.search = search;
        cancellation = context.cancellation();
        out = new Batch(context.slots());
        columns = new PathColumns(walk, walk.wantsRelationships());
    }

    @Override
    public @Nullable Batch next() {
        while (true) {
            cancellation.check();
            Batch source = rows;
            int count = source == null ? 0 : gather(source);
            if (source != null && count > 0) {
                capacity = Math.min(2 * capacity, Column.BATCH_ROWS);
                return columns.putIn(out.select(source, inputRows, count));
            }
            rows = input.next();
            row = -1;
            if (rows == null) {
                reset();
                return null;
            }
        }
    }

    @Override
    protected void reset() {
        rows = null;
        searching = false;
        capacity = 1;
        columns.clear();
    }

    private int gather(Batch source) {
        int most = walk.intoBound() ? capacity : Column.BATCH_ROWS;
        int count = 0;
        int listed = 0;
        columns.clear();
        while (count < most && listed < RELATIONSHIPS_PER_BATCH && nextPath(source)) {
            inputRows = RowNumbers.reserve(inputRows, count + 1);
            inputRows[count++] = row;
            listed += columns.add(search);
        }
        return count;
    }

    private boolean nextPath(Batch source) {
        while (!(searching && search.next())) {
            searching = false;
            if (row + 1 == source.size()) {
                return false;
            }
            searching = open(source, ++row);
        }
        return true;
    }

    private boolean open(Batch source, int at) {
        Column starts = source.column(walk.start().slot());
        Column targets = walk.intoBound() ? source.column(walk.end().slot()) : null;
        if (starts.isNull(at) || (targets != null && targets.isNull(at))) {
            return false;
        }
        int end = targets == null ? PathSearch.ANY_NODE : (int) targets.words()[at];
        search.open(source, at, (int) starts.words()[at], end);
        return true;
    }
}
