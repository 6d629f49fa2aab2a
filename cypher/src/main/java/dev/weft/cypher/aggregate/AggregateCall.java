package dev.weft.cypher.aggregate;

import static java.util.Objects.requireNonNull;

import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.batch.Evaluator;
import dev.weft.cypher.batch.RowNumbers;
import dev.weft.cypher.bound.Step;
import dev.weft.cypher.eval.Composite;
import dev.weft.cypher.eval.EvalContext;
import dev.weft.cypher.eval.ExpressionCompiler;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;

import org.jspecify.annotations.Nullable;

/// One aggregating call of an [Aggregator], with its buffers.
final class AggregateCall {
    final int slot;
    final Accumulator accumulator;

    private final Evaluator[] evaluators;
    private final Column[] arguments;
    private final Column results;

    /// For DISTINCT: what tells the groups apart, and then the value or its parts.
    private final Column[] distinctKeys;

    private final @Nullable DistinctRows distinct;
    private final boolean shared;
    private final Column groupNumbers;
    private final @Nullable Composite composite;
    private final Column[] newArguments;
    private int[] newGroups = RowNumbers.none();

    /// `seen` has a key for each of the `keyCount` grouping keys, and [#distinctWidth] more.
    AggregateCall(Step.Aggregation call, int keyCount, @Nullable SharedRows seen, EvalContext context) {
        slot = call.target().slot();
        results = context.scratch().column();
        groupNumbers = context.scratch().column();
        AggregateFunction function = functionOf(call);
        accumulator =
                switch (function) {
                    case COUNT -> new Count(context.memory().recycler());
                    case SUM, AVG -> new Sum(function, context.memory().recycler());
                    case MIN, MAX -> new Extreme(function, context.memory(), context.scratch());
                    case COLLECT -> new Collect(context.memory());
                    case STDEV, STDEV_P -> new Deviation(function);
                    case PERCENTILE_CONT, PERCENTILE_DISC -> new Percentile(function, context);
                };
        composite = compositeOf(call);
        evaluators =
                new ExpressionCompiler(context).compileAll(composite == null ? call.arguments() : composite.parts());
        arguments = new Column[evaluators.length];

        // Each lane numbers its groups in its own way.
        shared = seen != null;
        distinctKeys = new Column[(shared ? keyCount : Math.min(keyCount, 1)) + distinctWidth(call)];
        if (seen != null) {
            distinct = DistinctRows.sharing(seen, context);
        } else {
            distinct = dropsRepeats(call) ? DistinctRows.alone(distinctKeys.length, context) : null;
        }
        newArguments = Slices.newColumns(distinct == null ? 0 : arguments.length);
    }

    static AggregateFunction functionOf(Step.Aggregation call) {
        return requireNonNull(AggregateFunction.find(call.function()), call.function());
    }

    static boolean dropsRepeats(Step.Aggregation call) {
        return call.distinct()
                && functionOf(call) != AggregateFunction.MIN
                && functionOf(call) != AggregateFunction.MAX;
    }

    /// How many columns tell its values apart.
    static int distinctWidth(Step.Aggregation call) {
        Composite composite = compositeOf(call);
        return composite == null ? 1 : composite.parts().size();
    }

    void add(Batch rows, Column[] keys, int[] groups) {
        for (int i = 0; i < arguments.length; i++) {
            arguments[i] = evaluators[i].evaluate(rows);
        }
        if (distinct == null) {
            accumulator.add(arguments, groups, rows.size());
            return;
        }
        int count = distinct.add(distinctKeys(keys, groups, rows.size()), rows.size());
        if (count == rows.size()) {
            accumulator.add(whole(arguments, count), groups, count);
        } else if (count > 0) {
            int[] newRows = distinct.rows();
            newGroups = RowNumbers.reserve(newGroups, count);
            for (int i = 0; i < count; i++) {
                newGroups[i] = groups[newRows[i]];
            }
            accumulator.add(whole(Slices.gather(arguments, newRows, count, newArguments), count), newGroups, count);
        }
    }

    Column results(int firstGroup, int count) {
        results.clear();
        accumulator.appendResults(firstGroup, count, results);
        return results;
    }

    void clear() {
        accumulator.clear();
        accumulator.setGroupCount(0);
        if (distinct != null) {
            distinct.clear();
        }
    }

    private Column[] distinctKeys(Column[] keys, int[] groups, int rows) {
        if (shared) {
            System.arraycopy(keys, 0, distinctKeys, 0, keys.length);
        } else if (keys.length > 0) {
            long[] numbers = groupNumbers.start(ColumnKind.INTEGER, rows);
            for (int row = 0; row < rows; row++) {
                numbers[row] = groups[row];
            }
            distinctKeys[0] = groupNumbers;
        }
        int width = composite == null ? 1 : arguments.length;
        System.arraycopy(arguments, 0, distinctKeys, distinctKeys.length - width, width);
        return distinctKeys;
    }

    /// A list or a map that is written out after DISTINCT is told apart by its parts, and built only if it is new.
    private static @Nullable Composite compositeOf(Step.Aggregation call) {
        return dropsRepeats(call) && call.arguments().size() == 1 ? Composite.of(call.arguments().getFirst()) : null;
    }

    private Column[] whole(Column[] values, int rows) {
        if (composite == null) {
            return values;
        }
        if (accumulator instanceof Count) {
            return new Column[0]; // It is never null.
        }
        composite.constructor().apply(values, rows, results);
        return new Column[] {results};
    }
}
