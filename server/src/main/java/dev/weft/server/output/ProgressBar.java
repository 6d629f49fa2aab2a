package dev.weft.server.output;

import dev.weft.bulk.Activity;

import java.io.PrintWriter;
import java.util.Locale;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/// Keeps one line of a terminal up to date with the progress of some work, and clears it at the end.
public final class ProgressBar implements AutoCloseable {
    private static final int BAR_WIDTH = 16;
    private static final int LONGEST_NAME = 16;
    private static final long PERIOD_MILLIS = 200;
    private static final String CLEAR_LINE = "\r\u001B[K";

    private final PrintWriter terminal;
    private final ScheduledExecutorService timer =
            Executors.newSingleThreadScheduledExecutor(Thread.ofPlatform().daemon().factory());

    /// `line` is asked on another thread, and not at all if the work is brief.
    public ProgressBar(PrintWriter terminal, Supplier<String> line) {
        this.terminal = terminal;
        var _ =
                timer.scheduleWithFixedDelay(
                        () -> draw(line.get()), PERIOD_MILLIS, PERIOD_MILLIS, TimeUnit.MILLISECONDS);
    }

    /// It fits 80 columns.
    public static String line(Activity now, long memoryBytes) {
        String memory = String.format(Locale.ROOT, "%,d MB", memoryBytes >> 20);
        if (now.stage() == Activity.Stage.COMMITTING) {
            return "Committing  " + memory;
        }
        String file = TerminalText.oneLine(now.file().substring(now.file().lastIndexOf('/') + 1));
        String name = file.length() > LONGEST_NAME ? "…" + file.substring(file.length() - LONGEST_NAME + 1) : file;
        double seconds = now.elapsed().toNanos() / 1e9;
        String rate = String.format(Locale.ROOT, "%,.0f rows/s", seconds > 0 ? now.rows() / seconds : 0);
        if (now.stage() == Activity.Stage.READING || !(now.fraction() > 0)) {
            return "%s %s  %s  %s"
                    .formatted(
                            now.stage() == Activity.Stage.READING ? "Reading" : "Loading",
                            name,
                            Counts.of(now.rows(), "row"),
                            rate);
        }
        int done = (int) (now.fraction() * BAR_WIDTH);
        long left = (long) Math.ceil(seconds * (1 - now.fraction()) / now.fraction());
        return String.format(
                Locale.ROOT,
                "%s [%s%s] %s  %d:%02d left  %s",
                name,
                "#".repeat(done),
                "-".repeat(BAR_WIDTH - done),
                rate,
                left / 60,
                left % 60,
                memory);
    }

    /// It does not wait for a line that is still being asked for, as a server may never answer.
    @Override
    public synchronized void close() {
        draw("");
        timer.shutdown();
    }

    private synchronized void draw(String line) {
        if (!timer.isShutdown()) {
            terminal.print(CLEAR_LINE + line);
            terminal.flush();
        }
    }
}
