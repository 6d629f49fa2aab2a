package dev.weft.cypher.read;

import static java.util.Objects.requireNonNull;

import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.batch.Cutoff;
import dev.weft.cypher.batch.Evaluator;
import dev.weft.cypher.eval.EvalContext;
import dev.weft.cypher.eval.ExpressionCompiler;
import dev.weft.cypher.function.list.IntegerRange;
import dev.weft.cypher.function.spatial.Geometry;
import dev.weft.cypher.plan.Limit;
import dev.weft.cypher.plan.Op;
import dev.weft.cypher.plan.Relation;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.Scan;
import dev.weft.engine.graph.GraphView;
import dev.weft.engine.graph.IndexScans;
import dev.weft.engine.graph.NodeScan;
import dev.weft.engine.order.KeyRange;
import dev.weft.engine.substring.Trigrams;
import dev.weft.engine.value.Point;

import org.jspecify.annotations.Nullable;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/// Opens the scan of an [Op.ScanIndex] for one row. It belongs to one thread.
public final class IndexRanges implements Function<Batch, Scan> {
    private final Op.ScanIndex op;
    private final IndexScans scans;
    private final Evaluator[] leading;
    private final Evaluator[] limits;
    private final @Nullable Cutoff cutoff;

    /// With a `cutoff`, the scan is in the op's order, and ends as soon as that allows.
    public IndexRanges(Op.ScanIndex op, GraphView graph, @Nullable Cutoff cutoff, EvalContext context) {
        this.op = op;
        this.scans = graph.newIndexScans();
        this.cutoff = cutoff;
        ExpressionCompiler compiler = new ExpressionCompiler(context);
        leading = compiler.compileAll(op.leading());
        limits = compiler.compileAll(op.limits().stream().map(Limit::value).toList());
    }

    @Override
    public Scan apply(Batch row) {
        if (op.isByParts()) {
            return scans.containing(op.index(), parts(row));
        }
        if (isOfIntegers()) {
            return integers(row);
        }
        if (op.isOfAnyValue() && !scans.isWorthSorting(op.index())) {
            return scans.whole(op.index());
        }
        KeyRange range = range(row);
        if (cutoff == null) {
            return scans.inRange(op.index(), range);
        }
        boolean descending = op.order() == Op.ScanIndex.Order.DESCENDING;
        Runnable narrow =
                () -> {
                    Column last = cutoff.value();
                    if (last != null) {
                        range.cut(last, descending, cutoff.tiesMatter());
                    }
                };
        return scans.inOrder(op.index(), range, descending, narrow);
    }

    /// About what share of its label the scan for a row would read. It is all of it until the index is worth sorting.
    public double shareOf(Batch row) {
        if (op.isByParts() || isOfIntegers()) {
            return apply(row) instanceof NodeScan ? 1 : 0;
        }
        return scans.isWorthSorting(op.index()) ? scans.shareOf(op.index(), range(row)) : 1;
    }

    private boolean isOfIntegers() {
        return limits.length > 0 && op.limits().getFirst().relation() == Relation.IN_RANGE;
    }

    private Scan integers(Batch row) {
        return limits[0].evaluate(row).get(0) instanceof IntegerRange range
                ? scans.withIntegers(op.index(), range.longSize(), range::longAt)
                : scans.whole(op.index());
    }

    private Trigrams parts(Batch row) {
        Trigrams parts = new Trigrams();
        for (int i = 0; i < limits.length; i++) {
            parts.require(limits[i].evaluate(row), op.limits().get(i).relation() == Relation.ENDS_WITH);
        }
        return parts;
    }

    private KeyRange range(Batch row) {
        Column[] values = new Column[leading.length];
        Arrays.setAll(values, i -> leading[i].evaluate(row));
        KeyRange range = new KeyRange(values);
        for (int i = 0; i < limits.length; i++) {
            Column value = limits[i].evaluate(row);
            Relation relation = op.limits().get(i).relation();
            switch (relation) {
                case ABOVE, AT_LEAST -> range.compareWith(value, true, relation == Relation.AT_LEAST);
                case BELOW, AT_MOST -> range.compareWith(value, false, relation == Relation.AT_MOST);
                case STARTS_WITH -> range.startWith(value);
                case WITHIN_BOX, NEAR -> keepPoints(relation, (List<?>) requireNonNull(value.get(0)), range);
                default -> range.excludeNull();
            }
        }
        return range;
    }

    private static void keepPoints(Relation relation, List<?> pair, KeyRange range) {
        List<Point> corners = null;
        if (pair.getFirst() instanceof Point point) {
            corners =
                    switch (pair.getLast()) {
                        case Point other when relation == Relation.WITHIN_BOX -> Geometry.boxAround(point, other);
                        case Number distance when relation == Relation.NEAR ->
                                Geometry.boxAround(point, distance.doubleValue());
                        case null, default -> null;
                    };
        }
        if (corners == null) {
            range.excludeAll();
        } else {
            range.within(corners.getFirst(), corners.getLast());
        }
    }
}
