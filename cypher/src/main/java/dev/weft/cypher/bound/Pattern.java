package dev.weft.cypher.bound;

import dev.weft.engine.value.Direction;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/// The graph pattern of one MATCH or MERGE. No relationship may serve two of its edges, if they are of one clause.
///
/// @param nodes each node once, anonymous ones too
/// @param paths what is read off the nodes and edges: named paths, group variables, and the inside of a selected path
/// @param predicates the labels, the inline properties and WHERE, split at each AND
public record Pattern(List<Variable> nodes, List<Edge> edges, List<Step.Assignment> paths, List<Expr> predicates) {
    /// A relationship, or a list of them from `from` to `to` if it has `hops`.
    ///
    /// @param types any of these; empty for any type at all
    /// @param clause tells apart the edges of several MATCH clauses that the planner has merged
    public record Edge(
            Variable variable,
            Variable from,
            Variable to,
            Direction direction,
            List<String> types,
            @Nullable Hops hops,
            int clause) {
        public Edge(
                Variable variable,
                Variable from,
                Variable to,
                Direction direction,
                List<String> types,
                @Nullable Hops hops) {
            this(variable, from, to, direction, types, hops, 0);
        }

        public Edge inClause(int other) {
            return new Edge(variable, from, to, direction, types, hops, other);
        }

        /// The same edge, with hops that have the same legs.
        public Edge with(Hops other) {
            return new Edge(variable, from, to, direction, types, other, clause);
        }

        /// An edge whose direction and types cover those of all its legs.
        public static Edge of(Variable variable, Variable from, Variable to, Hops hops) {
            Direction direction = hops.segments.getFirst().legs.getFirst().direction;
            Set<String> types = new LinkedHashSet<>();
            boolean anyType = false;
            for (Segment segment : hops.segments) {
                for (Leg leg : segment.legs) {
                    direction = leg.direction == direction ? direction : Direction.BOTH;
                    anyType |= leg.types.isEmpty();
                    types.addAll(leg.types);
                }
            }
            return new Edge(variable, from, to, direction, anyType ? List.of() : List.copyOf(types), hops);
        }
    }

    /// The paths that an edge stands for. Only under a selector are there several segments.
    ///
    /// @param waypoints the nodes between one segment and the next
    /// @param count how many paths, or groups of them, are selected for each pair of ends
    /// @param pathPredicates must hold for a selected path as a whole: it is the shortest of those that pass
    /// @param weight what each hop of the one leg adds to the weight of a path
    /// @param measure gets the path's total weight; or, if there are several segments, the list of the offsets at which
    ///   they start, and its length
    public record Hops(
            List<Segment> segments,
            List<Waypoint> waypoints,
            Selection selection,
            int count,
            List<Expr> pathPredicates,
            @Nullable Expr weight,
            @Nullable Variable measure) {
        public static final int UNBOUNDED = Integer.MAX_VALUE;

        public Hops(Segment segment, Selection selection) {
            this(List.of(segment), List.of(), selection, 1, new ArrayList<>(), null, null);
        }

        /// The fewest relationships in a path.
        public int min() {
            long sum = 0;
            for (Segment segment : segments) {
                sum += segment.length(segment.min);
            }
            return (int) Math.min(sum, UNBOUNDED);
        }

        public int max() {
            long sum = 0;
            for (Segment segment : segments) {
                sum += segment.length(segment.max);
            }
            return (int) Math.min(sum, UNBOUNDED);
        }

        /// What is evaluated on the way, in terms of the [#locals].
        public List<Expr> localExpressions() {
            List<Expr> all = new ArrayList<>();
            segments.forEach(segment -> all.addAll(segment.predicates));
            waypoints.forEach(waypoint -> all.addAll(waypoint.predicates));
            if (weight != null) {
                all.add(weight);
            }
            return all;
        }

        /// The variables that the search itself gives values, hop by hop.
        public Set<Variable> locals() {
            Set<Variable> locals = new LinkedHashSet<>();
            segments.forEach(segment -> locals.addAll(segment.locals()));
            waypoints.forEach(waypoint -> locals.add(waypoint.node));
            return locals;
        }
    }

    /// A run of legs that is repeated from `min` to `max` times.
    ///
    /// @param nodes those of one repetition: before, between and after the legs
    /// @param predicates must hold for each repetition
    public record Segment(int min, int max, List<Variable> nodes, List<Leg> legs, List<Expr> predicates) {
        /// The relationships in so many repetitions.
        public int length(int repetitions) {
            return (int) Math.min((long) repetitions * legs.size(), Hops.UNBOUNDED);
        }

        public List<Variable> locals() {
            List<Variable> locals = new ArrayList<>(nodes);
            legs.forEach(leg -> locals.add(leg.relationship));
            return locals;
        }

        /// The same segment, as it is met from its far end.
        public Segment reversed() {
            List<Leg> back = new ArrayList<>();
            for (Leg leg : legs.reversed()) {
                back.add(new Leg(leg.relationship, leg.direction.reverse(), leg.types));
            }
            return new Segment(min, max, nodes.reversed(), back, predicates);
        }
    }

    public record Leg(Variable relationship, Direction direction, List<String> types) {}

    public record Waypoint(Variable node, List<Expr> predicates) {}

    /// Which of the paths between two nodes are wanted.
    public enum Selection {
        ALL,
        /// `shortestPath()`.
        ANY_SHORTEST,
        /// `allShortestPaths()`.
        ALL_SHORTEST,
        /// `SHORTEST k`.
        SHORTEST,
        /// `SHORTEST k GROUPS`.
        SHORTEST_GROUPS,
        /// `*WSHORTEST`.
        ANY_LIGHTEST,
        /// `*ALLSHORTEST`.
        ALL_LIGHTEST;

        /// The functions need both their ends, and may use a relationship that another edge has.
        public boolean isFunction() {
            return this == ANY_SHORTEST || this == ALL_SHORTEST;
        }

        public boolean isSelector() {
            return this == SHORTEST || this == SHORTEST_GROUPS;
        }

        public boolean keepsTies() {
            return this == ALL_SHORTEST || this == SHORTEST_GROUPS || this == ALL_LIGHTEST;
        }
    }
}
