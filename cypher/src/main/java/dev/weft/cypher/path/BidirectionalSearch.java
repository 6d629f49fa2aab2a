package dev.weft.cypher.path;

import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.bound.Pattern;
import dev.weft.engine.column.Pair;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.value.RelationshipRef;

import org.agrona.collections.LongArrayList;

import java.util.ArrayList;
import java.util.List;

/// Finds shortest paths breadth first from both ends, each time growing the side that costs less by a level.
///
/// The sides share no node, so the first relationships found between them join rim to rim, and each shortest path
/// crosses exactly one of those. The paths are enumerated on demand, as there can be exponentially many.
final class BidirectionalSearch implements PathSearch {
    /// Measuring a node's lists costs about as much as following this many relationships.
    private static final int HOPS_PER_MEASUREMENT = 8;

    private final Walk walk;
    private final HopFilter filter;
    private final SearchSide fromStart;
    private final SearchSide fromEnd;
    private final LongArrayList meetings = new LongArrayList();

    /// The side that found the meetings.
    private SearchSide near;

    private SearchSide far;
    private int end;
    private boolean hasNoLength;
    private int meeting;

    BidirectionalSearch(Walk walk, HopFilter filter, boolean keepsTies) {
        this.walk = walk;
        this.filter = filter;
        Pattern.Segment segment = walk.segments().getFirst();
        fromStart = new SearchSide(segment, filter, keepsTies);
        fromEnd = new SearchSide(segment.reversed(), filter, keepsTies);
        near = fromStart;
        far = fromEnd;
    }

    @Override
    public void open(Batch rows, int row, int start, int newEnd) {
        end = newEnd;
        hasNoLength = start == end;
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
        if (!hasNoLength) {
            fromStart.restart(start);
            fromEnd.restart(end);
            growUntilTheSidesMeet();
        }
    }

    @Override
    public boolean next() {
        if (hasNoLength) {
            return ++meeting == 0;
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
        return hasNoLength || !meetings.isEmpty();
    }

    /// The length of a path that joins rim to rim.
    int length() {
        return hasNoLength ? 0 : fromStart.depth() + 1 + fromEnd.depth();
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
