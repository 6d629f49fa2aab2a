package dev.weft.cypher.pipeline;

import dev.weft.api.Counter;
import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.batch.Operator;
import dev.weft.cypher.bound.Statement;
import dev.weft.cypher.plan.Op;
import dev.weft.cypher.procedure.Iteration;
import dev.weft.cypher.procedure.Statements;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.graph.GraphTransaction;
import dev.weft.engine.graph.GraphWriter;
import dev.weft.engine.heap.Holding;

import org.jspecify.annotations.Nullable;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;

/// Runs the statements of a procedure, each as an [Execution] of its own in the environment of the caller's.
///
/// The caller's statement does not end with them, so a hash table that one has built serves the next.
final class NestedStatements implements Statements {
    private final Execution caller;

    private final Op call;
    private final Deque<GraphWriter> writers = new ArrayDeque<>();

    NestedStatements(Execution caller, Op call) {
        this.call = call;
        this.caller = caller;
    }

    @Override
    public List<List<@Nullable Object>> run(String query, Map<String, ? extends @Nullable Object> parameters) {
        Subplans.Ready ready = caller.environment.host().subplans().plan(query, parameters);
        List<List<@Nullable Object>> rows = new ArrayList<>();
        Execution nested = caller.nest(ready.plan(), ready.parameters());
        nested.spareWriters = writers;
        try (nested) {
            Holding holding = new Holding(nested.memory);
            Operator root = nested.start();
            for (Batch batch = root.next(); batch != null; batch = root.next()) {
                for (int row = 0; row < batch.size() && !ready.plan().columns().isEmpty(); row++) {
                    List<@Nullable Object> values = new ArrayList<>(ready.plan().columns().size());
                    for (Statement.Output column : ready.plan().columns()) {
                        values.add(batch.column(column.variable().slot()).get(row));
                    }
                    holding.addValue(values);
                    rows.add(values);
                }
            }
            caller.environment.transaction().nextCommand();
        }
        caller.includeNested(nested);
        return rows;
    }

    @Override
    public Map<Counter, Long> iterate(Iteration iteration, Iteration.Observer observer) {
        GraphTransaction transaction = caller.environment.transaction();
        if (transaction.isAnalytical()) {
            throw new WeftException(
                    ErrorCode.UNSUPPORTED,
                    "apoc.periodic.iterate must undo a batch that fails, which the analytical storage mode cannot. Use CALL { ... } IN TRANSACTIONS, or run STORAGE MODE IN_MEMORY_TRANSACTIONAL first.");
        }
        if (transaction.hasWritten()) {
            throw new WeftException(
                    ErrorCode.NEEDS_AUTO_COMMIT,
                    "apoc.periodic.iterate commits batches of its own, which would wait for what this transaction has written. Commit that first, or run the call in an implicit transaction.");
        }
        Subplans.Iterating planned = caller.environment.host().subplans().plan(iteration, caller.environment);
        IterationBatches batches = new IterationBatches(iteration, planned, observer);
        Execution nested = caller.nest(planned.ready().plan(), batches::parameter);
        nested.iteration = batches;
        // The plan has a barrier before the call if anything before it has touched the graph.
        nested.callerHoldsGraph =
                caller.plan.chain().ops().stream()
                        .takeWhile(op -> !op.equals(call))
                        .anyMatch(Op.Barrier.class::isInstance);
        try (nested) {
            nested.start().next();
        }
        transaction.refresh(false);
        caller.includeNested(nested);
        return nested.counters();
    }
}
