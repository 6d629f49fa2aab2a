package dev.weft.cypher.path;

import static java.util.Objects.requireNonNull;

import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.batch.Evaluator;
import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.bound.Pattern;
import dev.weft.cypher.eval.ExpressionCompiler;
import dev.weft.cypher.function.Kernel;
import dev.weft.cypher.function.library.Functions;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.value.CypherDuration;
import dev.weft.engine.value.NodeRef;
import dev.weft.engine.value.ValueText;

import org.jspecify.annotations.Nullable;

/// Adds up the weights of hops: numbers or durations, none negative.
final class Weights {
    private static final CypherDuration NO_TIME = new CypherDuration(0, 0, 0, 0);

    private final Pattern.Segment segment;
    private final HopFilter filter;
    private final Evaluator weight;
    private final Kernel plus;
    private final Batch hops;
    private final Column sums = new Column();

    Weights(Pattern.Segment segment, Expr weight, HopFilter filter) {
        this.segment = segment;
        this.filter = filter;
        this.weight = new ExpressionCompiler(filter.context).compile(weight);
        plus = requireNonNull(Functions.find("+")).newKernel(filter.context.functions());
        hops = new Batch(filter.context.slots());
    }

    /// As in Memgraph, the start of a path is weighed too, with null for its relationship. Null is no weight.
    @Nullable Object ofStart(int node) {
        filter.repeatRow(hops, 1);
        hops.put(segment.legs().getFirst().relationship().slot(), Column.of((Object) null));
        hops.put(segment.nodes().getLast().slot(), Column.of(new NodeRef(node)));
        Object value = weight.evaluate(hops).get(0);
        if (value != null) {
            check(value);
        }
        return value;
    }

    /// The totals after the `count` hops that a stride has just allowed, from the totals `before` them, if any.
    Column after(Stride stride, int count, @Nullable Column before) {
        Column each = weight.evaluate(hops.select(stride.candidates(), stride.allowed(), count));
        for (int hop = 0; hop < count; hop++) {
            if (!(approximate(each, hop) >= 0)) {
                check(each.get(hop));
            }
        }
        if (before == null) {
            return each;
        }
        plus.apply(new Column[] {before, each}, count, sums);
        return sums;
    }

    /// A number as a double, which keeps their order but may make two alike. Anything else is NaN.
    static double approximate(Column weights, int row) {
        if (weights.isNull(row)) {
            return Double.NaN;
        }
        long word = weights.words()[row];
        return weights.kind() == ColumnKind.FLOAT
                ? Double.longBitsToDouble(word)
                : weights.kind() == ColumnKind.INTEGER ? (double) word : Double.NaN;
    }

    private static void check(@Nullable Object value) {
        boolean valid =
                switch (value) {
                    case Number number -> number.doubleValue() >= 0;
                    case CypherDuration duration -> duration.compareTo(NO_TIME) >= 0;
                    case null, default ->
                            throw new WeftException(
                                    ErrorCode.TYPE,
                                    ("The weight of a hop must be a number or a duration, but it is %s. Give it a default"
                                                    + " with coalesce(), or leave the hop out with a filter.")
                                            .formatted(ValueText.describe(value)));
                };
        if (!valid) {
            throw new WeftException(
                    ErrorCode.ARGUMENT,
                    "The weight of a hop must be zero or more, but it is %s.".formatted(ValueText.brief(value)));
        }
    }
}
