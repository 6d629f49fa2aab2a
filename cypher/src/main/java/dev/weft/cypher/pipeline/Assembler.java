package dev.weft.cypher.pipeline;

import dev.weft.cypher.aggregate.Aggregator;
import dev.weft.cypher.batch.AllMorsels;
import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.batch.Cutoff;
import dev.weft.cypher.batch.Evaluator;
import dev.weft.cypher.batch.Operator;
import dev.weft.cypher.bound.Variable;
import dev.weft.cypher.eval.ExpressionCompiler;
import dev.weft.cypher.load.FileQueue;
import dev.weft.cypher.load.Tally;
import dev.weft.cypher.path.Reach;
import dev.weft.cypher.path.Traversals;
import dev.weft.cypher.plan.Chain;
import dev.weft.cypher.plan.Op;
import dev.weft.cypher.read.Alternatives;
import dev.weft.cypher.read.Degree;
import dev.weft.cypher.read.EntityLookup;
import dev.weft.cypher.read.Expand;
import dev.weft.cypher.read.IndexRanges;
import dev.weft.cypher.read.NamedLabels;
import dev.weft.cypher.read.NodeCount;
import dev.weft.cypher.read.ProcedureCall;
import dev.weft.cypher.read.ScanPerRow;
import dev.weft.cypher.read.Seek;
import dev.weft.cypher.read.TypeCount;
import dev.weft.cypher.relational.Aggregation;
import dev.weft.cypher.relational.Apply;
import dev.weft.cypher.relational.Argument;
import dev.weft.cypher.relational.Barrier;
import dev.weft.cypher.relational.BatchApply;
import dev.weft.cypher.relational.Distinct;
import dev.weft.cypher.relational.Filter;
import dev.weft.cypher.relational.HashJoin;
import dev.weft.cypher.relational.OptionalApply;
import dev.weft.cypher.relational.Page;
import dev.weft.cypher.relational.Project;
import dev.weft.cypher.relational.Sort;
import dev.weft.cypher.relational.UnionAll;
import dev.weft.cypher.relational.Unwind;
import dev.weft.cypher.relational.WatchedMatch;
import dev.weft.cypher.relational.Weigh;
import dev.weft.cypher.relational.Window;
import dev.weft.cypher.write.CommonKeys;
import dev.weft.cypher.write.DenseNodes;
import dev.weft.cypher.write.Detour;
import dev.weft.cypher.write.Effect;
import dev.weft.cypher.write.Merge;
import dev.weft.engine.graph.GraphTransaction;
import dev.weft.engine.graph.GraphView;
import dev.weft.engine.heap.WorkingMemory;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/// Builds the operators for a run of ops, for one thread.
final class Assembler {
    private final @Nullable Argument outer;
    private LaneContext context;

    /// Of the page after the last sort, which the two must share.
    private @Nullable Window window;

    /// Of a scan in order, for the next sort to set.
    private @Nullable Cutoff cutoff;

    /// `outer` is the leaf of the subquery that the ops are in, if any.
    Assembler(LaneContext context, @Nullable Argument outer) {
        this.context = context;
        this.outer = outer;
    }

    static Operator subplan(Argument argument, Chain chain, LaneContext context) {
        return new Assembler(context, argument).build(argument, chain.ops());
    }

    static int[] slots(List<Variable> variables) {
        int[] slots = new int[variables.size()];
        for (int i = 0; i < slots.length; i++) {
            slots[i] = variables.get(i).slot();
        }
        return slots;
    }

    /// Puts the search of a MERGE behind an operator, at any later time.
    static UnaryOperator<Operator> searchOf(Op.Merge merge, LaneContext context) {
        UnaryOperator<Operator> direct = rows -> new Assembler(context, null).optional(rows, merge.match());
        Op.OptionalMatch other = merge.detour();
        Op.Expand hop = merge.firstHop();
        if (other == null || hop == null) {
            return direct;
        }
        UnaryOperator<Operator> detour = rows -> new Assembler(context, null).optional(rows, other);
        return rows -> new Detour(rows, guide(merge.match(), other, hop, context), direct, detour, context);
    }

