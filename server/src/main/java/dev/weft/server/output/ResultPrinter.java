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
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/// Prints results one after another: their rows to one stream, and what else they have to say to another.
public final class ResultPrinter {
    private final Format format;
    private final boolean raw;
    private final Writer out;
    private final PrintWriter messages;
    private boolean printedRows;

    /// If it is `raw`, CSV has formulas as they are.
    public ResultPrinter(Format format, boolean raw, Writer out, PrintWriter messages) {
        this.format = format;
        this.raw = raw;
        this.out = out;
        this.messages = messages;
    }

    /// Reads the result to its end, which commits it. If its rows cannot be written, it rolls back.
    public void print(Result result) throws IOException {
        try {
            printRows(result);
        } catch (IOException e) {
            result.abort();
            throw e;
        }
        Summary summary = result.consume();
        if (summary.plan() != null) {
            printPlan(summary.plan());
        }
        printSummary(summary);
    }

    private void printRows(Result result) throws IOException {
        boolean hasRow = result.next();
        if (!result.columns().isEmpty() && (hasRow || !result.consume().isExplanation())) {
            RowWriter rows = begin(result.columns());
            for (; hasRow; hasRow = result.next()) {
                rows.write(
                        IntStream.range(0, result.columns().size()).<@Nullable Object>mapToObj(result::get).toList());
            }
            rows.end();
        }
        out.flush();
    }

    private void printPlan(PlanDescription plan) throws IOException {
        RowWriter rows = begin(List.of("plan"));
        for (String line : PlanText.of(plan).lines().toList()) {
            rows.write(List.of(line));
        }
        rows.end();
        out.flush();
    }

    private RowWriter begin(List<String> columns) throws IOException {
        if (printedRows && format != Format.JSON) {
            out.write('\n');
        }
        printedRows = true;
        return format.begin(columns, out, raw);
    }

    private void printSummary(Summary summary) {
        var counts = new StringJoiner(", ");
        for (Counter counter : Counter.values()) {
            if (summary.count(counter) > 0) {
                counts.add(Counts.nameOf(counter) + ": " + summary.count(counter));
            }
        }
        if (counts.length() > 0) {
            messages.println(counts);
        }
        for (Notification notification : summary.notifications()) {
            String severity = notification.severity().name().toLowerCase(Locale.ROOT);
            messages.println(severity + ": " + TerminalText.lines(notification.description()));
        }
    }
}
