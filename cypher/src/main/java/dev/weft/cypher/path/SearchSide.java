package dev.weft.cypher.path;

import dev.weft.cypher.bound.Pattern;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.Pair;
import dev.weft.engine.value.RelationshipRef;

import org.agrona.collections.LongArrayList;
import org.jspecify.annotations.Nullable;

import java.util.List;

/// What a breadth-first search has reached from one node, and a cursor over the shortest routes to one of those.
final class SearchSide {

    private static final long UNKNOWN = -1;
    private static final LongArrayList NO_MEETINGS = new LongArrayList();

    private final StepTree steps;
    private final Follower follower;
    private final boolean keepsTies;

    /// For each node, the first step that reached it.
    private final NodeTable reached;

    private final Routes routes;

    private int depth;
    private int rimStart;
    private int rimEnd;
    private int rimNodes;
    private long rimCost;

    SearchSide(Pattern.Segment segment, HopFilter filter, boolean keepsTies) {
        this.steps = new StepTree(filter.context.memory());
        this.follower = new Follower(new Stride(segment, 0, filter, null), steps);
        this.routes = new Routes(steps, false);
        this.keepsTies = keepsTies;
        this.reached = new NodeTable(filter);
    }

    void restart(int root) {
        reached.clear();
        steps.truncate(0);
        routes.clear();
        reached.put(root, steps.addRoot(root));

        depth = 0;
        rimStart = 0;
        rimEnd = 1;
        rimNodes = 1;
        rimCost = UNKNOWN;
    }

    /// How far the rim is from the root.
    int depth() {
        return depth;
    }

    int rimNodes() {
        return rimNodes;
    }

    /// How many relationships growing would look at.
    long rimCost() {
        if (rimCost == UNKNOWN) {
            rimCost = 0;
            for (int from = rimStart; from < rimEnd; from += Column.BATCH_ROWS) {
                rimCost += follower.cost(from, Math.min(rimEnd, from + Column.BATCH_ROWS));
            }
        }
        return rimCost;
    }

    /// Follows the rim's relationships. If some lead to what `other` has reached, the rim stays where it is, and
    /// `meetings` gets a [Pair] for each: a step of this side over the relationship, and the other's step to its node.
    void grow(@Nullable SearchSide other, LongArrayList meetings) {
        int newNodes = 0;
        for (int from = rimStart; from < rimEnd; from += Column.BATCH_ROWS) {
            follower.open(from, Math.min(rimEnd, from + Column.BATCH_ROWS), PathSearch.ANY_NODE);
            for (int count = follower.next(); count > 0; count = follower.next()) {
                if (other != null) {
                    meet(count, other, meetings);
                }
                if (meetings.isEmpty()) {
                    newNodes += visit(count);
                } else if (!keepsTies) {
                    return;
                }
            }
        }
        if (meetings.isEmpty()) {
            depth++;
            rimStart = rimEnd;
            rimEnd = steps.size();
            rimNodes = newNodes;
            rimCost = UNKNOWN;
        }
    }

    /// Follows all of the rim's relationships, heedless of the other side.
    void growAlone() {
        grow(null, NO_MEETINGS);
    }

    /// Whether the other side has reached a node of this one's rim.
    boolean touches(SearchSide other) {
        for (int step = rimStart; step < rimEnd; step++) {
            if (steps.node(step) != StepTree.NONE && other.stepTo(steps.node(step)) != StepTree.NONE) {
                return true;
            }
        }
        return false;
    }

    /// The first step that reached a node, or [StepTree#NONE].
    int stepTo(int node) {
        return reached.get(node);
    }

    int parent(int step) {
        return steps.parent(step);
    }

    RelationshipRef relationship(int step) {
        return steps.relationship(step);
    }

    /// Moves to the first route to the node of a step.
    void firstRoute(int step) {
        routes.open(step);
        routes.next();
    }

    /// Moves to another route to the same node, if there is one.
    boolean nextRoute() {
        return routes.next();
    }

    /// The relationships of the current route, from the root.
    List<RelationshipRef> route() {
        return routes.current();
    }

    private void meet(int count, SearchSide other, LongArrayList meetings) {
        for (int hop = 0; hop < count; hop++) {
            int otherStep = other.reached.get(follower.node(hop));
            if (otherStep != StepTree.NONE) {
                meetings.addLong(Pair.of(follower.takeAsLast(hop), otherStep));
                if (!keepsTies) {
                    return;
                }
            }
        }
    }

    /// Returns how many nodes are new.
    private int visit(int count) {
        int newNodes = 0;
        for (int hop = 0; hop < count; hop++) {
            int first = reached.putIfAbsent(follower.node(hop), steps.size());
            if (first == StepTree.NONE) {
                follower.take(hop);
                newNodes++;
            } else if (keepsTies && first >= rimEnd) {
                routes.tie(first, follower.takeAsLast(hop));
            }
        }
        return newNodes;
    }
}
