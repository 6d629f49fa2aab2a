package dev.weft.cypher.read;

import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.batch.Cutoff;
import dev.weft.cypher.batch.Evaluator;
import dev.weft.cypher.eval.EvalContext;
import dev.weft.cypher.eval.ExpressionCompiler;
import dev.weft.cypher.plan.Limit;
import dev.weft.cypher.plan.Op;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.Scan;
import dev.weft.engine.graph.GraphView;
import dev.weft.engine.order.KeyRange;

import org.jspecify.annotations.Nullable;

import java.util.Arrays;
import java.util.function.Function;

/// Opens the scan of an [Op.ScanIndex] for one row. It belongs to one thread.
public final class IndexRanges implements Function<Batch, Scan> {
    private final Op.ScanIndex op;
    private final GraphView graph;
    private final Evaluator[] leading;
    private final Evaluator[] limits;
    private final @Nullable Cutoff cutoff;

    /// With a `cutoff`, the scan is in the op's order, and ends as soon as that allows.
    public IndexRanges(Op.ScanIndex op, GraphView graph, @Nullable Cutoff cutoff, EvalContext context) {
        this.op = op;
        this.graph = graph;
        this.cutoff = cutoff;
        ExpressionCompiler compiler = new ExpressionCompiler(context);
        leading = compiler.compileAll(op.leading());
        limits = compiler.compileAll(op.limits().stream().map(Limit::value).toList());
    }

    @Override
    public Scan apply(Batch row) {
        Column[] values = new Column[leading.length];
        Arrays.setAll(values, i -> leading[i].evaluate(row));
        KeyRange range = new KeyRange(values);
        for (int i = 0; i < limits.length; i++) {
            Column value = limits[i].evaluate(row);
            switch (op.limits().get(i).relation()) {
                case ABOVE -> range.compareWith(value, true, false);
                case AT_LEAST -> range.compareWith(value, true, true);
                case BELOW -> range.compareWith(value, false, false);
                case AT_MOST -> range.compareWith(value, false, true);
                case STARTS_WITH -> range.startWith(value);
                case IS_NOT_NULL, EQUALS, IN -> range.excludeNull();
            }
        }
        if (cutoff == null) {
            return graph.newScan(op.index(), range);
        }
        boolean descending = op.order() == Op.ScanIndex.Order.DESCENDING;
        Runnable narrow =
                () -> {
                    Column last = cutoff.value();
                    if (last != null) {
                        range.cut(last, descending, cutoff.tiesMatter());
                    }
                };
        return graph.newOrderedScan(op.index(), range, descending, narrow);
    }
}
