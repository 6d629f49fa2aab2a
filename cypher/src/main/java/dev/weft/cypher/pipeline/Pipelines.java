package dev.weft.cypher.pipeline;

import dev.weft.cypher.batch.AllMorsels;
import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.batch.MorselSource;
import dev.weft.cypher.batch.Operator;
import dev.weft.cypher.bound.Step;
import dev.weft.cypher.bound.Variable;
import dev.weft.cypher.load.FileLoad;
import dev.weft.cypher.load.FileQueue;
import dev.weft.cypher.plan.Chain;
import dev.weft.cypher.plan.Op;
import dev.weft.cypher.read.IndexRanges;
import dev.weft.cypher.read.NamedLabels;
import dev.weft.cypher.read.NodeSource;
import dev.weft.cypher.relational.SingleRow;
import dev.weft.engine.column.Scan;
import dev.weft.engine.graph.IndexScans;
import dev.weft.engine.graph.NodeScan;
import dev.weft.engine.work.Workers;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/// Decides how much of a plan runs on several threads, and joins that part to the rest.
final class Pipelines {
    /// A scan or a file that threads can share.
    private record Source(boolean large, Function<LaneContext, MorselSource> open) {}

    private final Execution execution;
    private List<Op> ops;
    private final LaneContext context;
    private final Workers workers;
    private final Profile profile;

    Pipelines(Execution execution) {
        this.execution = execution;
        this.profile = execution.profile;
        this.ops = execution.plan.chain().ops();
        this.context = new LaneContext(execution);
        this.workers = execution.environment.workers();
    }

    Operator build() {
        Source source = ops.isEmpty() ? null : orLaterFiles(sourceOf(ops.getFirst()));
        Chain chain = execution.plan.chain();
        boolean mayFan =
                (source == null || !source.large())
                        && workers.threads() > 1
                        && !chain.writes()
                        && ops.stream().noneMatch(Pipelines::endsAtCutoff)
                        && ops.size() == chain.ops().size();
        Fanning.Cut cut = mayFan ? Fanning.cutOf(chain) : null;
        if (cut != null) {
            return fan(source, cut);
        }
        if (source == null) {
            return rest(new SingleRow(context), 0, context);
        }
        if (source.large() && workers.threads() > 1) {
            List<Op> after = ops.subList(1, ops.size());
            boolean rowsWanted = !execution.plan.columns().isEmpty();
            Operator written =
                    execution.plan.chain().writes()
                            ? ParallelWrites.build(
                                    execution, lane -> open(source, lane), Long.MAX_VALUE, after, rowsWanted)
                            : null;
            return written != null ? written : new ParallelReads(ops, false, context).build(source.open());
        }
        Operator rows = new AllMorsels(open(source, context));
        return source.large() ? inOrder(execution, rows, ops.subList(1, ops.size())) : rest(rows, 1, context);
    }

    /// Runs the `rest` of a plan on many rows that must keep their order.
    static Operator inOrder(Execution execution, Operator manyRows, List<Op> rest) {
        boolean rowsWanted = !execution.plan.columns().isEmpty();
        return ParallelWrites.buildInOrder(execution, manyRows, Long.MAX_VALUE, rest, rowsWanted);
    }

    private Operator fan(@Nullable Source source, Fanning.Cut cut) {
        LaneContext own = new LaneContext(execution);
        Operator first = source == null ? new SingleRow(own) : new AllMorsels(open(source, own));
        Operator start = new Assembler(own, null).build(first, ops.subList(source == null ? 0 : 1, cut.at() + 1));
        execution.onClose(start::close);
        Fanning fanning = new Fanning(start, cut, context.slots());
        if (!fanning.readAhead()) {
            return rest(new AllMorsels(fanning.newSource(context)), cut.at() + 1, context);
        }
        // The source is not an op of the plan: the ops that feed it are measured already.
        List<Op> shared = new ArrayList<>(ops.subList(cut.at(), ops.size()));
        shared.set(0, new Op.Barrier(List.of()));
        boolean ordered = ops.subList(0, cut.at() + 1).stream().anyMatch(Pipelines::mayOrder);
        return new ParallelReads(shared, ordered, context).build(fanning::newSource);
    }

    private static boolean mayOrder(Op op) {
        return switch (op) {
            case Op.Sort _, Op.Unwind _, Op.Call _, Op.Union _, Op.CallProcedure _ -> true;
            default -> false;
        };
    }

