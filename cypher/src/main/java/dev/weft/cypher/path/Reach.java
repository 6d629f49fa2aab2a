package dev.weft.cypher.path;

import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.batch.Operator;
import dev.weft.cypher.batch.RowNumbers;
import dev.weft.cypher.batch.Stage;
import dev.weft.cypher.eval.EvalContext;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.graph.GraphView;
import dev.weft.engine.work.Workers;

import org.jspecify.annotations.Nullable;

import java.util.Arrays;

/// A row for each node that a [Course] leads to from each input row, or from any of them.
public final class Reach extends Stage {
    private final Course course;
    private final HopFilter filter;
    private final Workers workers;
    private final Column ends = new Column();
    private final Batch out;

    private @Nullable Flood flood;
    private int[] inputRows = RowNumbers.none();
    private @Nullable Batch rows;
    private int row;
    private boolean searching;

    /// Batches start small and grow, so that a reader who needs a few ends doesn't wait for a thousand.
    private int capacity;

    public Reach(Operator input, Course course, GraphView graph, Workers workers, EvalContext context) {
        super(input);
        this.course = course;
        this.workers = workers;
        filter = new HopFilter(course.excluded(), graph, false, context);
        out = new Batch(context.slots());
    }

    @Override
    public @Nullable Batch next() {
        flood = flood != null ? flood : new Flood(course, filter, workers);
        capacity = course.stopsEarly() ? Math.clamp(8L * capacity, 1, Column.BATCH_ROWS) : Column.BATCH_ROWS;
        long[] nodes = ends.start(ColumnKind.NODE, capacity);
        int count = course.pooled() ? fillFromAll(flood, nodes) : fillFromEach(flood, nodes);
        if (count == 0) {
            reset();
            return null;
        }
        ends.truncate(count);
        (rows == null ? out.reset(count) : out.select(rows, inputRows, count)).put(course.end().slot(), ends);
        return out;
    }

    @Override
    protected void reset() {
        rows = null;
        searching = false;
        capacity = 0;
    }

    @Override
    public void close() {
        super.close();
        flood = null;
    }

    private int fillFromAll(Flood search, long[] nodes) {
        if (!searching) {
            searching = true;
            search.restart();
            for (Batch batch = input.next(); batch != null; batch = input.next()) {
                long[] starts = batch.column(course.start().slot()).words();
                for (int i = 0; i < batch.size(); i++) {
                    search.addStart((int) starts[i]);
                }
            }
            filter.open(new Batch(filter.context.slots()).reset(1), 0);
        }
        return search.fill(nodes, 0, capacity);
    }

    private int fillFromEach(Flood search, long[] nodes) {
        inputRows = RowNumbers.reserve(inputRows, capacity);
        int count = 0;
        while (count < capacity && (searching || startNextRow(search, count == 0))) {
            int end = search.fill(nodes, count, capacity);
            Arrays.fill(inputRows, count, end, row);
            searching = end == capacity;
            count = end;
        }
        return count;
    }

    private boolean startNextRow(Flood search, boolean mayLeaveBatch) {
        if (rows == null || row + 1 == rows.size()) {
            if (!mayLeaveBatch || (rows = input.next()) == null) {
                return false;
            }
            row = -1;
        }
        filter.open(rows, ++row);
        search.restart();
        search.addStart((int) rows.column(course.start().slot()).words()[row]);
        return true;
    }
}
