package dev.weft.jmh.driver;

import org.jspecify.annotations.Nullable;
import org.neo4j.driver.Driver;
import org.neo4j.driver.GraphDatabase;

import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;

@Command(
        name = "DriverBenchmark",
        description = "Fills an empty server, times it through the Java driver, and prints a line of JSON a scenario.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
public final class DriverBenchmark implements Callable<Integer> {
    private static final Duration WARM_UP = Duration.ofSeconds(1);
    private static final Duration TIMED = Duration.ofMillis(1500);

    private static final Duration SETTLING = Duration.ofSeconds(5);

    @Parameters(index = "0", paramLabel = "URI", description = "Such as bolt://127.0.0.1:7687.")
    private String uri;

    @Parameters(index = "1", paramLabel = "PID", description = "The server's process, for its CPU time.")
    private long pid;

    @Option(names = "--import-dir", description = "The server's. Without it, no reads are timed beside an import.")
    private @Nullable Path importDirectory;

    @Option(names = "--effort", defaultValue = "1", description = "Scales the graph and the times. Default: 1.")
    private double effort;

    @Option(names = "--only", defaultValue = "", description = "Runs the scenarios in whose name this is found.")
    private Pattern only;

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new DriverBenchmark()).execute(arguments));
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        try (Driver driver = GraphDatabase.driver(uri)) {
            var users = new UserScenarios(effort);
            users.load(driver);
            BatchScenarios.prepare(driver);
            List<Scenario> scenarios = new ArrayList<>(users.all(importDirectory));
            scenarios.addAll(BatchScenarios.all(users.count()));
            scenarios.removeIf(scenario -> !only.matcher(scenario.name()).find());

            var clients = new Clients(driver, ProcessHandle.of(pid).orElseThrow());
            // All are warmed up before any is timed, since a new kind of request makes both sides compile again.
            for (Scenario scenario : scenarios.reversed()) {
                clients.run(scenario, scaled(WARM_UP));
            }
            if (!scenarios.isEmpty()) {
                clients.run(scenarios.getFirst(), scaled(SETTLING));
            }
            for (Scenario scenario : scenarios) {
                System.out.println(clients.run(scenario, scaled(TIMED)).toJson());
            }
        }
        return CommandLine.ExitCode.OK;
    }

    private Duration scaled(Duration time) {
        return Duration.ofNanos((long) (time.toNanos() * effort));
    }
}
