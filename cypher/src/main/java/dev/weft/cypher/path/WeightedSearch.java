package dev.weft.cypher.path;

import static java.util.Objects.requireNonNull;

import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.bound.Pattern;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.Pair;
import dev.weft.engine.heap.Holding;
import dev.weft.engine.value.Ordering;
import dev.weft.engine.value.RelationshipRef;

import org.agrona.collections.IntArrayList;
import org.agrona.collections.Long2LongHashMap;
import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.List;
import java.util.PriorityQueue;

/// Finds one or all of the lightest paths to each other node, by Dijkstra's algorithm. They meet no node twice.
///
/// Under a bound on the length, a heavier path may be the only one with hops to spare, so a node is then settled again
/// each time it is reached in fewer hops. With no such bound, and a known end, a [WeightedBeacon] comes to meet the
/// search.
final class WeightedSearch implements PathSearch {
    private static final int OFFER_BYTES = 128;

    /// A hop that waits to become a step. `roughly` is its weight by [Weights#approximate].
    private record Offer(double roughly, Object weight, int length, int parent, int node, RelationshipRef relationship)
            implements Comparable<Offer> {
        @Override
        public int compareTo(Offer other) {
            int order =
                    roughly < other.roughly ? -1 : roughly > other.roughly ? 1 : Ordering.compare(weight, other.weight);
            return order != 0 ? order : Integer.compare(length, other.length);
        }
    }

    private final HopFilter filter;
    private final boolean keepsTies;
    private final int max;
    private final boolean meetsHalfWay;
    private final Stride stride;
    private final Weights weights;
    private final WeightedBeacon beacon;
    private final StepTree steps;
    private final Follower follower;
    private final Routes routes;
    private final Holding holding;
    private final PriorityQueue<Offer> offers = new PriorityQueue<>();
    private final Column before = new Column();

    // Of the path to each step.
    private final List<@Nullable Object> totals = new ArrayList<>();
    private final IntArrayList lengths = new IntArrayList();

    // Under a bound, the step of each length and node; and for each node, its first step and the one with the fewest
    // hops.
    private Long2LongHashMap settled = new Long2LongHashMap(StepTree.NONE);
    private final NodeTable lightest;
    private final NodeTable shortest;

    /// With no bound on the length: for each node, the bits of a float that is no less than some weight it was offered.
    private final NodeTable leastOffered;

    private int start;
    private int target;
    private int current;
    private boolean routing;
    private boolean finished;

    WeightedSearch(Walk walk, Expr weight, HopFilter filter) {
        this.filter = filter;
        keepsTies = walk.hops().selection().keepsTies();
        max = walk.hops().max();
        meetsHalfWay = max == Pattern.Hops.UNBOUNDED && walk.deterministic();
        Pattern.Segment segment = walk.segments().getFirst();
        stride = new Stride(segment, 0, filter, weight);
        weights = new Weights(segment, weight, filter);
        beacon = new WeightedBeacon(segment, weight, filter);
        steps = new StepTree(filter.context.memory());
        follower = new Follower(stride, steps);
        lightest = new NodeTable(filter);
        shortest = new NodeTable(filter);
        leastOffered = new NodeTable(filter);
        routes = new Routes(steps, keepsTies);
        holding = new Holding(filter.context.memory());
    }

    @Override
    public void open(Batch rows, int row, int newStart, int end) {
        filter.open(rows, row);
        start = newStart;
        target = end;
        beacon.moveTo(meetsHalfWay ? end : ANY_NODE);
        routing = false;
        finished = start == end;
        offers.clear();
        holding.dropValues();
        routes.clear();
        totals.clear();
        lengths.clear();
        settled = new Long2LongHashMap(StepTree.NONE);
        lightest.clear();
        shortest.clear();
        leastOffered.clear();
        steps.truncate(0);
        current = steps.addRoot(start);
        if (!finished) {
            totals.add(weights.ofStart(start));
            lengths.addInt(0);
            follow(current);
        }
    }

    @Override
    public boolean next() {
        while (!(routing && routes.next())) {
            while (current + 1 == steps.size()) {
                if (finished || offers.isEmpty()) {
                    return false;
                }
                settleAll(offers.element().weight);
            }
            routing = isWanted(++current);
            if (routing) {
                routes.open(current);
                finished = target != ANY_NODE;
            }
        }
        return true;
    }

