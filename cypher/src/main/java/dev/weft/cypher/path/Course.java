package dev.weft.cypher.path;

import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.bound.Exprs;
import dev.weft.cypher.bound.Pattern;
import dev.weft.cypher.bound.Variable;
import dev.weft.engine.value.Direction;

import java.util.Collections;
import java.util.List;

/// A chain of edges of which only the far ends are wanted, each once, however many trails lead there.
///
/// @param segments each has one leg, and all but the last are a single hop
/// @param excluded relationships, or lists of them, that other edges of the pattern have bound
/// @param pooled it doesn't matter which row an end is reached from, so one search starts from all of them, and its
///   rows have no other variable
/// @param stopsEarly a few ends may be enough, so they are given as they are found
public record Course(
        Variable start,
        Variable end,
        List<Pattern.Segment> segments,
        List<Variable> excluded,
        boolean pooled,
        boolean stopsEarly) {
    /// A search that can't prune keeps a set of nodes for each length.
    public static final int MOST_LEVELS = 16;

    /// The fewest relationships in a trail.
    public int min() {
        return (int) Math.min(segments.size() - 1L + segments.getLast().min(), Pattern.Hops.UNBOUNDED);
    }

    public int max() {
        return (int) Math.min(segments.size() - 1L + segments.getLast().max(), Pattern.Hops.UNBOUNDED);
    }

    /// Whether a [Flood] can search for it.
    public boolean isFeasible() {
        return min() <= max() && (prunes() || max() <= MOST_LEVELS);
    }

    /// Whether only the shortest way to each node counts, so that no node need be visited twice. A shortest way is
    /// always a trail, unless it goes there and back to a start. That case is left to a [CycleTest].
    boolean prunes() {
        return segments.size() == 1 && min() <= 1 && (!mayTurnBack() || (!pooled && isSymmetric()));
    }

    /// Whether the shortest way from a start to itself might take one relationship twice.
    boolean mayTurnBack() {
        return min() > 0 && segments.getLast().legs().getFirst().direction() == Direction.BOTH;
    }

    /// The segment of the hop that makes a trail so long.
    int segmentAt(int length) {
        return Math.min(length, segments.size()) - 1;
    }

    private boolean isSymmetric() {
        Pattern.Segment segment = segments.getFirst();
        return Collections.disjoint(Exprs.freeVariables(new Expr.And(segment.predicates())), segment.nodes());
    }
}
