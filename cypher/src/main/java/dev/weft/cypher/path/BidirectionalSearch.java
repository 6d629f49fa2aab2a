package dev.weft.cypher.path;

import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.bound.Exprs;
import dev.weft.cypher.bound.Pattern;
import dev.weft.engine.column.Pair;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.value.RelationshipRef;

import org.agrona.collections.LongArrayList;
import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.List;

/// Finds shortest paths breadth first from both ends, each time growing the side that costs less by a level.
///
/// The sides share no node, so the first relationships found between them join rim to rim, and each shortest path
/// crosses exactly one of those. The paths are enumerated on demand, as there can be exponentially many.
///
/// While row after row has the same node at one end, that side is kept. It is worth growing further the more rows it
/// has served, so the paths from one node to all others cost little more than one search of the graph.
final class BidirectionalSearch implements PathSearch {
    /// Measuring a node's lists costs about as much as following this many relationships.
    private static final int HOPS_PER_MEASUREMENT = 8;

    private final Walk walk;
    private final HopFilter filter;
    private final boolean mayKeepSide;
    private final SearchSide fromStart;
    private final SearchSide fromEnd;
    private final LongArrayList meetings = new LongArrayList();

    /// The side that found the meetings.
    private SearchSide near;

    private SearchSide far;
    private int start = ANY_NODE;
    private int end = ANY_NODE;

    /// The side that is whole from earlier rows, if there is one, and how many it has served.
    private @Nullable SearchSide kept;

    private long rowsServed;

    /// Whether the kept side holds the other end, so that its routes are the paths.
    private boolean within;

    private boolean hasNoLength;
    private int meeting;

    BidirectionalSearch(Walk walk, HopFilter filter, boolean keepsTies) {
        this.walk = walk;
        this.filter = filter;
        Pattern.Segment segment = walk.segments().getFirst();
        mayKeepSide =
                filter.graphIsFixed
                        && walk.deterministic()
                        && walk.excluded().isEmpty()
                        && segment.locals().containsAll(Exprs.freeVariables(new Expr.And(segment.predicates())));
        fromStart = new SearchSide(segment, filter, keepsTies);
        fromEnd = new SearchSide(segment.reversed(), filter, keepsTies);
        near = fromStart;
        far = fromEnd;
    }

    @Override
    public void open(Batch rows, int row, int newStart, int newEnd) {
        hasNoLength = newStart == newEnd;
        if (hasNoLength && walk.hops().min() > 0) {
            throw new WeftException(
                    ErrorCode.SHORTEST_PATH_SAME_ENDS,
                    ("The shortest path from `%1$s` to `%2$s` can't be found when the start and end nodes are the same."
                                    + " Leave such rows out with WHERE %1$s <> %2$s, or allow a path of no length with *0..")
                            .formatted(walk.edge().from().name(), walk.edge().to().name()));
        }
        filter.open(rows, row);
        meetings.clear();
        meeting = -1;
        within = false;

        SearchSide same = !mayKeepSide ? null : newStart == start ? fromStart : newEnd == end ? fromEnd : null;
        start = newStart;
        end = newEnd;
        if (hasNoLength) {
            kept = null;
            return;
        }
        if (same == null || same != kept) {
            fromStart.restart(start);
            fromEnd.restart(end);
            rowsServed = 0;
        }
        kept = same;
        if (same == null) {
            growUntilTheSidesMeet();
        } else {
            growFromKept(same, same == fromStart ? end : start);
        }
    }

    @Override
    public boolean next() {
        if (hasNoLength) {
            return ++meeting == 0;
        }
        if (within) {
            return ++meeting == 0 || near.nextRoute();
        }
        if (meeting >= 0 && near.nextRoute()) {
            return true;
        }
        if (meeting < 0 || !far.nextRoute()) {
            if (++meeting == meetings.size()) {
                return false;
            }
            far.firstRoute(Pair.low(meetings.getLong(meeting)));
        }
        near.firstRoute(near.parent(crossing()));
        return true;
    }

    @Override
    public int end() {
        return end;
    }

    @Override
    public List<RelationshipRef> relationships() {
        if (within) {
            return near == fromStart ? near.route() : near.route().reversed();
        }
        List<RelationshipRef> relationships = new ArrayList<>(length());
        if (!hasNoLength) {
            relationships.addAll(fromStart.route());
            relationships.add(near.relationship(crossing()));
            relationships.addAll(fromEnd.route().reversed());
        }
        return relationships;
    }

    /// Whether the two nodes are connected within the bounds.
    boolean isConnected() {
        return hasNoLength || within || !meetings.isEmpty();
    }

    /// The length of the paths, which unless they are `within` one side join rim to rim.
    int length() {
        return hasNoLength ? 0 : within ? near.route().size() : fromStart.depth() + 1 + fromEnd.depth();
    }

    private void growUntilTheSidesMeet() {
        while (meetings.isEmpty() && length() <= walk.hops().max()) {
            near = cheaperSide();
            far = near == fromStart ? fromEnd : fromStart;
            if (near.rimNodes() == 0) {
                return;
            }
            near.grow(far, meetings);
        }
    }

    private void growFromKept(SearchSide side, int otherEnd) {
        SearchSide other = side == fromStart ? fromEnd : fromStart;
        rowsServed++;
        other.restart(otherEnd);
        near = other;
        far = side;
        boolean touched = false;
        while (side.stepTo(otherEnd) == StepTree.NONE) {
            if (!meetings.isEmpty() || length() > walk.hops().max() || side.rimNodes() == 0 || other.rimNodes() == 0) {
                return;
            }
            if (!touched && side.rimCost() <= rowsServed * other.rimCost()) {
                side.growAlone();
                // The sides must share no node, so the other one is grown again, this time only up to the new rim.
                touched = side.touches(other);
                if (touched) {
                    other.restart(otherEnd);
                }
            } else {
                other.grow(side, meetings);
            }
        }
        within = true;
        near = side;
        side.firstRoute(side.stepTo(otherEnd));
    }

    /// The one with fewer nodes on its rim, unless there are hubs among them.
    private SearchSide cheaperSide() {
        SearchSide fewer = fromStart.rimNodes() <= fromEnd.rimNodes() ? fromStart : fromEnd;
        SearchSide more = fewer == fromStart ? fromEnd : fromStart;
        boolean worthMeasuring = fewer.rimCost() > (long) HOPS_PER_MEASUREMENT * more.rimNodes();
        return worthMeasuring && more.rimCost() < fewer.rimCost() ? more : fewer;
    }

    private int crossing() {
        return Pair.high(meetings.getLong(meeting));
    }
}
