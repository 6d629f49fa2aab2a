package dev.weft.cypher.pipeline;

import dev.weft.cypher.batch.AllMorsels;
import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.batch.Operator;
import dev.weft.cypher.batch.RowRange;
import dev.weft.cypher.batch.SpooledRows;
import dev.weft.cypher.batch.Stage;
import dev.weft.cypher.bound.Step;
import dev.weft.cypher.bound.Variable;
import dev.weft.cypher.plan.Op;
import dev.weft.engine.column.Column;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.graph.GraphTransaction;
import dev.weft.engine.value.ValueText;

import org.jspecify.annotations.Nullable;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/// IN TRANSACTIONS: holds the rows of a batch, or of a group of them, has them run and committed, and passes them on.
final class TransactionBatches extends Stage {
    private static final long MOST_GROUP_BYTES = 128 << 20;

    private final Op.InTransactions op;
    private final Execution execution;
    private final long rowsPerBatch;
    private final long groupBytes;
    private final boolean unit;
    private final SpooledRows held;
    private final SpooledRows results;
    private final BatchGroups groups;
    private final BatchRunner runner;

    private final RowRange range;
    private final Batch out;
    private final Column nulls = new Column();
    private final Column statuses = new Column();

    /// The input that the last batch ended in, and how much of it has been taken.
    private @Nullable Batch arriving;

    private int taken;
    private boolean inputEnded;

    /// What the input has thrown. The batches before it are run first.
    private @Nullable WeftException inputFailure;

    // Of the held rows: those that have been passed on, those that have been committed, and those of whole batches.
    private long passed;
    private long committed;
    private long runnable;

    /// What the last batch gave, while it is being passed on.
    private @Nullable Operator leaving;

    private Map<String, @Nullable Object> status = Map.of();
    private boolean returnsNulls;
    private boolean broken;
    private long commits;

    TransactionBatches(Operator input, Op.InTransactions op, LaneContext context) {
        super(input);
        this.op = op;
        this.execution = context.execution;
        GraphTransaction transaction = execution.environment.transaction();
        this.rowsPerBatch = positive(context.valueOf(op.step().rows()));
        this.groupBytes = Math.min(transaction.spoolAllowance(), MOST_GROUP_BYTES);
        this.unit = op.step().call().returned().isEmpty();
        Function<List<Variable>, SpooledRows> holder =
                kept ->
                        new SpooledRows(
                                Assembler.slots(kept),
                                context.slots(),
                                () -> transaction.newSpool(context.memory()),
                                context.memory());
        this.held = holder.apply(op.carried());
        this.results = holder.apply(Stream.concat(op.passed().stream(), op.returned().stream()).toList());
        this.groups = new BatchGroups(transaction, unit && !loadsFiles(op.step().call()));
        this.runner = new BatchRunner(op, execution, groups, unit ? null : results);
        this.range = new RowRange(context.slots());
        this.out = new Batch(context.slots());
    }

    @Override
    public @Nullable Batch next() {
        try {
            Batch rows = leaving == null ? null : leaving.next();
            while (rows == null && (passed < runnable || collect())) {
                leaving = new AllMorsels(run().newSource());
                rows = leaving.next();
            }
            return rows == null ? null : complete(rows);
        } catch (WeftException failure) {
            throw afterCommits(failure, commits);
        }
    }

    /// Tells the user that some of the work stands.
    static WeftException afterCommits(WeftException failure, long commits) {
        return new WeftException(
                failure.code(),
                "%s (Transactions committed: %d)".formatted(failure.getMessage(), commits),
                failure.position(),
                failure);
    }

    @Override
    protected void reset() {
        runner.close();
        held.close();
        results.close();
    }

