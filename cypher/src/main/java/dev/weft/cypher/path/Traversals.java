package dev.weft.cypher.path;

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
    public static Operator of(
            Operator input,
            Walk walk,
            List<Step.Assignment> paths,
            List<Expr> endPredicates,
            GraphView graph,
            EvalContext context) {
        Pattern.Hops hops = walk.hops();
        if (hops.selection() == Pattern.Selection.ALL) {
            return new VariableExpand(input, walk, graph, context);
        }
        if (hops.selection().isFunction()) {
            return new ShortestPaths(input, walk, graph, context, paths, hops.pathPredicates());
        }
        HopFilter filter = new HopFilter(walk.excluded(), graph, context);
        PathSearch search =
                hops.weight() == null
                        ? new SelectorSearch(walk, filter, paths, endPredicates)
                        : new WeightedSearch(walk, hops.weight(), filter);
        return new PathStage(input, walk, search, context);
    }
}
