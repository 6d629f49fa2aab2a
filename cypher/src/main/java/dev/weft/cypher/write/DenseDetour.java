package dev.weft.cypher.write;

import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.batch.Operator;
import dev.weft.cypher.batch.Stage;
import dev.weft.cypher.bound.Variable;
import dev.weft.cypher.eval.EvalContext;
import dev.weft.cypher.relational.Argument;
import dev.weft.engine.adjacency.Degrees;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;

import org.jspecify.annotations.Nullable;

import java.util.function.UnaryOperator;

/// The search of a MERGE that leads from a node of the row to a new one. It follows that node's relationships, unless
/// the nodes of a batch have so many that looking the far end up by its keys is likely to be quicker.
///
/// Without an index, nothing says that those keys are rare: each node may have a neighbour of its own for every value.
/// A lookup then finds as many as there are such nodes, so it is made only if those are fewer than their degree.
public final class DenseDetour extends Stage {
    private static final int MOST_FOLLOWED_PER_ROW = 64;

    private record Route(Argument start, Operator end) {
        static Route of(UnaryOperator<Operator> search, EvalContext context) {
            Argument start = new Argument(context);
            return new Route(start, search.apply(start));
        }
    }

    private final int slot;
    private final boolean indexed;
    private final Degrees degrees;
    private final Route direct;
    private final Route detour;
    private long[] lengths = {};
    private @Nullable Route taken;

    /// `degrees` are those of the first hop of `direct`, from `node`. An `indexed` detour seeks in an index of the
    /// schema.
    public DenseDetour(
            Operator input,
            Variable node,
            Degrees degrees,
            boolean indexed,
            UnaryOperator<Operator> direct,
            UnaryOperator<Operator> detour,
            EvalContext context) {
        super(input);
        this.slot = node.slot();
        this.degrees = degrees;
        this.indexed = indexed;
        this.direct = Route.of(direct, context);
        this.detour = Route.of(detour, context);
    }

    @Override
    public @Nullable Batch next() {
        Batch found = taken == null ? null : taken.end.next();
        if (found != null) {
            return found;
        }
        taken = null;
        Batch rows = input.next();
        if (rows == null) {
            return null;
        }
        taken = isDense(rows.column(slot)) ? detour : direct;

        taken.start.feed(rows);
        return taken.end.next(); // An optional match has a row for each.
    }

    @Override
    protected void reset() {
        direct.end.rewind();
        detour.end.rewind();
        taken = null;
    }

    @Override
    public void close() {
        super.close();
        direct.end.close();
        detour.end.close();
    }

    private boolean isDense(Column nodes) {
        if (lengths.length < nodes.size()) {
            lengths = new long[nodes.size()];
        }
        long degree = nodes.kind() == ColumnKind.NODE ? degrees.entries(nodes, lengths) / nodes.size() : 0;
        return degree > MOST_FOLLOWED_PER_ROW
                && (indexed || degree * degree > degrees.totals().values().stream().mapToLong(Long::longValue).sum());
    }
}
