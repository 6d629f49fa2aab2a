package dev.weft.cypher.path;

import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.bound.Pattern;
import dev.weft.engine.adjacency.Expansion;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.heap.Holding;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.List;
import java.util.PriorityQueue;

/// What a [Beacon] is to a search by length, for one by weight: it spreads back from the end, lightest first, as the
/// search pays for that. Where the two touch there is a path, and whatever must weigh more than that can be dropped.
///
/// Its weights are doubles, added in the other order, so it only drops what is clearly heavier. At a weight that it
/// can't use it goes out, and leaves any error to the search.
final class WeightedBeacon {
    private static final double ROUNDING = 1 + 1e-6;
    private static final int LABEL_BYTES = 40;

    private record Label(double weight, int node) implements Comparable<Label> {
        @Override
        public int compareTo(Label other) {
            return Double.compare(weight, other.weight);
        }
    }

    private final Stride stride;
    private final Expansion expansion;
    private final Weights weights;
    private final Holding holding;
    private final Column sources = new Column();
    private final PriorityQueue<Label> waiting = new PriorityQueue<>();
    private final List<Label> labels = new ArrayList<>();

    /// For each node, the index of its lightest label.
    private final NodeTable lightest;

    private boolean lit;
    private boolean following;
    private long credit;

    /// Every node that is nearer to the end has its true weight.
    private double radius;

    private double lightestPath;

    WeightedBeacon(Pattern.Segment segment, Expr weight, HopFilter filter) {
        stride = new Stride(segment.reversed(), 0, filter, weight);
        expansion = stride.newExpansion();
        weights = new Weights(segment, weight, filter);
        holding = new Holding(filter.context.memory());
        lightest = new NodeTable(filter);
    }

    /// Starts afresh. For [PathSearch#ANY_NODE], it allows everything.
    void moveTo(int end) {
        waiting.clear();
        labels.clear();
        lightest.clear();
        holding.dropValues();
        following = false;
        credit = 0;
        radius = 0;
        lightestPath = Double.POSITIVE_INFINITY;
        lit = end != PathSearch.ANY_NODE;
        if (lit) {
            offer(end, 0);
        }
    }

    /// Notes that the search has looked at so many hops.
    void earn(int hops) {
        credit += hops;
        while (lit && credit > 0 && (following || openLightest())) {
            following = expansion.next() > 0;
            if (following) {
                credit -= expansion.nodes().size();
                follow();
            }
        }
    }

    /// Whether a lightest path may go through a node that the search has reached with roughly this weight.
    boolean allows(int node, double roughly) {
        if (!lit || Double.isNaN(roughly)) {
            return true;
        }
        double onward = weightOf(node);
        lightestPath = Math.min(lightestPath, roughly + onward);
        return roughly + Math.min(onward, radius) <= lightestPath * ROUNDING;
    }

    private boolean openLightest() {
        if (waiting.isEmpty()) {
            return false;
        }
        radius = waiting.element().weight;
        sources.start(ColumnKind.NODE, 0);
        while (!waiting.isEmpty() && waiting.element().weight == radius && sources.size() < Column.BATCH_ROWS) {
            int node = waiting.remove().node;
            if (weightOf(node) == radius) {
                sources.appendWord(ColumnKind.NODE, node);
            }
        }
        expansion.open(sources, null);
        return true;
    }

    private void follow() {
        Column each = weighHops();
        for (int hop = 0; each != null && lit && hop < each.size(); hop++) {
            double weight = radius + Weights.approximate(each, hop);
            int node = (int) expansion.nodes().words()[stride.allowed()[hop]];
            lit = !Double.isNaN(weight);
            if (weight < weightOf(node)) {
                offer(node, weight);
            }
        }
    }

    private @Nullable Column weighHops() {
        try {
            int count = stride.apply(expansion);
            return count == 0 ? null : weights.after(stride, count, null);
        } catch (WeftException failure) {
            if (failure.code() == ErrorCode.MEMORY_LIMIT || failure.code() == ErrorCode.TERMINATED) {
                throw failure;
            }
            lit = false;
            return null;
        }
    }

    private void offer(int node, double weight) {
        holding.addValueBytes(LABEL_BYTES);
        lightest.put(node, labels.size());
        labels.add(new Label(weight, node));
        waiting.add(labels.getLast());
    }

    private double weightOf(int node) {
        int index = lightest.get(node);
        return index == NodeTable.NONE ? Double.POSITIVE_INFINITY : labels.get(index).weight;
    }
}
