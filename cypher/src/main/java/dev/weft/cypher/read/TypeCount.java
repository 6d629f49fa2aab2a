package dev.weft.cypher.read;

import static java.util.Objects.requireNonNull;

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

import java.util.Collections;
import java.util.Iterator;
import java.util.Map;

/// Gives each row, type by type if it asks for that, the number of relationships of some types between nodes with some
/// labels, from the store's census. If that can't tell what this transaction sees, the rows go through a search that
/// counts them.
public final class TypeCount extends Stage {
    private final Op.TypeCount op;
    private final Degrees forwards;
    private final Degrees backwards;
    private final Argument argument;
    private final Operator search;
    private final Column types = new Column();
    private final Column weights = new Column();
    private final Batch out;
    private boolean searching;
    private @Nullable Batch rows;
    private Iterator<Map.Entry<String, Long>> totals = Collections.emptyIterator();

    public TypeCount(
            Operator input, Op.TypeCount op, GraphView graph, Argument argument, Operator search, EvalContext context) {
        super(input);
        this.argument = argument;
        this.search = search;
        this.op = op;
        forwards = graph.newDegrees(op.forwards());
        backwards = graph.newDegrees(op.backwards());
        out = new Batch(context.slots());
    }

    @Override
    public @Nullable Batch next() {
        while (!totals.hasNext()) {
            Batch counted = searching ? search.next() : null;
            if (counted != null) {
                return counted;
            }
            searching = false;
            rows = input.next();
            if (rows == null) {
                return null;
            }
            open(rows);
        }
        return nextTotal(requireNonNull(rows));
    }

    @Override
    protected void reset() {
        searching = false;
        totals = Collections.emptyIterator();
        search.rewind();
    }

    @Override
    public void close() {
        super.close();
        search.close();
    }

    private void open(Batch batch) {
        Map<String, Long> known =
                forwards.labelsAreCertain() && backwards.labelsAreCertain() ? forwards.totals() : null;
        if (known == null) {
            argument.feed(batch);
            searching = true;
        } else {
            totals = known.entrySet().iterator();
        }
    }

    private Batch nextTotal(Batch batch) {
        Map.Entry<String, Long> first = totals.next();
        long total = first.getValue();
        out.extend(batch);
        if (op.type() != null) {
            types.fill(first.getKey(), batch.size());
            out.put(op.type().slot(), types);
        }
        while (op.type() == null && totals.hasNext()) {
            total += totals.next().getValue();
        }
        weights.fill(total, batch.size());
        out.put(op.weight().slot(), weights);
        return out;
    }
}
