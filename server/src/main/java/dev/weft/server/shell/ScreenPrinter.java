package dev.weft.server.shell;

import dev.weft.api.PlanDescription;
import dev.weft.server.connection.Connection;
import dev.weft.server.output.Counts;
import dev.weft.server.output.FailureText;
import dev.weft.server.output.Format;
import dev.weft.server.output.GuardedOutput;
import dev.weft.server.output.ProgressBar;
import dev.weft.server.output.ResultPrinter;
import dev.weft.server.output.RowWriter;

import java.io.IOException;
import java.util.List;
import java.util.Locale;

/// Prints results for a person at a terminal.
public final class ScreenPrinter extends ResultPrinter {
    /// More would only scroll past.
    private static final int FIRST_ROWS = 100;

    private final Screen screen;
    private final Connection connection;
    private long began;

    public ScreenPrinter(Format format, boolean raw, Screen screen, Connection connection) {
        super(format, raw, new GuardedOutput(screen.terminal.writer(), () -> true), screen.terminal.writer());
        this.screen = screen;
        this.connection = connection;
        setRowLimit(FIRST_ROWS);
    }

    @Override
    public void printFailure(String origin, String code, String message, int firstLine) {
        if (!origin.isEmpty()) {
            say(origin + " failed:");
        }
        FailureText text = FailureText.of(message, firstLine, screen.width());
        screen.printWrapped(
                Screen.ERROR,
                (code.isEmpty() ? "Error" : code.substring(code.lastIndexOf('.') + 1)) + ": ",
                text.problem());
        if (!text.excerpt().isEmpty()) {
            screen.println(text.excerpt().getFirst());
            screen.println(text.excerpt().getLast().replace("^", screen.paint(Screen.ERROR, "^")));
        }
    }

    @Override
    protected Runnable beginWait() {
        began = System.nanoTime();
        return screen.isDumb()
                ? super.beginWait()
                : new ProgressBar(screen.terminal.writer(), new StatementProgress(connection, screen))::close;
    }

    @Override
    protected RowWriter begin(List<String> columns) throws IOException {
        return format() == Format.TABLE ? new FittedTable(screen, columns) : super.begin(columns);
    }

    @Override
    protected void printPlan(PlanDescription plan) {
        PlanTable.print(plan, screen);
    }

    @Override
    protected void printOutcome(Outcome outcome) {
        double millis = (System.nanoTime() - began) / 1e6;
        String time =
                millis < 1000
                        ? String.format(Locale.ROOT, millis < 10 ? "%.1f ms" : "%.0f ms", millis)
                        : String.format(Locale.ROOT, "%,.2f s", millis / 1000);
        String rows = Counts.of(outcome.rows(), "row");
        if (outcome.cutShort() && outcome.stopped()) {
            screen.printWrapped(Screen.WARNING, "Stopped printing", " after " + rows + " and " + time + ".");
        } else if (outcome.cutShort()) {
            screen.printWrapped(
                    Screen.WARNING,
                    "Only the first " + rows,
                    ", in " + time + ". To see more: :rows COUNT, or :rows all.");
        } else {
            screen.println(screen.paint(Screen.FAINT, (outcome.hasColumns() ? rows : "Done") + " in " + time));
        }
        screen.printWrapped(
                Screen.PLAIN, "", counters(outcome.summary(), count -> String.format(Locale.ROOT, "%,d", count)));
    }

    @Override
    protected void printNotification(String severity, String description) {
        screen.printWrapped(Screen.WARNING, severity + ": ", description);
    }
}
