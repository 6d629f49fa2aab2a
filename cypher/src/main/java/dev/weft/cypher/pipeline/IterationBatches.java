package dev.weft.cypher.pipeline;

import static java.util.Objects.requireNonNull;

import dev.weft.cypher.batch.AllMorsels;
import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.batch.Operator;
import dev.weft.cypher.batch.RowRange;
import dev.weft.cypher.batch.SpooledRows;
import dev.weft.cypher.batch.Stage;
import dev.weft.cypher.plan.Op;
import dev.weft.cypher.procedure.Iteration;
import dev.weft.engine.column.Column;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.graph.GraphTransaction;
import dev.weft.engine.heap.Holding;
import dev.weft.engine.heap.WorkingMemory;
import dev.weft.engine.work.Cancellation;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/// What takes the place of [TransactionBatches] in an [Iteration]. It tells each batch's fate to an observer instead of
/// passing rows on, and gives each batch parameters of its own.
final class IterationBatches {
    private final Iteration iteration;
    private final Subplans.Iterating planned;
    private final Iteration.Observer observer;
    private List<Map<String, @Nullable Object>> batch = List.of();
    private long rowsBefore;
    private long failures;

    IterationBatches(Iteration iteration, Subplans.Iterating planned, Iteration.Observer observer) {
        this.iteration = iteration;
        this.planned = planned;
        this.observer = observer;
    }

    @Nullable Object parameter(String name) {
        return switch (name) {
            case Iteration.BATCH -> batch;
            case Iteration.COUNT -> rowsBefore;
            case Iteration.RETRY -> failures;
            default -> planned.ready().parameters().apply(name);
        };
    }

    Operator newOperator(Operator input, Op.InTransactions op, LaneContext context) {
        return new Committer(input, op, context);
    }

    private final class Committer extends Stage {
        private final Cancellation cancellation;
        private final SpooledRows held;
        private final BatchRunner runner;
        private final RowRange range;
        private final Holding boxed;
        private long commits;

        Committer(Operator input, Op.InTransactions op, LaneContext context) {
            super(input);
            GraphTransaction transaction = context.execution.environment.transaction();
            WorkingMemory memory = context.memory();
            cancellation = context.cancellation();
            held =
                    new SpooledRows(
                            Assembler.slots(op.carried()), context.slots(), () -> transaction.newSpool(memory), memory);
            runner = new BatchRunner(op, context.execution, new BatchGroups(transaction, false), null);
            range = new RowRange(context.slots());
            boxed = new Holding(memory);
        }

        @Override
        public @Nullable Batch next() {
            try {
                commitAll();
                return null;
            } catch (WeftException failure) {
                throw TransactionBatches.afterCommits(failure, commits);
            }
        }

        private void commitAll() {
            for (Batch rows = input.next(); rows != null; rows = input.next()) {
                for (int from = 0, to; from < rows.size(); from = to) {
                    to = from + (int) Math.min(rows.size() - from, iteration.batchSize() - held.size());
                    held.add(range.of(rows, from, to));
                    if (held.size() == iteration.batchSize()) {
                        commit();
                    }
                }
            }
            if (held.size() > 0) {
                commit();
            }
        }

        @Override
        protected void reset() {
            runner.close();
            held.close();
        }

        private void commit() {
            batch = planned.readsBatch() ? maps(held.size()) : List.of();
            failures = 0;
            WeftException failure = attempt();
            while (failure != null && failures++ < iteration.retries()) {
                observer.retried();
                failure = attempt();
            }
            if (failure == null) {
                commits++;
                observer.committed(held.size());
            } else {
                observer.failed(held.size(), failure, maps(Math.clamp(iteration.failedRows(), 0, held.size())));
            }
            rowsBefore += held.size();
            held.close();
            boxed.dropValues();
        }

        private @Nullable WeftException attempt() {
            try {
                runner.commit(() -> held.read(0, planned.once() ? 1 : held.size()));
                return null;
            } catch (WeftException failure) {
                cancellation.check();
                if (failure.code() == ErrorCode.STORAGE_FAILED) {
                    throw failure;
                }
                return failure;
            }
        }

        /// The first so many of the held rows.
        private List<Map<String, @Nullable Object>> maps(long count) {
            List<Map<String, @Nullable Object>> maps = new ArrayList<>();
            Operator source = new AllMorsels(held.read(0, count).newSource());
            for (Batch rows = source.next(); rows != null; rows = source.next()) {
                Column column = rows.column(requireNonNull(planned.row()).slot());
                for (int row = 0; row < rows.size(); row++) {
                    Map<String, @Nullable Object> map = new LinkedHashMap<>();
                    ((Map<?, ?>) requireNonNull(column.get(row))).forEach((key, value) -> map.put((String) key, value));
                    boxed.addValue(map);
                    maps.add(map);
                }
            }
            return maps;
        }
    }
}