    /// Holds the next rows, and commits them if they are a group that goes through. False if there are none.
    private boolean collect() {
        leaving = null;
        held.close();
        passed = 0;
        committed = 0;
        // A download may stall, and the batches that have arrived must not wait for it.
        long batches = broken || execution.reports.downloads() > 0 ? 1 : groups.size();
        long wanted = batches * rowsPerBatch;
        while (held.size() < wanted && !inputEnded) {
            take(wanted - held.size());
            if (held.spooledBytes() > groupBytes || execution.reports.downloads() > 0) {
                wanted = Math.min(wanted, Math.max(1, Math.ceilDiv(held.size(), rowsPerBatch)) * rowsPerBatch);
            }
        }
        runnable = inputFailure == null ? held.size() : held.size() / rowsPerBatch * rowsPerBatch;
        if (runnable == 0 && inputFailure != null) {
            throw inputFailure;
        }
        batches = Math.ceilDiv(runnable, rowsPerBatch);
        if (batches > 1 && runner.tryTogether(held.read(0, runnable), batches)) {
            committed = runnable;
            commits += batches;
        }
        return runnable > 0;
    }

    private void take(long most) {
        if (arriving != null && taken < arriving.size()) {
            int size = (int) Math.min(arriving.size() - taken, most);
            held.add(range.of(arriving, taken, taken + size));
            taken += size;
            return;
        }
        try {
            arriving = input.next();
        } catch (WeftException failure) {
            arriving = null;
            inputFailure = failure;
        }
        taken = 0;
        inputEnded = arriving == null;
    }

    /// Runs the next batch, unless its group has been committed, and returns the rows to pass on.
    private SpooledRows.Pass run() {
        long from = passed;
        long to =
                from < committed && op.step().status() == null
                        ? committed
                        : from + Math.min(rowsPerBatch, runnable - from);
        passed = to;
        returnsNulls = !unit;
        if (broken) {
            report(null, null);
            return asTheyCame(from, to);
        }
        String id = execution.environment.host().newTransactionId();
        if (from >= committed) {
            try {
                runner.commit(() -> held.read(from, to));
                commits++;
            } catch (WeftException failure) {
                execution.environment.cancellation().check();
                if (op.step().onError() == Step.OnError.FAIL) {
                    throw failure;
                }
                broken = op.step().onError() == Step.OnError.BREAK;
                report(id, failure.getMessage());
                return asTheyCame(from, to);
            }
        }
        report(id, null);
        returnsNulls = false;
        return unit ? asTheyCame(from, to) : results.drain();
    }

    private SpooledRows.Pass asTheyCame(long from, long to) {
        return op.passed().isEmpty() ? held.count(from, to) : held.read(from, to);
    }

    /// `id` is null for a batch that was not started.
    private void report(@Nullable String id, @Nullable String error) {
        status = new LinkedHashMap<>();
        status.put("started", id != null);
        status.put("committed", id != null && error == null);
        status.put("transactionId", id);
        status.put("errorMessage", error);
    }

    /// Adds the status, and nulls for what a batch that did not commit would have returned.
    private Batch complete(Batch rows) {
        out.extend(rows);
        if (returnsNulls) {
            nulls.fill(null, rows.size());
            op.returned().forEach(variable -> out.put(variable.slot(), nulls));
        }
        if (op.step().status() != null) {
            statuses.fill(status, rows.size());
            out.put(op.step().status().slot(), statuses);
        }
        return out;
    }

    /// A batch that has read a URL can't be run again.
    private static boolean loadsFiles(Step step) {
        return switch (step) {
            case Step.LoadCsv _ -> true;
            case Step.Call call -> call.body().stream().anyMatch(TransactionBatches::loadsFiles);
            case Step.Union union ->
                    union.branches().stream()
                            .flatMap(branch -> branch.steps().stream())
                            .anyMatch(TransactionBatches::loadsFiles);
            default -> false;
        };
    }

    private static long positive(@Nullable Object rows) {
        if (rows instanceof Long count && count > 0) {
            return count;
        }
        throw new WeftException(
                ErrorCode.ARGUMENT,
                "OF ... ROWS: Invalid input. %s is not a valid value. Must be a positive integer."
                        .formatted(ValueText.describe(rows)));
    }
}
