package dev.weft.cypher.pipeline;

import dev.weft.cypher.aggregate.Aggregator;
import dev.weft.cypher.aggregate.DistinctRows;
import dev.weft.cypher.aggregate.SharedAggregation;
import dev.weft.cypher.aggregate.SharedRows;
import dev.weft.cypher.batch.AllMorsels;
import dev.weft.cypher.batch.MorselSource;
import dev.weft.cypher.batch.Operator;
import dev.weft.cypher.bound.Step;
import dev.weft.cypher.bound.Variable;
import dev.weft.cypher.eval.EvalContext;
import dev.weft.cypher.plan.Op;
import dev.weft.cypher.relational.Distinct;
import dev.weft.cypher.relational.Project;
import dev.weft.cypher.relational.Shortlist;
import dev.weft.cypher.relational.Window;
import dev.weft.engine.work.Workers;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;

/// Builds a plan that starts with a large source, so that as little of its reading as possible is left to one thread.
///
/// The plan is cut at its aggregations. The lanes of each part end in the next aggregation, whose groups are the source
/// of the part after it. The lanes of the last part are gathered in order.
final class ParallelReads {
    /// The op at `at`, as morsels. They can be read once `before` has run.
    private record Source(int at, Function<LaneContext, MorselSource> open, @Nullable Operator before) {}

    private final Execution execution;
    private final List<Op> ops;
    private final boolean ordered;
    private final LaneContext context;
    private final Workers workers;
    private final Profile profile;

    /// The first of `ops` is the source. It is `ordered` if the statement chose the order of its rows.
    ParallelReads(List<Op> ops, boolean ordered, LaneContext context) {
        this.ordered = ordered;
        this.execution = context.execution;
        this.ops = ops;
        this.context = context;
        this.workers = execution.environment.workers();
        this.profile = execution.profile;
    }

    Operator build(Function<LaneContext, MorselSource> open) {
        return share(new Source(0, open, null));
    }

    private Operator share(Source source) {
        int end = endOfLanes(source.at, op -> op.isRowWise() || op instanceof Op.Distinct);
        if (opAt(end) instanceof Op.Aggregate(Step.Aggregate step) && !needsOrder(step, end)) {
            return aggregate(source, end, step);
        }
        end = endOfLanes(source.at, Op::isRowWise);
        return Pipelines.stopsEarly(ops.subList(end, ops.size())) ? alone(source) : gather(source, end);
    }

    /// Groups of ordered rows come in the order first seen, unless they are sorted anyway.
    private boolean needsOrder(Step.Aggregate step, int at) {
        return Aggregator.dependsOnOrder(step)
                || (ordered && !step.keys().isEmpty() && !(opAt(endOfLanes(at, Op::isRowWise)) instanceof Op.Sort));
    }

    private Operator aggregate(Source source, int end, Step.Aggregate step) {
        List<Lane> lanes = profile.measureConsumer(ops.get(end), lanes(source, end));
        SharedAggregation groups = new SharedAggregation(step, lanes.stream().map(Lane::context).toList());
        Operator filling = profile.leaveOut(after(source, Scatter.filling(lanes, groups, workers)));
        Source merged = new Source(end, groups::newSource, filling);
        return step.keys().isEmpty() ? alone(merged) : share(merged);
    }

    private Operator alone(Source source) {
        return rest(after(source, new AllMorsels(open(source, context))), source.at + 1);
    }

    private Operator gather(Source source, int end) {
        List<Lane> lanes =
                lanes(source, end).stream()
                        .map(lane -> new Lane(lane.source(), thinOut(lane, end), lane.context()))
                        .toList();
        int[] live = Assembler.slots(execution.plan.chain().liveBefore(opAt(end)));
        Operator rows = profile.leaveOut(after(source, new Gather(lanes, live, workers, context)));
        return Pipelines.inOrder(execution, rows, ops.subList(end, ops.size()));
    }

    /// Drops in a lane the rows that the op at `end` is sure to drop.
    private Operator thinOut(Lane lane, int end) {
        EvalContext own = lane.context();
        if (opAt(end) instanceof Op.Distinct(List<Variable> keys)) {
            return new Distinct(lane.end(), keys, DistinctRows.ahead(keys.size(), own), own);
        }
        Step.Page page = pageAfterSort(end);
        if (page != null && opAt(end) instanceof Op.Sort sort) {
            return new Shortlist(lane.end(), sort.keys(), new Window(page, own), own);
        }
        return lane.end();
    }

    private Step.@Nullable Page pageAfterSort(int at) {
        return opAt(at) instanceof Op.Sort && opAt(at + 1) instanceof Op.Page page && page.isFixed()
                ? page.step()
                : null;
    }

    /// A lane for each thread, with the ops before `end`. They share what each DISTINCT has seen.
    private List<Lane> lanes(Source source, int end) {
        Map<Integer, SharedRows> seen = new HashMap<>();
        List<Lane> lanes = new ArrayList<>();
        while (lanes.size() < workers.threads()) {
            LaneContext own = new LaneContext(execution);
            MorselSource morsels = open(source, own);
            Operator last = morsels;
            for (int at = source.at + 1; at < end; at++) {
                if (ops.get(at) instanceof Op.Distinct(List<Variable> keys)) {
                    SharedRows shared =
                            seen.computeIfAbsent(at, _ -> new SharedRows(keys.size(), workers.threads(), own));
                    last =
                            profile.measure(
                                    ops.get(at), new Distinct(last, keys, DistinctRows.sharing(shared, own), own));
                } else if (ops.get(at) instanceof Op.Project project && pageAfterSort(at + 1) != null) {
                    // The first key alone rules out nearly every batch.
                    last = profile.measure(project, new Project(last, project.assignments(), true, own.at(project)));
                } else {
                    last = new Assembler(own, null).build(last, ops.subList(at, at + 1));
                }
            }
            lanes.add(new Lane(morsels, last, own));
        }
        return lanes;
    }

    private MorselSource open(Source source, LaneContext lane) {
        return profile.measureSource(ops.get(source.at), source.open.apply(lane));
    }

    private Operator rest(Operator input, int from) {
        return new Assembler(context, null).build(input, ops.subList(from, ops.size()));
    }

    private int endOfLanes(int source, Predicate<Op> fits) {
        int end = source + 1;
        while (end < ops.size() && fits.test(ops.get(end))) {
            end++;
        }
        return end;
    }

    private @Nullable Op opAt(int at) {
        return at < ops.size() ? ops.get(at) : null;
    }

    private static Operator after(Source source, Operator reader) {
        return source.before == null ? reader : new Sequel(source.before, reader);
    }
}
