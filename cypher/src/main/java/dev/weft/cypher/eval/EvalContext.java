package dev.weft.cypher.eval;

import dev.weft.cypher.batch.Evaluator;
import dev.weft.cypher.batch.Scratch;
import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.function.FunctionContext;
import dev.weft.cypher.load.RowReports;
import dev.weft.engine.heap.WorkingMemory;
import dev.weft.engine.work.Cancellation;

import org.jspecify.annotations.Nullable;

/// What expressions and operators need from the statement that is running. An instance belongs to one thread.
public interface EvalContext {
    /// The width of every batch: the statement's variables, and any that the planner has added.
    int slots();

    @Nullable Object parameter(String name);

    FunctionContext functions();

    Cancellation cancellation();

    /// Whatever holds more than a batch of rows, or builds large values, charges it here.
    WorkingMemory memory();

    Scratch scratch();

    RowReports reports();

    /// Builds the operators of a subquery, which the statement must close at its end.
    Evaluator subquery(Expr.Subquery subquery);
}
