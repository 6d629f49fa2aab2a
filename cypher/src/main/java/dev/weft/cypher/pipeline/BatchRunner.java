package dev.weft.cypher.pipeline;

import dev.weft.cypher.batch.AllMorsels;
import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.batch.Operator;
import dev.weft.cypher.batch.SpooledRows;
import dev.weft.cypher.plan.Op;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.graph.GraphTransaction;
import dev.weft.engine.graph.SharedIndexes;
import dev.weft.engine.mvcc.Intent;

import org.jspecify.annotations.Nullable;

import java.util.List;
import java.util.function.Supplier;

/// Runs the call of IN TRANSACTIONS on some rows in a new transaction, and commits that.
final class BatchRunner implements AutoCloseable {
    private final Op.InTransactions op;
    private final Execution execution;
    private final BatchGroups groups;

    /// Null if the call returns nothing.
    private final @Nullable SpooledRows results;

    private final SharedIndexes indexes = new SharedIndexes();

    BatchRunner(Op.InTransactions op, Execution execution, BatchGroups groups, @Nullable SpooledRows results) {
        this.op = op;
        this.execution = execution;
        this.groups = groups;
        this.results = results;
    }

    /// Runs one batch, again whenever it loses a conflict.
    void commit(Supplier<SpooledRows.Pass> rows) {
        for (Attempts attempts = new Attempts(System.nanoTime()); ; ) {
            long downloads = execution.reports.downloads();
            try {
                attempt(rows.get(), 1, attempts.intent(op.batch().writes()));
                return;
            } catch (WeftException failure) {
                if (execution.reports.downloads() != downloads || !attempts.retryAfter(failure)) {
                    throw failure;
                }
                execution.environment.host().countConflict();
            }
        }
    }

    /// Runs several batches as one. False if that has left nothing, and they must be run one by one.
    boolean tryTogether(SpooledRows.Pass rows, long batches) {
        try {
            return attempt(rows, batches, Intent.WRITE);
        } catch (WeftException failure) {
            if (failure.code() == ErrorCode.STORAGE_FAILED) {
                throw failure;
            }
            return false;
        }
    }

    @Override
    public void close() {
        indexes.close();
    }

    private boolean attempt(SpooledRows.Pass rows, long batches, Intent intent) {
        Execution.Environment environment = execution.environment;
        environment.cancellation().check();
        long start = System.nanoTime();
        GraphTransaction transaction = environment.host().beginBatch(environment.cancellation(), intent);
        boolean committed = false;
        try {
            transaction.shareIndexes(indexes);
            Execution batch = execution.in(transaction);
            run(batch, rows, batches > 1);
            transaction.nextCommand();
            if (transaction.mayHaveMended()) {
                groups.forbid();
                if (batches > 1) {
                    return false;
                }
            }
            transaction.commit();
            committed = true;
            execution.include(batch);
            groups.committed(batches, System.nanoTime() - start);
            return true;
        } finally {
            if (!committed) {
                transaction.rollBack();
                groups.failed();
            }
            if (op.holdsNothing() && !execution.callerHoldsGraph) {
                environment.transaction().refresh(true);
            }
        }
    }

    private void run(Execution batch, SpooledRows.Pass rows, boolean group) {
        try (batch) {
            List<Op> ops = op.batch().ops();
            batch.prepareFor(ops);
            if (group) {
                batch.environment.transaction().watchUniqueKeys();
            }
            Operator end = ParallelWrites.build(batch, _ -> rows.newSource(), rows.size(), ops, results != null);
            if (end == null) {
                end =
                        ParallelWrites.buildInOrder(
                                batch, new AllMorsels(rows.newSource()), rows.size(), ops, results != null);
            }
            batch.onClose(end::close);
            if (results != null) {
                results.close();
            }
            for (Batch returned = end.next(); returned != null; returned = end.next()) {
                if (results != null) {
                    results.add(returned);
                }
            }
        }
    }
}
