package dev.weft.cypher.write;

import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.bound.Variable;
import dev.weft.engine.adjacency.Degrees;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;

import java.util.function.Predicate;

/// Guides a MERGE that leads from a node of the row to a new one. It takes the [Detour] if the nodes of a batch have so
/// many relationships that looking the far end up by its keys is likely to be quicker than following them.
///
/// Without an index, nothing says that those keys are rare: each node may have a neighbour of its own for every value.
/// A lookup then finds as many as there are such nodes, so it is made only if those are fewer than their degree.
public final class DenseNodes implements Predicate<Batch> {
    private static final int MOST_FOLLOWED_PER_ROW = 64;

    private final int slot;
    private final Degrees degrees;
    private final boolean indexed;
    private long[] lengths = {};

    /// `degrees` are those of the first hop, from `node`. An `indexed` detour seeks in an index of the schema.
    public DenseNodes(Variable node, Degrees degrees, boolean indexed) {
        this.slot = node.slot();
        this.degrees = degrees;
        this.indexed = indexed;
    }

    @Override
    public boolean test(Batch rows) {
        Column nodes = rows.column(slot);
        if (lengths.length < nodes.size()) {
            lengths = new long[nodes.size()];
        }
        long degree = nodes.kind() == ColumnKind.NODE ? degrees.entries(nodes, lengths) / nodes.size() : 0;
        return degree > MOST_FOLLOWED_PER_ROW
                && (indexed || degree * degree > degrees.totals().values().stream().mapToLong(Long::longValue).sum());
    }
}
