package dev.weft.cypher.path;

import static java.util.Objects.requireNonNull;

import dev.weft.cypher.bound.Pattern;
import dev.weft.cypher.bound.Variable;

import java.util.List;

/// How to search for the paths of an edge that has hops.
///
/// @param backwards the search starts at the edge's `to` and runs against its direction; the list of relationships is
///   still in the order from `from` to `to`
/// @param intoBound the far node is bound already, so it is a condition
/// @param wantsRelationships the edge's variable is read later, so its list must be built
/// @param excluded relationships, or lists of them, that other edges of the pattern have bound and a path may not use
/// @param deterministic a hop's predicates and weight come out the same each time
public record Walk(
        Pattern.Edge edge,
        boolean backwards,
        boolean intoBound,
        boolean wantsRelationships,
        List<Variable> excluded,
        boolean deterministic) {
    Pattern.Hops hops() {
        return requireNonNull(edge.hops());
    }

    Variable start() {
        return backwards ? edge.to() : edge.from();
    }

    Variable end() {
        return backwards ? edge.from() : edge.to();
    }

    /// The segments, as the search meets them.
    List<Pattern.Segment> segments() {
        List<Pattern.Segment> segments = hops().segments();
        return backwards ? segments.reversed().stream().map(Pattern.Segment::reversed).toList() : segments;
    }
}
