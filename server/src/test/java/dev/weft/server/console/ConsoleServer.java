package dev.weft.server.console;

import dev.weft.api.Database;
import dev.weft.api.Settings;
import dev.weft.bolt.net.Endpoint;
import dev.weft.cypher.security.UserStore;
import dev.weft.cypher.session.Instance;
import dev.weft.engine.graph.Graph;
import dev.weft.server.http.Routes;
import dev.weft.server.http.WebServer;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/// A console on a free port, over a database in memory whose passwords are quick to hash.
final class ConsoleServer implements AutoCloseable {
    static final String PASSWORD = "open sesame";
    static final String ENDLESS = "UNWIND range(1, 1000000000000000) AS i RETURN sum(i % 7)";

    final Database database;

    private final Path uploads;
    private final Console console;
    private final WebServer web;

    ConsoleServer(Path uploads) throws IOException {
        this(uploads, Uploads.Limits.DEFAULT);
    }

    ConsoleServer(Path uploads, Uploads.Limits limits) throws IOException {
        this.uploads = uploads;
        Path sample = Path.of(System.getProperty("weft.test.data"), "sample");
        Settings settings = Settings.defaults().withImportDirectory(sample).withMemoryLimit(1L << 30).withThreads(2);
        var graph = new Graph(settings.memoryLimit(), settings.threads());
        database = new Instance(graph, new UserStore(null, 1), settings, true, List.of());
        console = new Console(database, settings, new Uploads(uploads, limits));
        var options = new Endpoint(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
        web = WebServer.start(options, database.users(), console.addTo(new Routes()));
    }

    /// The test's own timeout ends the wait.
    static void await(BooleanSupplier condition) throws InterruptedException {
        while (!condition.getAsBoolean()) {
            Thread.sleep(10);
        }
    }

    URI uri() {
        return web.uri();
    }

    void run(String statement) {
        database.query(statement).close();
    }

    long count(String pattern) {
        return database.query("MATCH " + pattern + " RETURN count(*)").single(Long.class);
    }

    /// Makes the administrator `neo4j` too.
    void addReader(String name, String clause) {
        database.users().setFirstPassword(PASSWORD);
        run("CREATE USER %s SET PASSWORD '%s' %s".formatted(name, PASSWORD, clause));
    }

    boolean isRunning(String statement) {
        return database.status().transactions().stream().anyMatch(each -> statement.equals(each.statement()));
    }

    List<Path> uploadFolders() {
        try (Stream<Path> folders = Files.list(uploads)) {
            return folders.toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        web.close();
        console.close();
        database.close();
    }
}
