package dev.weft.server.output;

import dev.weft.api.Counter;
import dev.weft.api.Notification;
import dev.weft.api.PlanDescription;
import dev.weft.api.PlanText;
import dev.weft.api.Result;
import dev.weft.api.Summary;

import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.function.BooleanSupplier;
import java.util.function.LongFunction;
import java.util.function.Supplier;

/// Prints results one after another: their rows to one stream, and what else they have to say to another.
///
/// This is the plain form, for files and pipes. The shell overrides the protected methods to fit a terminal.
public class ResultPrinter {
    /// How a statement went.
    ///
    /// @param rows how many were printed
    /// @param cutShort whether there were more
    /// @param stopped whether the user broke off
    protected record Outcome(Summary summary, boolean hasColumns, long rows, boolean cutShort, boolean stopped) {}

    private final boolean raw;
    private final Writer out;
    private final PrintWriter messages;
    private Format format;
    private long rowLimit = Long.MAX_VALUE;
    private boolean printedRows;

    /// If it is `raw`, CSV has formulas as they are.
    public ResultPrinter(Format format, boolean raw, Writer out, PrintWriter messages) {
        this.format = format;
        this.raw = raw;
        this.out = out;
        this.messages = messages;
    }

    public final Format format() {
        return format;
    }

    public final void setFormat(Format format) {
        this.format = format;
    }

    /// The rows of a result past this many are dropped. Its writes are not affected.
    public final void setRowLimit(long rows) {
        rowLimit = rows;
    }

    /// Runs a statement and prints its rows, until they end or it is `stopped`.
    public final void print(Supplier<Result> statement, BooleanSupplier stopped) throws IOException {
        Result result;
        boolean hasRow;
        Runnable endWait = beginWait();
        try {
            result = statement.get();
            hasRow = result.next();
        } finally {
            endWait.run();
        }
        boolean hasColumns = !result.columns().isEmpty() && (hasRow || !result.consume().isExplanation());
        long count = 0;
        if (hasColumns) {
            RowWriter rows = begin(result.columns());
            try {
                for (; hasRow && count < rowLimit && !stopped.getAsBoolean(); hasRow = result.next()) {
                    rows.write(sortedRow(result));
                    count++;
                }
                rows.end();
            } finally {
                out.flush();
            }
        }
        Summary summary = result.consume();
        if (summary.plan() != null) {
            printPlan(summary.plan());
        }
        printOutcome(new Outcome(summary, hasColumns, count, hasRow, stopped.getAsBoolean()));
        for (Notification notification : summary.notifications()) {
            printNotification(
                    notification.severity().name().toLowerCase(Locale.ROOT),
                    TerminalText.lines(notification.description()));
        }
    }

    /// Prints rows that no statement gave.
    public final void printRows(List<String> columns, List<? extends List<@Nullable Object>> values)
            throws IOException {
        RowWriter rows = begin(columns);
        for (List<@Nullable Object> row : values) {
            rows.write(row);
        }
        rows.end();
        out.flush();
    }

    /// Prints a message that is not part of a result.
    public final void say(String message) {
        messages.println(TerminalText.lines(message));
        messages.flush();
    }

    /// Says what failed, and points at the place.
    ///
    /// @param origin names the statement in its script, or is empty if it was typed
    /// @param code the status code, or empty if there is none
    /// @param firstLine the line of its script that the statement begins on
    public void printFailure(String origin, String code, String message, int firstLine) {
        say((origin.isEmpty() ? "Failed" : origin + " failed") + (code.isEmpty() ? "" : " with " + code) + ":");
        FailureText text = FailureText.of(message, firstLine, Integer.MAX_VALUE);
        say(text.problem());
        text.excerpt().forEach(this::say);
    }

    /// Called as a statement starts. What it returns is run when the first row or the end has come.
    protected Runnable beginWait() {
        return () -> {};
    }

    protected RowWriter begin(List<String> columns) throws IOException {
        if (printedRows && format != Format.JSON) {
            out.write('\n');
        }
        printedRows = true;
        return format.begin(columns, out, raw);
    }

    protected void printPlan(PlanDescription plan) throws IOException {
        printRows(
                List.of("plan"), PlanText.of(plan).lines().map(Collections::<@Nullable Object>singletonList).toList());
    }

    protected void printOutcome(Outcome outcome) {
        if (outcome.cutShort()) {
            say("The rows after the first " + outcome.rows() + " were left out.");
        }
        if (!outcome.summary().counters().isEmpty()) {
            say(counters(outcome.summary(), Long::toString));
        }
    }

    protected void printNotification(String severity, String description) {
        say(severity + ": " + description);
    }

    protected static String counters(Summary summary, LongFunction<String> number) {
        var counts = new StringJoiner(", ");
        for (Counter counter : Counter.values()) {
            if (summary.count(counter) > 0) {
                counts.add(Counts.nameOf(counter) + ": " + number.apply(summary.count(counter)));
            }
        }
        return counts.toString();
    }

    private static List<@Nullable Object> sortedRow(Result result) {
        @Nullable Object[] row = new Object[result.columns().size()];
        for (int column = 0; column < row.length; column++) {
            row[column] = KeyOrder.sorted(result.get(column));
        }
        return Arrays.asList(row);
    }
}
