package dev.weft.server;

import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.weft.api.Database;
import dev.weft.api.Result;
import dev.weft.api.Settings;
import dev.weft.api.Status;
import dev.weft.api.Transaction;
import dev.weft.api.TransactionOptions;
import dev.weft.api.Users;
import dev.weft.bolt.BoltServer;
import dev.weft.bolt.net.Endpoint;
import dev.weft.cypher.security.UserStore;
import dev.weft.cypher.session.Instance;
import dev.weft.engine.graph.Graph;

import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.neo4j.driver.Driver;
import org.neo4j.driver.GraphDatabase;
import org.neo4j.driver.Session;
import org.neo4j.driver.exceptions.Neo4jException;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/// Runs the cases of `src-test-data/cases` through the official driver, each on a new database.
class CasesTest {
    private static final Path FOLDER = Path.of(System.getProperty("weft.test.data"), "cases");

    private final CurrentDatabase current = new CurrentDatabase();
    @TempDir Path scratch;
    private BoltServer server;
    private Driver driver;

    @BeforeEach
    void connect() throws IOException {
        server = BoltServer.start(current, new Endpoint(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0)));
        driver = GraphDatabase.driver("bolt://127.0.0.1:" + server.address().getPort());
    }

    @AfterEach
    void disconnect() {
        driver.close();
        server.close();
    }

    @TestFactory
    Stream<DynamicTest> cases() throws IOException {
        List<Case> cases = new ArrayList<>();
        try (DirectoryStream<Path> files = Files.newDirectoryStream(FOLDER, "*.jsonl")) {
            for (Path file : files) {
                Files.readAllLines(file).forEach(line -> cases.add(Case.parse(line)));
            }
        }
        cases.sort(Comparator.comparing(Case::id));
        return cases.stream().map(each -> dynamicTest(each.id(), () -> run(each)));
    }

    private void run(Case each) throws IOException {
        Path directory = Files.createDirectory(scratch.resolve(each.id()));
        Settings settings = Settings.defaults().withImportDirectory(directory);
        current.database =
                new Instance(
                        new Graph(settings.memoryLimit(), settings.threads()),
                        current.users,
                        settings,
                        true,
                        List.of());
        try (current;
                Session session = driver.session()) {
            each.check(session, directory);
        } catch (AssertionError | Neo4jException failure) {
            throw new AssertionError(each.id() + " fails: " + failure.getMessage(), failure);
        }
    }

    /// Lets one server and one driver, which is slow to start and stop, serve every case.
    private static final class CurrentDatabase implements Database {
        volatile Database database;

        /// A login is good only for the users that made it, so the cases share these.
        final UserStore users = new UserStore(null, 1);

        @Override
        public Result query(String statement, Map<String, ?> parameters, TransactionOptions options) {
            return database.query(statement, parameters, options);
        }

        @Override
        public Transaction begin(TransactionOptions options) {
            return database.begin(options);
        }

        @Override
        public Users users() {
            return users;
        }

        @Override
        public Status status() {
            return database.status();
        }

        @Override
        public long commitCount() {
            return database.commitCount();
        }

        @Override
        public void close() {
            database.close();
        }
    }
}
