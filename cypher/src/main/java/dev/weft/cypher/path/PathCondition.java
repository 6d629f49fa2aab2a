package dev.weft.cypher.path;

import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.batch.Operator;
import dev.weft.cypher.bound.Step;
import dev.weft.cypher.eval.EvalContext;
import dev.weft.cypher.relational.Argument;
import dev.weft.cypher.relational.Filter;
import dev.weft.cypher.relational.Project;

import java.util.List;

/// Tests the predicates on a path as a whole, for the row that a filter is at.
final class PathCondition {

    private final HopFilter filter;
    private final Batch candidate;
    private final PathColumns columns;
    private final Argument argument;
    private final Operator condition;

    /// @param paths what the predicates read off the path
    PathCondition(Walk walk, HopFilter filter, List<Step.Assignment> paths) {

        this.filter = filter;
        EvalContext context = filter.context;
        candidate = new Batch(context.slots());
        columns = new PathColumns(walk, true);
        argument = new Argument(context);
        condition = new Filter(new Project(argument, paths, context), walk.hops().pathPredicates(), context);
    }

    boolean holdsFor(PathSearch path) {
        columns.clear();
        columns.add(path);
        argument.feed(columns.putIn(filter.repeatRow(candidate, 1)));
        return condition.next() != null;
    }
}
