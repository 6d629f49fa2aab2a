package dev.weft.jmh;

import static java.util.Objects.requireNonNull;

import dev.weft.Weft;
import dev.weft.api.Database;
import dev.weft.api.Settings;
import dev.weft.api.TransactionOptions;
import dev.weft.engine.error.WeftException;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/// Times statements through the embedded API, for the comparison with peers.
///
/// A request is four lines of standard input: the seconds after which no run starts, each run's timeout in
/// milliseconds, a Cypher list of parameter maps, and the statement. The reply is one line: each run's seconds, or the
/// failure.
public final class StatementTimer {
    private StatementTimer() {}

    /// Takes the database's directory and the import directory.
    public static void main(String[] directories) {
        Settings settings = Settings.defaults().withImportDirectory(Path.of(directories[1]));
        try (Database database = Weft.open(Path.of(directories[0]), settings)) {
            for (String budget = IO.readln(); budget != null; budget = IO.readln()) {
                var options = TransactionOptions.defaults().withTimeout(Duration.ofMillis(Long.parseLong(IO.readln())));
                Object sets = database.query("RETURN " + IO.readln()).rows().getFirst().getFirst();
                String statement = IO.readln();
                try {
                    IO.println(
                            time(
                                    parameters -> database.query(statement, parameters, options).rows(),
                                    (List<?>) requireNonNull(sets),
                                    Double.parseDouble(budget)));
                } catch (WeftException failure) {
                    IO.println((failure.code().neo4jCode() + ": " + failure.getMessage()).replace('\n', ' '));
                }
            }
        }
    }

    @SuppressWarnings("unchecked") // Cypher's maps have text keys.
    private static List<Double> time(Consumer<Map<String, Object>> statement, List<?> parameterSets, double budget) {
        List<Double> seconds = new ArrayList<>();
        double spent = 0;
        for (int run = 0; run < parameterSets.size() && spent <= budget; run++) {
            long started = System.nanoTime();
            statement.accept((Map<String, Object>) parameterSets.get(run));
            seconds.add((System.nanoTime() - started) / 1e9);
            spent += seconds.getLast();
        }
        return seconds;
    }
}
