package dev.weft.cypher.session;

import dev.weft.api.Summary;
import dev.weft.api.wire.RowSink;
import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.batch.Operator;
import dev.weft.cypher.pipeline.Execution;
import dev.weft.cypher.plan.Plan;
import dev.weft.engine.column.Column;
import dev.weft.engine.graph.GraphTransaction;

import org.jspecify.annotations.Nullable;

/// A query whose operators are still at work. It hands out their rows one at a time.
final class RunningQuery {
    private final Execution execution;
    private final Plan plan;
    private final Summary.Effect effect;
    private final GraphTransaction transaction;
    final ResultValues values;
    private final Column[] columns;
    private @Nullable Operator root;
    private int size;
    private int position;

    RunningQuery(Plan plan, Summary.Effect effect, Execution execution, GraphTransaction transaction) {
        this.plan = plan;
        this.effect = effect;
        this.execution = execution;
        this.transaction = transaction;
        this.values = new ResultValues(transaction);
        this.columns = new Column[plan.columns().size()];
    }

    /// Does all of the query's writes, since the plan lets no row out before them, and meets any conflict.
    void start() {
        root = execution.start();
        if (effect != Summary.Effect.READ || plan.runsBatches() || columns.length == 0) {
            boolean more = fetch();
            while (more && columns.length == 0) {
                more = fetch();
            }
            transaction.nextCommand();
        }
    }

    /// Null at the end.
    @Nullable Object @Nullable [] nextRow() {
        if (position == size && !fetch()) {
            return null;
        }
        @Nullable Object[] row = new Object[columns.length];
        for (int i = 0; i < row.length; i++) {
            row[i] = values.export(columns[i].get(position));
        }
        position++;
        return row;
    }

    /// False at the end.
    boolean sendRow(RowSink sink) {
        if (position == size && !fetch()) {
            return false;
        }
        for (Column column : columns) {
            values.send(column, position, sink);
        }
        position++;
        return true;
    }

    Summary finish() {
        // A profile is of the whole statement, even if the client drops the rows.
        while (execution.profile().isOn() && root != null) {
            fetch();
        }
        close();
        transaction.endStatement();
        return new Summary(effect, execution.counters(), execution.notifications(), execution.profile().describe());
    }

    void close() {
        execution.close();
    }

    private boolean fetch() {
        Batch rows = root == null ? null : root.next();
        position = 0;
        size = rows == null ? 0 : rows.size();
        if (rows == null) {
            root = null;
            return false;
        }
        for (int i = 0; i < columns.length; i++) {
            columns[i] = rows.column(plan.columns().get(i).variable().slot());
        }
        return true;
    }
}
