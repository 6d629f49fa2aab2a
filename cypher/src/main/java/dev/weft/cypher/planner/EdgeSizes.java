package dev.weft.cypher.planner;

import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.bound.Pattern;
import dev.weft.cypher.bound.Variable;
import dev.weft.engine.adjacency.Heading;

import java.util.List;

/// [Estimates] for the edges of one search, by what its pattern says of their nodes.
record EdgeSizes(Estimates estimates, Progress progress) {
    /// How many relationships one hop of an edge finds, whatever is at their far ends.
    double degree(Pattern.Edge edge, Variable near) {
        return estimates.degree(heading(edge, near), progress.labels(near), !progress.lookedUp.contains(near));
    }

    /// How many rows one row becomes by following an edge in every way.
    double fanOut(Pattern.Edge edge, Variable near) {
        return edge.hops() == null ? degree(edge, near) : Estimates.trails(degree(edge, near), edge.hops().max());
    }

    /// How many different nodes those rows end at.
    double endsInReach(Pattern.Edge edge, Variable near) {
        return Math.min(fanOut(edge, near), estimates.population(heading(edge, near), List.of(), true));
    }

    /// That an edge joins two given nodes.
    double chanceOfMatch(Pattern.Edge edge, Variable near) {
        Variable far = Edges.otherEnd(edge, near);
        double ends = estimates.population(heading(edge, far), progress.labels(far), !progress.lookedUp.contains(far));
        return Math.min(1, fanOut(edge, near) / ends);
    }

    /// The share of rows that pass. The labels of a node at the end of an edge depend on the edge's types.
    double selectivity(Expr predicate) {
        if (predicate instanceof Expr.HasLabel(Expr.Ref(Variable node), String label)
                && !progress.lookedUp.contains(node)) {
            for (Pattern.Edge edge : progress.pattern.edges()) {
                if (edge.from().equals(node) || edge.to().equals(node)) {
                    return estimates.labelledShare(
                            new Heading(Edges.direction(edge, node).reverse(), edge.types(), List.of(label)));
                }
            }
        }
        return estimates.selectivity(predicate);
    }

    private static Heading heading(Pattern.Edge edge, Variable from) {
        return new Heading(Edges.direction(edge, from), edge.types());
    }
}
