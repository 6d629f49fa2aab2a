package dev.weft.cypher.pipeline;

import dev.weft.cypher.aggregate.Aggregator;
import dev.weft.cypher.batch.MorselSource;
import dev.weft.cypher.batch.Operator;
import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.plan.Op;
import dev.weft.cypher.planner.WriteSplit;
import dev.weft.cypher.relational.Filter;
import dev.weft.cypher.write.Merge;
import dev.weft.engine.column.Column;
import dev.weft.engine.graph.GraphTransaction;
import dev.weft.engine.work.Workers;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Function;

/// Runs ops that write on all threads, as a [WriteSplit] allows.
final class ParallelWrites {
    /// Fewer rows than this are not worth waking a worker for.
    private static final int LEAST_ROWS = 4 * Column.BATCH_ROWS;

    private final Execution execution;
    private final WriteSplit split;
    private final Workers workers;
    private final Profile profile;

    private ParallelWrites(Execution execution, WriteSplit split) {
        this.execution = execution;
        this.split = split;
        this.workers = execution.environment.workers();
        this.profile = execution.profile;
    }

    /// The end of `ops`, which take their rows from the sources, or null if the writes need all those in order.
    ///
    /// @param rows how many the sources have, or [Long#MAX_VALUE] for many
    /// @param rowsWanted whether anyone looks at what the last op gives
    static @Nullable Operator build(
            Execution execution,
            Function<LaneContext, MorselSource> sources,
            long rows,
            List<Op> ops,
            boolean rowsWanted) {
        if (rows < LEAST_ROWS || execution.environment.workers().threads() == 1) {
            return null;
        }
        List<Op> opened = open(ops, rowsWanted, execution);
        WriteSplit split = WriteSplit.of(opened, execution.environment.transaction().definitions());
        boolean writes = split.partitioned() != null || split.spread().stream().anyMatch(Op::writes);
        boolean orderIsFree =
                switch (split.rest().isEmpty() ? null : split.rest().getFirst()) {
                    case null -> !rowsWanted;
                    case Op.Barrier barrier -> barrier.live().isEmpty();
                    case Op.Aggregate aggregate -> !Aggregator.dependsOnOrder(aggregate.step());
                    default -> false;
                };
        return writes && orderIsFree ? new ParallelWrites(execution, split).build(sources, rows, () -> false) : null;
    }

    /// The end of `ops` where one thread must take their rows in order. A last MERGE of relationships, which is far
    /// quicker in bulk, is still partitioned.
    static Operator buildInOrder(Execution execution, Operator input, long rows, List<Op> ops, boolean rowsWanted) {
        Assembler assembler = new Assembler(new LaneContext(execution), null);
        List<Op> opened = open(ops, rowsWanted, execution);
        if (rows < LEAST_ROWS
                || rowsWanted
                || opened.isEmpty()
                || !(opened.getLast() instanceof Op.Merge merge)
                || merge.mergesNode()
                || opened.stream().anyMatch(Op.Barrier.class::isInstance)) {
            return assembler.build(input, ops);
        }
        GraphTransaction transaction = execution.environment.transaction();
        WriteSplit split = WriteSplit.of(List.of(merge), transaction.definitions());
        if (split.partitioned() == null) {
            return assembler.build(input, ops);
        }
        Operator before = assembler.build(input, opened.subList(0, opened.size() - 1));
        long mostBytes = Exchange.longRoundBytes(transaction) / 2;
        Backlog backlog = new Backlog(before, Assembler.slots(merge.live()), mostBytes, execution);
        execution.onClose(backlog::close);
        return new ParallelWrites(execution, split).build(_ -> backlog.newSource(), rows, backlog::refill);
    }

    /// A profile must count the rows of the call itself.
    private static List<Op> open(List<Op> ops, boolean rowsWanted, Execution execution) {
        return rowsWanted || execution.profile.isOn() ? ops : WriteSplit.openLastCall(ops);
    }

    private Operator build(Function<LaneContext, MorselSource> sources, long rows, BooleanSupplier refill) {
        List<Lane> lanes = new ArrayList<>();
        for (int i = 0; i < workers.threads(); i++) {
            Assembler assembler = new Assembler(new LaneContext(execution), null);
            MorselSource source = sources.apply(assembler.context());
            lanes.add(new Lane(source, assembler.build(source, split.spread()), assembler.context()));
        }
        Op.Write partitioned = split.partitioned();
        if (partitioned == null) {
            return finish(lanes, Scatter.once());
        }
        List<Lane> senders = lanes.stream().map(lane -> beforeExchange(lane, partitioned)).toList();
        long allowance = execution.environment.transaction().spoolAllowance();
        Exchange exchange =
                new Exchange(senders, new Routing(partitioned, rows, workers.threads(), allowance), refill, execution);
        execution.onClose(exchange::close);
        return finish(senders.stream().map(_ -> afterExchange(exchange, partitioned)).toList(), exchange::nextRound);
    }

    /// A MERGE searches here, while nothing is updated. What it finds and has no use for goes no further.
    private Lane beforeExchange(Lane lane, Op.Write op) {
        if (!(op instanceof Op.Merge merge)) {
            return lane;
        }
        LaneContext context = lane.context().at(op);
        Operator searched = Merge.searching(lane.end(), merge, Assembler.searchOf(merge, context), context);
        if (merge.onMatch().writes().isEmpty()
                && split.following().isEmpty()
                && split.rest().isEmpty()
                && !profile.isOn()) {
            Expr found = new Expr.Ref(merge.elements().getFirst().variable());
            searched = new Filter(searched, List.of(new Expr.Call("IS NULL", List.of(found))), context);
        }
        return new Lane(lane.source(), searched, context);
    }

    private Lane afterExchange(Exchange exchange, Op.Write op) {
        LaneContext context = new LaneContext(execution).at(op);
        Assembler assembler = new Assembler(context, null);
        Exchange.Receiver partitions = exchange.newReceiver(context);
        Operator written =
                op instanceof Op.Merge merge
                        ? profile.measure(op, Merge.ofPartitions(partitions, merge, context.writing()))
                        : assembler.build(partitions, List.of(op));
        return new Lane(partitions, partitions.guard(assembler.build(written, split.following())), context);
    }

    private Operator finish(List<Lane> lanes, BooleanSupplier rounds) {
        List<Op> rest = split.rest();
        Assembler assembler = new Assembler(new LaneContext(execution).at(lastWrite()), null);
        if (!rest.isEmpty() && rest.getFirst() instanceof Op.Aggregate aggregate) {
            Operator groups =
                    Scatter.aggregating(profile.measureConsumer(aggregate, lanes), aggregate.step(), workers, rounds);
            return assembler.build(profile.measure(aggregate, groups), rest.subList(1, rest.size()));
        }
        return assembler.build(profile.leaveOut(Scatter.counting(lanes, workers).inRounds(rounds)), rest);
    }

    private Op lastWrite() {
        return split.partitioned() != null
                ? split.partitioned()
                : split.spread().stream().filter(Op::writes).toList().getLast();
    }
}