    @Override
    public int end() {
        return steps.node(current);
    }

    @Override
    public List<RelationshipRef> relationships() {
        return routes.current();
    }

    @Override
    public @Nullable Object measure() {
        return totals.get(current);
    }

    private boolean isWanted(int step) {
        int node = steps.node(step);
        if (node == StepTree.NONE || (target != ANY_NODE && node != target)) {
            return false;
        }
        return keepsTies ? weighs(lightest.get(node), totals.get(step)) : lightest.get(node) == step;
    }

    /// Settles every path of this weight, those that go on by hops of no weight too, so that their ties are complete.
    private void settleAll(Object weight) {
        while (hasOffer(weight)) {
            int firstNew = steps.size();
            while (hasOffer(weight)) {
                settle(offers.remove());
            }
            follow(firstNew);
        }
    }

    private boolean hasOffer(Object weight) {
        return !offers.isEmpty() && Ordering.compare(offers.element().weight, weight) == 0;
    }

    private void settle(Offer offer) {
        if (!beacon.allows(offer.node, offer.roughly) || isOutdone(offer.node, offer.length, offer.weight)) {
            return;
        }
        int first =
                max == Pattern.Hops.UNBOUNDED
                        ? lightest.get(offer.node)
                        : (int) settled.putIfAbsent(Pair.of(offer.length, offer.node), steps.size());
        if (first == StepTree.NONE) {
            int step = steps.add(offer.parent, offer.node, offer.relationship);
            lightest.putIfAbsent(offer.node, step);
            int earlier = shortest.get(offer.node);
            if (earlier == StepTree.NONE || offer.length < lengths.getInt(earlier)) {
                shortest.put(offer.node, step);
            }
        } else if (weighs(first, offer.weight)) {
            routes.tie(first, steps.add(offer.parent, StepTree.NONE, offer.relationship));
        } else {
            return;
        }
        totals.add(offer.weight);
        lengths.addInt(offer.length);
    }

    private boolean isOutdone(int node, int length, Object weight) {
        int rival = shortest.get(node);
        if (rival == StepTree.NONE) {
            return node == start;
        }
        return (max == Pattern.Hops.UNBOUNDED || lengths.getInt(rival) <= length)
                && !(keepsTies && weighs(rival, weight));
    }

    private boolean weighs(int step, @Nullable Object weight) {
        return Ordering.compare(totals.get(step), weight) == 0;
    }

    private void follow(int firstStep) {
        for (int from = firstStep; from < steps.size(); from += Column.BATCH_ROWS) {
            follower.open(from, Math.min(steps.size(), from + Column.BATCH_ROWS), step -> lengths.getInt(step) < max);
            for (int count = follower.next(); count > 0; count = follower.next()) {
                offer(count, totals.get(firstStep));
                beacon.earn(count);
            }
        }
    }

    /// Most hops fail this, before their weight is even boxed.
    private boolean isLeastSoFar(int node, double roughly) {
        // The bits of NONE are a NaN.
        if (roughly > Float.intBitsToFloat(leastOffered.get(node))) {
            return false;
        }
        if (!Double.isNaN(roughly)) {
            leastOffered.put(node, Float.floatToRawIntBits(Math.nextUp((float) roughly)));
        }
        return true;
    }

    /// The steps that are followed together all have one `total`.
    private void offer(int count, @Nullable Object total) {
        before.fill(total, count);
        Column after = weights.after(stride, count, total == null ? null : before);
        for (int hop = 0; hop < count; hop++) {
            double roughly = Weights.approximate(after, hop);
            if (max == Pattern.Hops.UNBOUNDED
                    && !(beacon.allows(follower.node(hop), roughly) && isLeastSoFar(follower.node(hop), roughly))) {
                continue;
            }
            int parent = follower.parent(hop);
            int length = lengths.getInt(parent) + 1;
            Object weight = requireNonNull(after.get(hop));
            if (!isOutdone(follower.node(hop), length, weight)) {
                holding.addValueBytes(OFFER_BYTES);
                offers.add(new Offer(roughly, weight, length, parent, follower.node(hop), follower.relationship(hop)));
            }
        }
    }
}
