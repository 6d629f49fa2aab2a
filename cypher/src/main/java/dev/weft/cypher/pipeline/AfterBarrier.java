package dev.weft.cypher.pipeline;

import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.batch.MorselSource;
import dev.weft.cypher.batch.Operator;
import dev.weft.cypher.batch.SpooledRows;
import dev.weft.cypher.plan.Op;
import dev.weft.cypher.relational.Barrier;
import dev.weft.engine.graph.GraphTransaction;

import org.jspecify.annotations.Nullable;

import java.util.List;
import java.util.function.Function;

/// The part of a statement that follows a barrier, built only when all the rows are in. Their number then tells whether
/// threads should share its writes.
///
/// After IN TRANSACTIONS it is built on a new snapshot, since operators look up names and build indexes as they are
/// made.
final class AfterBarrier implements Operator {
    private final Barrier barrier;
    private final Op barrierOp;
    private final List<Op> ops;
    private final boolean afterBatches;
    private final Execution execution;
    private @Nullable Operator rest;

    AfterBarrier(Barrier barrier, Op barrierOp, List<Op> ops, boolean afterBatches, Execution execution) {
        this.barrierOp = barrierOp;
        this.barrier = barrier;
        this.ops = ops;
        this.afterBatches = afterBatches;
        this.execution = execution;
    }

    @Override
    public @Nullable Batch next() {
        if (rest == null) {
            rest = build(barrier.drain());
        }
        return rest.next();
    }

    @Override
    public void rewind() {
        // Only a subquery starts afresh, and this is never in one.
    }

    @Override
    public void close() {
        if (rest != null) {
            rest.close();
        }
        barrier.close();
    }

    private Operator build(SpooledRows.Pass rows) {
        if (afterBatches) {
            GraphTransaction transaction = execution.environment.transaction();
            transaction.endStatement();
            transaction.refresh(false);
            execution.prepareFor(ops);
        }
        Function<LaneContext, MorselSource> sources = _ -> execution.profile.measureSource(barrierOp, rows.newSource());
        boolean rowsWanted = !execution.plan.columns().isEmpty();
        Operator parallel = ParallelWrites.build(execution, sources, rows.size(), ops, rowsWanted);
        return parallel != null
                ? parallel
                : ParallelWrites.buildInOrder(
                        execution, execution.profile.measure(barrierOp, barrier), rows.size(), ops, rowsWanted);
    }
}
