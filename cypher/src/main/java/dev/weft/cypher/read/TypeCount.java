package dev.weft.cypher.read;

import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.batch.Operator;
import dev.weft.cypher.batch.Stage;
import dev.weft.cypher.eval.EvalContext;
import dev.weft.cypher.plan.Op;
import dev.weft.cypher.relational.Argument;
import dev.weft.engine.adjacency.Degrees;
import dev.weft.engine.column.Column;
import dev.weft.engine.graph.GraphView;

import org.jspecify.annotations.Nullable;

/// Gives each row the number of relationships of some types between nodes with some labels, from the store's census. If
/// that can't tell what this transaction sees, the rows go through a search that counts them.
public final class TypeCount extends Stage {
    private final int slot;
    private final Degrees forwards;
    private final Degrees backwards;
    private final Argument argument;
    private final Operator search;
    private final Column totals = new Column();
    private final Batch out;
    private boolean searching;

    public TypeCount(
            Operator input, Op.TypeCount op, GraphView graph, Argument argument, Operator search, EvalContext context) {
        super(input);
        this.argument = argument;
        this.search = search;
        slot = op.weight().slot();
        forwards = graph.newDegrees(op.forwards());
        backwards = graph.newDegrees(op.backwards());
        out = new Batch(context.slots());
    }

    @Override
    public @Nullable Batch next() {
        while (true) {
            Batch counted = searching ? search.next() : null;
            searching = counted != null;
            Batch rows = searching ? counted : input.next();
            if (searching || rows == null) {
                return rows;
            }
            long total =
                    forwards.labelsAreCertain() && backwards.labelsAreCertain() ? forwards.total() : Degrees.UNKNOWN;
            if (total == Degrees.UNKNOWN) {
                argument.feed(rows);
                searching = true;
            } else if (total > 0) {
                totals.fill(total, rows.size());
                out.extend(rows).put(slot, totals);
                return out;
            }
        }
    }

    @Override
    protected void reset() {
        searching = false;
        search.rewind();
    }

    @Override
    public void close() {
        super.close();
        search.close();
    }
}
