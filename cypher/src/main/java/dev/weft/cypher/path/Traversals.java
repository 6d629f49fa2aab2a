package dev.weft.cypher.path;

import static java.util.Objects.requireNonNull;

import dev.weft.cypher.batch.Operator;
import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.bound.Pattern;
import dev.weft.cypher.bound.Step;
import dev.weft.cypher.eval.EvalContext;
import dev.weft.engine.graph.GraphView;

import java.util.List;

/// The way in to this package for a plan.
public final class Traversals {
    private Traversals() {}

    /// The operator that runs the search which suits a walk.
    ///
    /// @param paths what the predicates on a whole path read off it
    /// @param endPredicates under a selector, conditions on the far end
    /// @param graphIsFixed the statement writes nothing
    public static Operator of(
            Operator input,
            Walk walk,
            List<Step.Assignment> paths,
            List<Expr> endPredicates,
            GraphView graph,
            boolean graphIsFixed,
            EvalContext context) {
        Pattern.Hops hops = walk.hops();
        HopFilter filter = new HopFilter(walk.excluded(), graph, graphIsFixed, context);
        PathSearch search =
                switch (hops.selection()) {
                    case ALL -> new Trails(walk, filter);
                    case ANY_SHORTEST, ALL_SHORTEST ->
                            hops.pathPredicates().isEmpty()
                                    ? new BidirectionalSearch(walk, filter, hops.selection().keepsTies())
                                    : new ConditionalSearch(walk, filter, paths);
                    case SHORTEST, SHORTEST_GROUPS -> new SelectorSearch(walk, filter, paths, endPredicates);
                    case ANY_LIGHTEST, ALL_LIGHTEST -> new WeightedSearch(walk, requireNonNull(hops.weight()), filter);
                };
        return new PathStage(input, walk, search, context);
    }
}