    private static Predicate<Batch> guide(
            Op.OptionalMatch direct, Op.OptionalMatch detour, Op.Expand hop, LaneContext context) {
        Op.SeekNodes first = direct.firstSeek();
        Op.SeekNodes second = detour.firstSeek();
        if (first != null && second != null) {
            Assembler seeks = new Assembler(context, null);
            return new CommonKeys(rows -> seeks.build(rows, first), rows -> seeks.build(rows, second), context);
        }
        boolean indexed =
                detour.search().ops().stream().anyMatch(op -> op instanceof Op.SeekNodes seek && seek.indexed());
        return new DenseNodes(hop.from(), context.graph.newDegrees(hop.heading()), indexed);
    }

    /// The context of the last op built.
    LaneContext context() {
        return context;
    }

    Operator build(Operator source, List<Op> ops) {
        Operator last = source;
        for (int i = 0; i < ops.size(); i++) {
            Op op = ops.get(i);
            if (outer == null && op instanceof Op.Barrier barrier) {
                boolean afterBatches = i > 0 && ops.get(i - 1).commits();
                List<Op> rest = ops.subList(i + 1, ops.size());
                if (afterBatches || rest.stream().anyMatch(Op::writes)) {
                    return new AfterBarrier(barrier(last, barrier), op, rest, afterBatches, context.execution);
                }
            }
            context = context.at(op);
            if (op instanceof Op.Sort && i + 1 < ops.size() && ops.get(i + 1) instanceof Op.Page page) {
                window = new Window(page.step(), context);
            }
            last = context.execution.profile.measure(op, build(last, op));
        }
        return last;
    }

    private Operator build(Operator input, Op op) {
        GraphView graph = context.graph;
        GraphTransaction transaction = context.execution.environment.transaction();
        return switch (op) {
            case Op.ScanNodes scan -> new ScanPerRow(input, scan.node(), _ -> graph.newScan(scan.label()), context);
            case Op.FindNodes find ->
                    new ScanPerRow(input, find.node(), new NamedLabels(find, graph, context), context);
            case Op.ScanIndex scan -> scanIndex(input, scan);

            case Op.CountNodes count -> new NodeCount(input, count, graph, context);
            case Op.HashJoin join -> hashJoin(input, join, context);
            case Op.SeekEach each ->
                    build(
                            new ScanPerRow(
                                    input,
                                    each.entity(),
                                    new Alternatives(each.list(), each.entity(), context),
                                    context),
                            each.seek());
            case Op.SeekNodes seek ->
                    new Seek(input, seek.node(), seek.values(), graph.newSeek(seek.label(), seek.keys()), context);
            case Op.SeekRelationships seek ->
                    new Seek(
                            input,
                            seek.relationship(),
                            seek.values(),
                            graph.newRelationshipSeek(seek.index()),
                            context);
            case Op.SeekById seek -> EntityLookup.byId(input, seek, graph, context);
            case Op.SeekRelationshipById seek -> EntityLookup.byId(input, seek, graph, context);
            case Op.RequireNode require -> EntityLookup.require(input, require, context);
            case Op.Expand expand -> new Expand(input, expand, graph.newExpansion(expand.heading()), context);
            case Op.Degree degree -> new Degree(input, degree, graph.newDegrees(degree.heading()), context);
            case Op.TypeCount count -> typeCount(input, count);
            case Op.Weigh weigh -> new Weigh(input, weigh.keys(), weigh.each(), weigh.weight(), context);
            case Op.Reach reach ->
                    new Reach(input, reach.course(), graph, context.execution.environment.workers(), context);
            case Op.Traverse traverse ->
                    Traversals.of(
                            input,
                            traverse.walk(),
                            traverse.paths(),
                            traverse.endPredicates(),
                            graph,
                            !context.execution.plan.chain().writes(),
                            context);
            case Op.Filter filter -> new Filter(input, filter.predicates(), context);
            case Op.Project project -> new Project(input, project.assignments(), context);
            case Op.Unwind unwind -> new Unwind(input, unwind.step(), context);
            case Op.LoadCsv load -> new AllMorsels(files(input, load).newSource());
            case Op.Show show -> Shows.build(input, show, context);
            case Op.Aggregate aggregate -> new Aggregation(input, new Aggregator(aggregate.step(), context), outer);
            case Op.CallProcedure call -> new ProcedureCall(input, call.step(), context.forProcedure(call), context);
            case Op.Distinct distinct -> new Distinct(input, distinct.keys(), context);
            case Op.Sort sort -> sort(input, sort);
            case Op.Page page -> page(input, page);
            case Op.OptionalMatch match -> optional(input, match);
            case Op.WatchedMatch match -> watched(input, match);
            case Op.Call call -> call(input, call, transaction);
            case Op.Union union -> union(input, union);
            case Op.Barrier barrier -> barrier(input, barrier);
            case Op.BatchCall call -> batchCall(input, call);
            case Op.InTransactions batches when context.execution.iteration != null ->
                    context.execution.iteration.newOperator(input, batches, context);
            case Op.InTransactions batches -> new TransactionBatches(input, batches, context);
            case Op.Create create -> Effect.create(input, create, context.writing());
            case Op.Merge merge -> Merge.of(input, merge, searchOf(merge, context), context.writing());
            case Op.Update update -> Effect.update(input, update, context.writing());
            case Op.Delete delete -> Effect.delete(input, delete, context.writing());
        };
    }

