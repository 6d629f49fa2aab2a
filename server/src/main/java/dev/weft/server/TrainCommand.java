package dev.weft.server;

import dev.weft.Weft;
import dev.weft.api.Database;
import dev.weft.api.Settings;
import dev.weft.bolt.BoltServer;
import dev.weft.bolt.net.Endpoint;
import dev.weft.server.console.Console;
import dev.weft.server.http.WebServer;
import dev.weft.server.output.Format;
import dev.weft.server.training.ConsoleVisit;
import dev.weft.server.training.Training;

import org.apache.commons.io.file.PathUtils;

import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.Callable;

@Command(
        name = "train",
        hidden = true,
        description = "Do typical work, for the launcher to record a start-up cache from.")
@SuppressWarnings("NullAway.Init") // picocli fills the field.
final class TrainCommand implements Callable<Integer> {
    private static final String SMALL_SCRIPT = "CREATE (:A {x: 1}); MATCH (n:A) RETURN n, n.x / 2.0 AS half";

    @Spec private CommandSpec spec;

    @Option(names = "--shrink", description = "Divides the rows and the rounds, to check only that everything runs.")
    private int shrink = 1;

    @Override
    public Integer call() throws IOException {
        PrintWriter messages = spec.commandLine().getErr();
        Path directory = Files.createTempDirectory("weft-training");
        var anyPort = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
        Map<String, String> failures;
        int exitCode;
        try {
            Path data = directory.resolve("data");
            Settings settings = Settings.defaults().withImportDirectory(directory);
            try (Database database = Weft.open(data, settings);
                    BoltServer server = BoltServer.start(database, new Endpoint(anyPort));
                    var console = new Console(database, settings);
                    WebServer web =
                            WebServer.start(
                                    new Endpoint(anyPort),
                                    database.users(),
                                    ServeCommand.routes(console, database, server))) {
                failures = Training.run(server.address(), directory, shrink);
                ConsoleVisit.run(web.uri());
            }
            // One restart from the log, and one from a snapshot.
            for (int restart = 0; restart < 2; restart++) {
                try (Database database = Weft.open(data, settings)) {
                    database.query("CREATE SNAPSHOT").close();
                }
            }
            exitCode =
                    Main.run(
                            Writer.nullWriter(),
                            messages,
                            "import",
                            "--data=" + directory.resolve("imported"),
                            "--nodes=Place=" + directory.resolve("places.csv"),
                            "--nodes=Account=" + directory.resolve("accounts.csv"),
                            "--nodes=Trip=" + directory.resolve("trips.parquet"),
                            "--key=Trip=code",
                            "--relationships=TRIP(Place,Place)=" + directory.resolve("trips.parquet"),
                            "--relationships=ROAD(Place,Place)=" + directory.resolve("roads.csv"),
                            "--relationships=PAID(Account,Account)=" + directory.resolve("payments.csv"));
            exitCode |= importAndExportObjects(directory, messages);
        } finally {
            PathUtils.deleteDirectory(directory);
        }
        failures.forEach((statement, message) -> messages.println(statement + "\nfailed: " + message));

        exitCode |= failures.isEmpty() ? ExitCode.OK : ExitCode.SOFTWARE;
        for (Format format : Format.values()) {
            exitCode |= Main.run(Writer.nullWriter(), messages, "query", "--format=" + format, SMALL_SCRIPT);
        }
        return exitCode;
    }

    private static int importAndExportObjects(Path directory, PrintWriter messages) {
        String data = "--data=" + directory.resolve("objects");
        return Main.run(Writer.nullWriter(), messages, "import", data, "--nodes=" + directory.resolve("events.jsonl"))
                | Main.run(Writer.nullWriter(), messages, "export", data, directory.resolve("exported").toString());
    }
}
