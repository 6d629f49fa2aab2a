package dev.weft.server.shell;

import static java.util.Objects.requireNonNull;

import dev.weft.bulk.Activity;
import dev.weft.engine.error.WeftException;
import dev.weft.server.connection.ClientFailure;
import dev.weft.server.connection.Connection;
import dev.weft.server.output.ProgressBar;
import dev.weft.server.output.TerminalText;

import org.jspecify.annotations.Nullable;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/// The line that stands in for a result until it comes: how far a load has got, or how long the statement has run.
final class StatementProgress implements Supplier<String> {
    private static final String LOAD =
            "SHOW TRANSACTIONS YIELD metaData, progress WHERE metaData = $mark AND progress IS NOT NULL RETURN progress";
    private static final String MEMORY = "SHOW STORAGE INFO";

    private final Connection connection;
    private final Screen screen;
    private final long began = System.nanoTime();
    private String file = "";
    private long fileBegan = began;
    private long lastAsked = began;
    private boolean refused;

    StatementProgress(Connection connection, Screen screen) {
        this.connection = connection;
        this.screen = screen;
    }

    @Override
    public String get() {
        long now = System.nanoTime();
        String line = "Running for " + Duration.ofNanos(now - began).toSeconds() + " s. Ctrl-C cancels.";
        try {
            List<List<@Nullable Object>> loads =
                    refused ? List.of() : connection.ask(LOAD, Map.of("mark", connection.mark()));
            if (!loads.isEmpty() && loads.getFirst().getFirst() instanceof Map<?, ?> progress) {
                line = ProgressBar.line(activity(progress, now), memory());
            } else if (now - began < Duration.ofSeconds(1).toNanos()) {
                line = "";
            }
        } catch (WeftException | ClientFailure _) {
            // The statement will report a fault. Asking again with a stale password would count as failed logins.
            refused = true;
        }
        lastAsked = now;
        return TerminalText.cutEnd(line, screen.width() - 1);
    }

    private Activity activity(Map<?, ?> progress, long now) {
        String current = String.valueOf(progress.get("file"));
        if (!current.equals(file)) {
            file = current;
            fileBegan = lastAsked;
        }
        return new Activity(
                Activity.Stage.LOADING,
                file,
                (Long) requireNonNull(progress.get("rows")),
                progress.get("fraction") instanceof Double fraction ? fraction : Double.NaN,
                Duration.ofNanos(now - fileBegan));
    }

    private long memory() {
        return connection.ask(MEMORY, Map.of()).stream()
                .filter(row -> "memory_tracked".equals(row.getFirst()))
                .mapToLong(row -> (Long) requireNonNull(row.get(1)))
                .sum();
    }
}
