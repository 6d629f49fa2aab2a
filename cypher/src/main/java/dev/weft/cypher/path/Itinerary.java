package dev.weft.cypher.path;

import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.bound.Pattern;
import dev.weft.cypher.eval.ExpressionCompiler;
import dev.weft.cypher.eval.RowFilter;
import dev.weft.engine.value.Direction;
import dev.weft.engine.value.RelationshipRef;

import org.agrona.collections.IntHashSet;
import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/// The segments of a walk, in the order of the search, as an automaton.
///
/// A *state* is a segment and the number of hops made in it. Where more repetitions change nothing, the number wraps
/// round, so that there are few states. A *move* is a hop, or the step [#ONWARD] from one segment to the next. Past the
/// last segment, a path is complete. All complete paths have as many onward moves, so the fewest moves is the shortest.
final class Itinerary {
    /// It stands for a move that stays at its node.
    static final RelationshipRef ONWARD = new RelationshipRef(-1, 0, 0, 0);

    /// One segment, and the test on the node that it ends at.
    static final class Part {
        final Stride[] strides;
        final int exitSlot;
        final @Nullable RowFilter exit;
        private final int min;
        private final int max;
        private final boolean wraps;
        private final boolean looksBack;

        private Part(Pattern.Segment segment, Pattern.Waypoint end, boolean aloneVaries, HopFilter filter) {
            strides = Stride.of(segment, filter);
            exitSlot = end.node().slot();
            exit =
                    end.predicates().isEmpty()
                            ? null
                            : new ExpressionCompiler(filter.context).compileFilter(end.predicates());
            min = segment.length(segment.min());
            max = segment.length(segment.max());
            // If no other segment varies, the bound on the whole path is this one's too.
            wraps = min < max && (aloneVaries || max == Pattern.Hops.UNBOUNDED);
            looksBack = Arrays.stream(strides).anyMatch(Stride::looksBack);
        }

        boolean mayTake(int leg, int hops) {
            return hops < max && hops % strides.length == leg;
        }

        boolean mayLeave(int hops) {
            return hops >= min && hops % strides.length == 0;
        }

        int afterHop(int hops) {
            return wraps && hops + 1 - strides.length == min ? min : hops + 1;
        }

        /// Whether all the paths that are in this state at one node can go on in the same ways.
        boolean forgets(int hops) {
            return !looksBack || hops % strides.length == 0;
        }
    }

    final Part[] parts;
    final HopFilter filter;
    final int minLength;
    final int maxLength;

    /// Whether the legs don't all point one way, so that the shortest ways would often go there and back.
    final boolean mayTurnBack;

    /// @param endPredicates must hold for the far end
    Itinerary(Walk walk, List<Expr> endPredicates, HopFilter filter) {
        this.filter = filter;
        List<Pattern.Segment> segments = walk.segments();
        List<Pattern.Waypoint> waypoints = walk.hops().waypoints();
        List<Pattern.Waypoint> ends = new ArrayList<>(walk.backwards() ? waypoints.reversed() : waypoints);
        ends.add(new Pattern.Waypoint(walk.end(), endPredicates));
        boolean aloneVaries = segments.stream().filter(segment -> segment.min() < segment.max()).count() == 1;
        parts = new Part[segments.size()];
        Arrays.setAll(parts, i -> new Part(segments.get(i), ends.get(i), aloneVaries, filter));
        minLength = walk.hops().min();
        maxLength = walk.hops().max();
        mayTurnBack = walk.edge().direction() == Direction.BOTH;
    }

    static boolean isOnward(RelationshipRef move) {
        return move.id() == ONWARD.id();
    }

    /// The index of the first move that takes a relationship again, or the number of moves if they are a trail.
    static int firstRepeat(List<RelationshipRef> moves, IntHashSet scratch) {
        scratch.clear();
        int index = 0;
        for (RelationshipRef move : moves) {
            if (!isOnward(move) && !scratch.add(move.id())) {
                break;
            }
            index++;
        }
        return index;
    }
}