    private Operator rest(Operator input, int from, LaneContext after) {
        return new Assembler(after, null).build(input, ops.subList(from, ops.size()));
    }

    private @Nullable Source sourceOf(Op first) {
        if (first instanceof Op.ScanNodes(Variable node, String label)) {
            NodeScan scan = narrowed(context.graph.newScan(label), node);
            return new Source(scan.worthSplitting(), lane -> new NodeSource(scan, node, lane));
        }
        if (first instanceof Op.Union union && union.wider() != null && shareOf(union) > IndexScans.LARGEST_SHARE) {
            return sourceOf(union.wider());
        }
        if (first instanceof Op.ScanIndex op
                && op.isOfAnyValue()
                && !context.graph.newIndexScans().isWorthSorting(op.index())) {
            return sourceOf(new Op.ScanNodes(op.entity(), op.index().label()));
        }
        if (first instanceof Op.ScanIndex op && !endsAtCutoff(op)) {
            Scan scan = new IndexRanges(op, context.graph, null, context).apply(noValues());
            return new Source(scan.worthSplitting(), lane -> new NodeSource(scan, op.entity(), lane));
        }
        if (first instanceof Op.FindNodes op) {
            Scan scan = new NamedLabels(op, context.graph, context).apply(noValues());
            return new Source(scan.worthSplitting(), lane -> new NodeSource(scan, op.node(), lane));
        }
        if (first instanceof Op.LoadCsv(Step.LoadCsv step)) {
            FileLoad load = FileLoad.open(FileLoad.urlOf(context.valueOf(step.url())), step, execution.loading());
            execution.onClose(load::close);
            return new Source(load.worthSplitting(), lane -> load.newSource(lane.slots()));
        }
        return null;
    }

    /// About what share of their label the ranges of a union would read.
    private double shareOf(Op first) {
        return switch (first) {
            case Op.ScanIndex scan -> new IndexRanges(scan, context.graph, null, context).shareOf(noValues());
            case Op.Union union ->
                    union.branches().stream().mapToDouble(branch -> shareOf(branch.ops().getFirst())).sum();
            default -> 0;
        };
    }

    private Batch noValues() {
        return new Batch(context.slots()).reset(1);
    }

    /// The first scan need not give the nodes that a hop from them, after any filters, would drop.
    private NodeScan narrowed(NodeScan scan, Variable node) {
        int next = 1;
        while (next < ops.size() - 1 && ops.get(next) instanceof Op.Filter) {
            next++;
        }
        return next < ops.size() && ops.get(next) instanceof Op.Expand hop && hop.from().equals(node)
                ? scan.onlyWith(hop.heading())
                : scan;
    }

    /// Where a few rows lead to a LOAD CSV, makes its files the source, and drops the ops before it from `ops`.
    private @Nullable Source orLaterFiles(@Nullable Source first) {
        int at = 1;
        while (at < ops.size() && ops.get(at - 1).isRowWise() && !(ops.get(at) instanceof Op.LoadCsv)) {
            at++;
        }
        if (at == ops.size()
                || !ops.get(at - 1).isRowWise()
                || (first != null && first.large())
                || stopsEarly(ops.subList(at, ops.size()))) {
            return first;
        }
        Operator start = first == null ? new SingleRow(context) : new AllMorsels(open(first, context));
        Assembler assembler = new Assembler(context, null);
        FileQueue files =
                assembler.files(
                        assembler.build(start, ops.subList(first == null ? 0 : 1, at)), (Op.LoadCsv) ops.get(at));
        execution.onClose(files::close);
        ops = ops.subList(at, ops.size());
        return new Source(files.readAhead(execution.memory), _ -> files.newSource());
    }

    private MorselSource open(Source source, LaneContext lane) {
        return profile.measureSource(ops.getFirst(), source.open().apply(lane));
    }

    /// Whether it is a scan that the sort after it ends early, so that the two must be on one thread.
    private static boolean endsAtCutoff(Op op) {
        return op instanceof Op.ScanIndex scan && scan.order() != Op.ScanIndex.Order.ANY;
    }

    /// Whether a LIMIT may end the statement after a few rows, so that reading ahead would be waste.
    static boolean stopsEarly(List<Op> rest) {
        for (Op op : rest) {
            if (op instanceof Op.Page page && page.step().limit() != null) {
                return !page.exhaustive();
            }
            if (op instanceof Op.Sort || op instanceof Op.Aggregate) {
                return false;
            }
        }
        return false;
    }
}
