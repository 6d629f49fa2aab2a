package dev.weft.cypher.pipeline;

import static java.util.Objects.requireNonNull;

import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.batch.Evaluator;
import dev.weft.cypher.batch.Operator;
import dev.weft.cypher.batch.Scratch;
import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.eval.EvalContext;
import dev.weft.cypher.eval.ExpressionCompiler;
import dev.weft.cypher.function.FunctionContext;
import dev.weft.cypher.load.RowReports;
import dev.weft.cypher.plan.Op;
import dev.weft.cypher.plan.Subplan;
import dev.weft.cypher.procedure.ProcedureContext;
import dev.weft.cypher.relational.Argument;
import dev.weft.cypher.relational.OncePerRun;
import dev.weft.cypher.relational.SubqueryFold;
import dev.weft.cypher.write.Writing;
import dev.weft.engine.graph.GraphTransaction;
import dev.weft.engine.graph.GraphView;
import dev.weft.engine.heap.Holding;
import dev.weft.engine.heap.WorkingMemory;
import dev.weft.engine.work.Cancellation;

import org.jspecify.annotations.Nullable;

/// What one thread's operators read the graph through: as it was when the command began, or as it is now.
final class LaneContext implements EvalContext {
    final Execution execution;
    final GraphView graph;

    private final boolean latest;
    private @Nullable LaneContext other;
    private @Nullable FunctionContext functions;
    private @Nullable Writing writing;

    LaneContext(Execution execution) {
        this(execution, false);
    }

    private LaneContext(Execution execution, boolean latest) {
        GraphTransaction transaction = execution.environment.transaction();
        this.execution = execution;
        this.latest = latest;
        this.graph = latest ? transaction.latest() : transaction.beforeCommand();
    }

    /// The same thread's context for an op that follows one with this context.
    LaneContext at(Op op) {
        boolean wantsLatest = op instanceof Op.Write || (latest && !(op instanceof Op.Barrier));
        if (wantsLatest == latest) {
            return this;
        }
        if (other == null) {
            other = new LaneContext(execution, wantsLatest);
            other.other = this;
        }
        return other;
    }

    /// The value of an expression that names no variable.
    @Nullable Object valueOf(Expr constant) {
        return new ExpressionCompiler(this).compile(constant).evaluate(new Batch(slots()).reset(1)).get(0);
    }

    ProcedureContext forProcedure(Op.CallProcedure call) {
        Execution.Environment environment = execution.environment;
        return new ProcedureContext(
                graph,
                environment.transaction(),
                new Holding(memory()),
                environment.access(),
                new NestedStatements(execution, call),
                environment.session(),
                environment.host().facts());
    }

    Writing writing() {
        if (writing == null) {
            GraphTransaction transaction = execution.environment.transaction();
            writing = new Writing(transaction, execution.newWriter(), execution.counters, execution.mergeTurn, this);
        }
        return writing;
    }

    @Override
    public int slots() {
        return execution.plan.slots();
    }

    @Override
    public @Nullable Object parameter(String name) {
        return execution.parameters.apply(name);
    }

    @Override
    public FunctionContext functions() {
        if (functions == null) {
            functions =
                    new FunctionContext(
                            graph.newReader(),
                            execution.statementTime,
                            execution.environment.transactionTime(),
                            cancellation(),
                            memory());
        }
        return functions;
    }

    @Override
    public Cancellation cancellation() {
        return execution.environment.cancellation();
    }

    @Override
    public Scratch scratch() {
        return execution.scratch;
    }

    @Override
    public RowReports reports() {
        return execution.reports;
    }

    @Override
    public WorkingMemory memory() {
        return execution.memory;
    }

    @Override
    public Evaluator subquery(Expr.Subquery subquery) {
        Argument argument = new Argument(this);
        Subplan subplan = requireNonNull(execution.plan.subqueries().get(subquery));
        Operator inner = Assembler.subplan(argument, subplan.chain(), this);
        execution.onClose(inner::close);
        Evaluator fold = new SubqueryFold(subquery, subplan.rowNumber(), subplan.weight(), argument, inner, this);
        if (subplan.constant()) {
            return new ExpressionCompiler(this).once(fold);
        }
        return subplan.inputs() == null ? fold : new OncePerRun(fold, subplan.inputs(), this);
    }
}
