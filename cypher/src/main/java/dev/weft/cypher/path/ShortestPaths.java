package dev.weft.cypher.path;

import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.batch.Operator;
import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.bound.Step;
import dev.weft.cypher.eval.EvalContext;
import dev.weft.cypher.relational.Argument;
import dev.weft.cypher.relational.Project;
import dev.weft.engine.graph.GraphView;

import org.jspecify.annotations.Nullable;

import java.util.List;

/// A row for one or all of the shortest paths between each input row's two nodes, in the order of the input.
public final class ShortestPaths extends PathStage {
    private final Argument found;
    private final Operator withPaths;

    /// Finds the shortest of the paths that satisfy `pathPredicates`. If none of the shortest of all does, that can
    /// take exponential time.
    ///
    /// @param paths the named paths, which the predicates may read and the output has
    public ShortestPaths(
            Operator input,
            Walk walk,
            GraphView graph,
            EvalContext context,
            List<Step.Assignment> paths,
            List<Expr> pathPredicates) {
        super(
                input,
                paths.isEmpty() ? walk : new Walk(walk.edge(), walk.backwards(), true, true, walk.excluded()),
                pathPredicates.isEmpty()
                        ? new BidirectionalSearch(
                                walk,
                                new HopFilter(walk.excluded(), graph, context),
                                walk.hops().selection().keepsTies())
                        : new ConditionalSearch(walk, graph, context, paths, pathPredicates),
                context);
        found = new Argument(context);
        withPaths = new Project(found, paths, context);
    }

    @Override
    public @Nullable Batch next() {
        Batch rows = super.next();
        if (rows == null) {
            return null;
        }
        found.feed(rows);
        return withPaths.next();
    }
}
