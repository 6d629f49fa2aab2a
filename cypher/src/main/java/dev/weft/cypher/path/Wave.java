package dev.weft.cypher.path;

import dev.weft.cypher.bound.Pattern;
import dev.weft.engine.adjacency.Expansion;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;

import org.agrona.collections.IntArrayList;

/// A cursor over the hops that extend the trails of a [Frontier], for one thread.
final class Wave {
    /// The nodes of the hops that were left out because their trail had taken the relationship. Another trail might not
    /// have.
    final IntArrayList blocked = new IntArrayList();

    private final Stride stride;
    private final Expansion expansion;
    private final Column sources = new Column();
    private long[] signatures = {};
    private Frontier frontier;
    private int first;
    private int unopened;
    private int end;

    /// `segment` has one leg.
    Wave(Pattern.Segment segment, HopFilter filter, Frontier empty) {
        stride = new Stride(segment, 0, filter, null);
        expansion = stride.newExpansion();
        frontier = empty;
    }

    /// Whether waves of this segment can run side by side. Expressions belong to the statement's own thread.
    boolean isShareable() {
        return !stride.hasPredicates();
    }

    /// Starts on the nodes from `from` up to `to`.
    void open(Frontier nodes, int from, int to) {
        frontier = nodes;
        unopened = from;
        end = to;
        openBatch();
    }

    /// Finds the next hops and returns how many, or 0 if there are no more.
    int next() {
        while (true) {
            if (expansion.next() > 0) {
                int count = stride.apply(expansion);
                count = frontier.width() == 0 ? count : dropBlocked(count);
                if (count > 0) {
                    return count;
                }
            } else if (unopened < end) {
                openBatch();
            } else {
                return 0;
            }
        }
    }

    int node(int hop) {
        return (int) expansion.nodes().words()[stride.allowed()[hop]];
    }

    /// The index in the frontier of the node that a hop starts from.
    int parent(int hop) {
        return first + expansion.rows()[stride.allowed()[hop]];
    }

    /// Adds a hop's node to `next`, with its longer trail.
    void take(int hop, Frontier next) {
        next.add(node(hop), expansion.relationshipIds()[stride.allowed()[hop]], frontier, parent(hop));
    }

    /// Adds the hops' nodes to `seen`, and those that are new to `next`.
    void takeUnseen(int count, NodeSet seen, Frontier next) {
        for (int hop = 0; hop < count; hop++) {
            if (seen.add(node(hop))) {
                take(hop, next);
            }
        }
    }

    void mark(int count, NodeSet seen) {
        long[] nodes = expansion.nodes().words();
        int[] allowed = stride.allowed();
        for (int hop = 0; hop < count; hop++) {
            seen.add((int) nodes[allowed[hop]]);
        }
    }

    private void openBatch() {
        first = unopened;
        int count = Math.min(end - first, Column.BATCH_ROWS);
        unopened += count;
        long[] nodes = sources.start(ColumnKind.NODE, count);
        if (signatures.length < count) {
            signatures = new long[nodes.length];
        }
        for (int row = 0; row < count; row++) {
            nodes[row] = frontier.node(first + row);
            signatures[row] = frontier.signature(first + row);
        }
        expansion.open(sources, null);
    }

    private int dropBlocked(int count) {
        int[] allowed = stride.allowed();
        int[] rows = expansion.rows();
        int[] ids = expansion.relationshipIds();
        int kept = 0;
        for (int hop = 0; hop < count; hop++) {
            int match = allowed[hop];
            if ((signatures[rows[match]] & 1L << ids[match]) != 0
                    && frontier.hasTaken(first + rows[match], ids[match])) {
                blocked.addInt((int) expansion.nodes().words()[match]);
            } else {
                allowed[kept++] = match;
            }
        }
        return kept;
    }
}
