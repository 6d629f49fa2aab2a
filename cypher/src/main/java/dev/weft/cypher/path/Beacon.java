package dev.weft.cypher.path;

import dev.weft.cypher.bound.Pattern;
import dev.weft.engine.adjacency.Degrees;
import dev.weft.engine.adjacency.Expansion;
import dev.weft.engine.adjacency.Heading;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.graph.GraphView;
import dev.weft.engine.heap.Holding;
import dev.weft.engine.value.Direction;

import org.agrona.collections.IntArrayList;
import org.jspecify.annotations.Nullable;

/// Tells a search whose end is known which nodes are too far from it, so that the search in effect meets it half way.
///
/// It spreads back from the end breadth first, a level at a time, and only as the search pays for that with work of its
/// own. It heeds directions and types but no predicates, so a node may be further than it says, and never nearer.
final class Beacon {
    /// The [#shortfall] if more hops would not help.
    static final int NONE = Pattern.Hops.UNBOUNDED;

    /// A search of fewer hops is over before it could gain anything.
    private static final int HOPS_UNAIDED = 16;

    private static final int NODE_BYTES = 2 * Integer.BYTES;
    private static final long UNKNOWN = -1;

    private final GraphView graph;
    private final Heading heading;
    private final int mostHops;
    private final Holding holding;
    private final Column sources = new Column();

    /// In the order of their distances. The rim is the last of them.
    private final IntArrayList nodes = new IntArrayList();

    private final NodeTable distances;
    private @Nullable Expansion expansion;
    private @Nullable Degrees degrees;
    private long[] lengths = {};
    private int end = PathSearch.ANY_NODE;
    private int radius;
    private int rimStart;
    private long rimCost;
    private long credit;
    private int shortfall;

    Beacon(Walk walk, HopFilter filter) {
        Direction direction = walk.edge().direction();
        graph = filter.graph;
        heading = new Heading(walk.backwards() ? direction : direction.reverse(), walk.edge().types());
        distances = new NodeTable(filter);
        mostHops = walk.hops().max();
        holding = new Holding(filter.context.memory());
    }

    /// Starts afresh. For [PathSearch#ANY_NODE], it allows everything.
    void moveTo(int newEnd) {
        end = newEnd;
        distances.clear();
        holding.dropValues();
        nodes.clear();
        nodes.addInt(end);
        radius = 0;
        rimStart = 0;
        rimCost = UNKNOWN;
        credit = -HOPS_UNAIDED;
        forgetShortfall();
    }

    /// Notes that the search has looked at so many hops.
    void earn(int hops) {
        credit += hops;
        while (end != PathSearch.ANY_NODE && credit > 0 && !isComplete() && radius < mostHops && credit >= rimCost()) {
            credit -= rimCost;
            spread();
        }
    }

    /// Whether the end may be within so many hops of a node.
    boolean allows(int node, int hopsLeft) {
        if (end == PathSearch.ANY_NODE || (radius < hopsLeft && !isComplete())) {
            return true;
        }
        int distance = node == end ? 0 : distances.get(node);
        if (distance == NodeTable.NONE && isComplete()) {
            return false;
        }
        int missing = (distance == NodeTable.NONE ? radius + 1 : distance) - hopsLeft;
        shortfall = missing > 0 ? Math.min(shortfall, missing) : shortfall;
        return missing <= 0;
    }

    /// The fewest further hops that would have changed a refusal.
    int shortfall() {
        return shortfall;
    }

    void forgetShortfall() {
        shortfall = NONE;
    }

    private boolean isComplete() {
        return rimStart == nodes.size();
    }

    private long rimCost() {
        if (rimCost == UNKNOWN) {
            degrees = degrees != null ? degrees : graph.newDegrees(heading);
            rimCost = (long) nodes.size() - rimStart;
            for (int from = rimStart; from < nodes.size(); from += Column.BATCH_ROWS) {
                load(from, nodes.size());
                lengths = lengths.length < sources.size() ? new long[sources.words().length] : lengths;
                rimCost += degrees.entries(sources, lengths);
            }
        }
        return rimCost;
    }

    private void spread() {
        expansion = expansion != null ? expansion : graph.newExpansion(heading);
        int rimEnd = nodes.size();
        radius++;
        for (int from = rimStart; from < rimEnd; from += Column.BATCH_ROWS) {
            load(from, rimEnd);
            expansion.open(sources, null);
            for (int count = expansion.next(); count > 0; count = expansion.next()) {
                add(expansion.nodes().words(), count);
            }
        }
        rimStart = rimEnd;
        rimCost = UNKNOWN;
    }

    private void add(long[] found, int count) {
        int before = nodes.size();
        for (int i = 0; i < count; i++) {
            int node = (int) found[i];
            if (node != end && distances.putIfAbsent(node, radius) == NodeTable.NONE) {
                nodes.addInt(node);
            }
        }
        holding.addValueBytes((long) NODE_BYTES * (nodes.size() - before));
    }

    /// Makes the sources a batch of the nodes from `from` on, or those up to `to`.
    private void load(int from, int to) {
        int count = Math.min(to - from, Column.BATCH_ROWS);
        long[] words = sources.start(ColumnKind.NODE, count);
        for (int i = 0; i < count; i++) {
            words[i] = nodes.getInt(from + i);
        }
    }
}
