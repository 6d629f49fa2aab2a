package dev.weft.cypher.eval;

import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.batch.Evaluator;
import dev.weft.cypher.bound.Expr;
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

/// A function that may be of something read from a file. If so and it fails it names the line, and if it is a
/// conversion it counts the text that it turns into null. Neither costs anything until it happens.
final class TracedCall implements Evaluator {
    private static final Set<String> CONVERSIONS = Set.of("toInteger", "toFloat");

    private final Application application;
    private final RowReports reports;
    private final Expr.Call call;
    private final String function;

    /// Until the first loss shows otherwise, a conversion is taken to be of text from a file.
    private boolean converts;

    private @Nullable Tally lost;

    TracedCall(Expr.Call call, String function, Application application, RowReports reports) {
        this.application = application;
        this.reports = reports;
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
            throw reports.canBlame(failure) && reports.readsFile(call) ? trace(failure, arguments, rows) : failure;
        }
        if (converts && results.hasNulls()) {
            countLosses(arguments[0], results, rows);
        }
        return results;
    }

    private void countLosses(Column texts, Column results, Batch rows) {
        for (int row = 0; converts && row < rows.size(); row++) {
            if (results.isNull(row) && hasText(texts, row)) {
                if (lost == null && reports.readsFile(call)) {
                    lost = reports.newConversionTally(call, function);
                }
                converts = lost != null;
                if (lost != null) {
                    lost.add(rows, row);
                }
            }
        }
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
                application.kernel.apply(single, 1, out);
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
