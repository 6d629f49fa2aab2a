package dev.weft.cypher.path;

import dev.weft.engine.adjacency.Degrees;
import dev.weft.engine.adjacency.Expansion;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.value.RelationshipRef;

import org.jspecify.annotations.Nullable;

import java.util.Arrays;
import java.util.function.IntPredicate;

/// A cursor over the hops that can be taken from a range of steps. A batch of hops is valid until any follower with the
/// same stride moves on.
final class Follower {
    private final Expansion expansion;
    private final Stride stride;
    private final StepTree steps;
    private final Column sources = new Column();
    private final Column targets = new Column();
    private int firstStep;
    private @Nullable Degrees degrees;
    private long[] lengths = {};

    Follower(Stride stride, StepTree steps) {
        this.expansion = stride.newExpansion();
        this.stride = stride;
        this.steps = steps;
    }

    /// Starts on the steps from `from` up to `to`, for hops that lead to `target` or to [PathSearch#ANY_NODE].
    void open(int from, int to, int target) {
        int count = gatherSources(from, to);
        if (target == PathSearch.ANY_NODE) {
            expansion.open(sources, null);
        } else {
            Arrays.fill(targets.start(ColumnKind.NODE, count), 0, count, target);
            expansion.open(sources, targets);
        }
    }

    /// Starts on those of the steps that are `wanted`, for hops to any node.
    void open(int from, int to, IntPredicate wanted) {
        int count = gatherSources(from, to);
        for (int i = 0; i < count; i++) {
            if (!sources.isNull(i) && !wanted.test(from + i)) {
                sources.setNull(i);
            }
        }
        expansion.open(sources, null);
    }

    /// How many entries of lists the steps from `from` up to `to` would take to follow.
    long cost(int from, int to) {
        degrees = degrees == null ? stride.newDegrees() : degrees;
        int count = gatherSources(from, to);
        lengths = lengths.length < count ? new long[Math.max(count, 2 * lengths.length)] : lengths;
        return degrees.entries(sources, lengths);
    }

    /// Finds the next hops and returns how many, or 0 if there are no more.
    int next() {
        int count = 0;
        while (count == 0 && expansion.next() > 0) {
            count = stride.apply(expansion, steps, firstStep);
        }
        return count;
    }

    /// The step that a hop starts from.
    int parent(int hop) {
        return firstStep + expansion.rows()[stride.allowed()[hop]];
    }

    int node(int hop) {
        return (int) expansion.nodes().words()[stride.allowed()[hop]];
    }

    int relationshipId(int hop) {
        return expansion.relationshipIds()[stride.allowed()[hop]];
    }

    RelationshipRef relationship(int hop) {
        Column relationships = expansion.relationships();
        int match = stride.allowed()[hop];
        return StepTree.relationship(relationships.words()[match], relationships.extraWords()[match]);
    }

    /// Adds a hop to the tree, as a step to its node.
    int take(int hop) {
        return add(hop, node(hop));
    }

    /// Adds a hop to the tree, as a step that no follower goes on from.
    int takeAsLast(int hop) {
        return add(hop, StepTree.NONE);
    }

    private int gatherSources(int from, int to) {
        firstStep = from;
        int count = to - from;
        long[] nodes = sources.start(ColumnKind.NODE, count);
        for (int i = 0; i < count; i++) {
            nodes[i] = steps.node(from + i);
            if (nodes[i] == StepTree.NONE) {
                sources.setNull(i);
            }
        }
        return count;
    }

    private int add(int hop, int node) {
        Column relationships = expansion.relationships();
        int match = stride.allowed()[hop];
        return steps.add(parent(hop), node, relationships.words()[match], relationships.extraWords()[match]);
    }
}
