package dev.weft.jmh;

import static java.util.Objects.requireNonNull;

import dev.weft.Weft;
import dev.weft.api.Database;
import dev.weft.api.Settings;
import dev.weft.engine.error.WeftException;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/// Times statements through the embedded API, for the comparison with peers.
///
/// A request is three lines of standard input: the seconds after which no run starts, a Cypher list of parameter maps,
/// and the statement. The reply is one line: a list of each run's seconds, or why the statement failed.
public final class StatementTimer {
    private StatementTimer() {}

    /// Takes the database's directory and the import directory.
    public static void main(String[] directories) {
        Settings settings = Settings.defaults().withImportDirectory(Path.of(directories[1]));
        try (Database database = Weft.open(Path.of(directories[0]), settings)) {
            for (String budget = IO.readln(); budget != null; budget = IO.readln()) {
                Object sets = database.query("RETURN " + IO.readln()).rows().getFirst().getFirst();
                try {
                    IO.println(time(database, IO.readln(), (List<?>) requireNonNull(sets), Double.parseDouble(budget)));
                } catch (WeftException failure) {
                    IO.println(String.valueOf(failure.getMessage()).replace('\n', ' '));
                }
            }
        }
    }

    @SuppressWarnings("unchecked") // Cypher's maps have text keys.
    private static List<Double> time(Database database, String statement, List<?> parameterSets, double budget) {
        List<Double> seconds = new ArrayList<>();
        double spent = 0;
        for (int run = 0; run < parameterSets.size() && spent <= budget; run++) {
            long started = System.nanoTime();
            database.query(statement, (Map<String, Object>) parameterSets.get(run)).rows();
            seconds.add((System.nanoTime() - started) / 1e9);
            spent += seconds.getLast();
        }
        return seconds;
    }
}