    private Barrier barrier(Operator input, Op.Barrier barrier) {
        GraphTransaction transaction = context.execution.environment.transaction();
        WorkingMemory memory = context.memory();
        return new Barrier(
                input, slots(barrier.live()), () -> transaction.newSpool(memory), transaction::nextCommand, context);
    }

    private Operator batchCall(Operator input, Op.BatchCall call) {
        if (!call.unit()) {
            return build(input, call.body().ops());
        }
        Argument argument = new Argument(context);
        return new BatchApply(input, argument, subplan(argument, call.body(), context));
    }

    FileQueue files(Operator input, Op.LoadCsv load) {
        Evaluator url = new ExpressionCompiler(context).compile(load.step().url());
        return new FileQueue(input, url, load.step(), context.execution.loading(), context.slots());
    }

    private static Operator hashJoin(Operator input, Op.HashJoin join, LaneContext lane) {
        return new HashJoin(
                input, join.values(), () -> lane.execution.joinTables.of(join, lane), slots(join.returned()), lane);
    }

    private Operator scanIndex(Operator input, Op.ScanIndex scan) {
        Cutoff end = scan.order() == Op.ScanIndex.Order.ANY ? null : new Cutoff();
        cutoff = end != null ? end : cutoff;
        return new ScanPerRow(input, scan.entity(), new IndexRanges(scan, context.graph, end, context), context);
    }

    private Operator sort(Operator input, Op.Sort op) {
        Sort sort =
                new Sort(input, op.keys(), slots(op.live()), window, context.execution.environment.workers(), context);
        sort.reportTo(cutoff);
        cutoff = null;
        return sort;
    }

    private Operator page(Operator input, Op.Page page) {
        Window rows = window != null ? window : new Window(page.step(), context);
        window = null;
        return new Page(input, rows, page.exhaustive(), context);
    }

    private Operator optional(Operator input, Op.OptionalMatch match) {
        Argument argument = new Argument(context);
        Operator search = subplan(argument, match.search(), context);
        return new OptionalApply(input, argument, search, slots(match.returned()), match.rowNumber().slot(), context);
    }

    private Operator typeCount(Operator input, Op.TypeCount count) {
        Argument argument = new Argument(context);
        return new TypeCount(
                input, count, context.graph, argument, subplan(argument, count.search(), context), context);
    }

    private Operator watched(Operator input, Op.WatchedMatch match) {
        Argument argument = new Argument(context);
        Operator search = subplan(argument, match.search(), context);
        Tally unmatched = context.reports().newMatchTally(match, match.origin(), match.names());
        return new WatchedMatch(input, argument, search, match.rowNumber().slot(), unmatched, context);
    }

    private Operator call(Operator input, Op.Call call, GraphTransaction transaction) {
        Argument argument = new Argument(context);
        Apply.Mode mode = call.unit() ? Apply.Mode.UNIT : call.optional() ? Apply.Mode.OPTIONAL : Apply.Mode.JOIN;
        Runnable afterRow = call.body().writes() ? transaction::nextCommand : () -> {};
        return new Apply(
                input,
                argument,
                subplan(argument, call.body(), context),
                mode,
                slots(call.returned()),
                afterRow,
                context);
    }

    private Operator union(Operator input, Op.Union union) {
        List<UnionAll.Branch> branches = new ArrayList<>();
        for (int i = 0; i < union.branches().size(); i++) {
            Argument argument = new Argument(context);
            branches.add(
                    new UnionAll.Branch(
                            argument, subplan(argument, union.branches().get(i), context), union.outputs().get(i)));
        }
        return new UnionAll(input, branches, union.targets(), context);
    }
}
