package dev.weft.cypher.eval;

import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.batch.Evaluator;
import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.function.Kernel;
import dev.weft.cypher.load.RowReports;
import dev.weft.cypher.load.Tally;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.column.Slice;
import dev.weft.engine.error.WeftException;
import dev.weft.importer.parse.Padding;

import org.jspecify.annotations.Nullable;

import java.util.Arrays;
import java.util.Set;

/// A function of something that was read from a file. If it fails it names the line, and if it is a conversion it
/// counts the text that it turns into null. Neither costs anything until it happens.
final class TracedCall implements Evaluator {
    private static final Set<String> CONVERSIONS = Set.of("toInteger", "toFloat");

    private final Kernel kernel;
    private final Application application;
    private final RowReports reports;
    private final Expr.Call call;
    private final String function;
    private final boolean converts;
    private @Nullable Tally lost;

    TracedCall(Expr.Call call, String function, Kernel kernel, Evaluator[] arguments, EvalContext context) {
        this.kernel = kernel;
        application = new Application(kernel, arguments, context);
        reports = context.reports();
        this.call = call;
this.function = function;
converts = CONVERSIONS.contains(function);
    }

    @Override
    public Column evaluate(Batch rows) {
        Column[] arguments = application.evaluateArguments(rows);
        Column results;
        try {
            results = application.apply(rows.size());
        } catch (WeftException failure) {
            throw reports.canBlame(failure) ? trace(failure, arguments, rows) : failure;
        }
        if (converts && results.hasNulls()) {
            for (int row = 0; row < rows.size(); row++) {
                if (results.isNull(row) && hasText(arguments[0], row)) {
                    lost = lost != null ? lost : reports.newConversionTally(call, function);
lost.add(rows, row);
                }
            }
        }
        return results;
    }

    /// A kernel does not say which row it failed on, so it is given one at a time until it fails again.
    private WeftException trace(WeftException failure, Column[] arguments, Batch rows) {
        Column[] single = new Column[arguments.length];
        Arrays.setAll(single, _ -> new Column());
        Column out = new Column();
        for (int row = 0; row < rows.size(); row++) {
            for (int i = 0; i < single.length; i++) {
                single[i].gather(arguments[i], new int[] {row}, 1);
            }
            try {
                kernel.apply(single, 1, out);
            } catch (WeftException again) {
                return reports.blame(again, rows, row);
            }
        }
        return reports.blame(failure, rows, RowReports.ANY_ROW);
    }

    /// A blank field had no value to lose.
    private static boolean hasText(Column values, int row) {
        if (values.kind() != ColumnKind.TEXT) {
            return values.get(row) instanceof String text && !text.trim().isEmpty();
        }
        return Slice.length(Padding.trim(values.bytes(), values.words()[row])) > 0;
    }
}
