package dev.weft.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.neo4j.driver.AuthTokens;
import org.neo4j.driver.Driver;
import org.neo4j.driver.GraphDatabase;
import org.neo4j.driver.Session;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/// The stated limits as a driver meets them, on a server whose heap is far smaller than its memory limit.
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class LimitsTest {
    @TempDir static Path directory;
    private static ServerProcess server;
    private static Driver driver;

    @BeforeAll
    static void start() throws IOException {
        Files.createDirectory(directory.resolve("import"));
        Files.writeString(directory.resolve("import/password.txt"), "a password");
        server = new ServerProcess(directory, "256m", "--memory-limit", "4g", "--password-file", "import/password.txt");
        driver = GraphDatabase.driver(server.address, AuthTokens.basic("neo4j", "a password"));
    }

    @AfterAll
    static void stop() {
        driver.close();
        server.close();
    }

    @AfterEach
    void theServerStillAnswers() {
        assertThat(single("RETURN 42", Map.of())).isEqualTo(42L);
    }

    @Test
    void runawaysFailWhileOthersAreServed() throws Exception {
        try (ExecutorService clients = Executors.newCachedThreadPool()) {
            List<Future<?>> runaways = new ArrayList<>();
            for (String end : List.of("collect(i)", "i ORDER BY -i", "count(DISTINCT toString(i))", "collect([i])")) {
                String statement = "UNWIND range(1, 1000000000000) AS i RETURN " + end;
                runaways.add(clients.submit(() -> assertRefused(statement, Map.of(), "working memory")));
            }
            for (Future<?> runaway : runaways) {
                do {
                    assertThat(single("CREATE (n {size: size(range(1, 999) + 0)}) RETURN n.size", Map.of()))
                            .isEqualTo(1000L);
                } while (!runaway.isDone());
                runaway.get();
            }
        }
    }

    @Test
    void aFullHeapFailsOnlyTheStatement() {
        assertRefused("RETURN size(range(1, 16000000) + 0)", Map.of(), "memory");
    }

    @Test
    void aRequestIsLimitedAsBytesAndDecoded() {
        assertRefused("RETURN size($x)", Map.of("x", new byte[33 << 20]), "larger than the limit");
        assertRefused("RETURN size($x)", Map.of("x", Collections.nCopies(2_000_000, Map.of())), "Decoded");
    }

    @Test
    void nestingIsLimited() {
        assertRefused("RETURN " + "[".repeat(101) + "]".repeat(101), Map.of(), "100 levels");
        assertRefused("RETURN 1" + " + $x".repeat(501), Map.of("x", 1), "500");
        Object nested = 1;
        for (int level = 0; level < 129; level++) {
            nested = List.of(nested);
        }
        assertRefused("RETURN $x", Map.of("x", nested), "128 levels");
    }

    @Test
    void aRecordIsLimited() throws IOException {
        Files.writeString(directory.resolve("import/long.csv"), "a\n" + "x".repeat(33 << 20) + "\n");
        assertRefused("LOAD CSV FROM 'file:///long.csv' AS row RETURN count(*)", Map.of(), "limit of 32 MB");
    }

    @Test
    void filesStayInTheImportDirectory() throws IOException {
        Path outside = Files.writeString(directory.resolve("outside.csv"), "private\n");
        Files.createSymbolicLink(directory.resolve("import/link.csv"), outside);
        Files.createSymbolicLink(directory.resolve("import/up"), directory);
        for (String url :
                List.of("../outside.csv", "file:///%2E%2E/outside.csv", "link.csv", "file:///up/outside.csv")) {
            assertRefused("LOAD CSV FROM $url AS row RETURN row", Map.of("url", url), "import directory");
        }
    }

    @Test
    void thePasswordFileIsNotImported() {
        assertRefused("LOAD CSV FROM 'password.txt' AS row RETURN row", Map.of(), "one of Weft's own files");
    }

    private static void assertRefused(String statement, Map<String, Object> parameters, String reason) {
        assertThatThrownBy(() -> single(statement, parameters)).hasMessageContaining(reason);
    }

    private static Object single(String statement, Map<String, Object> parameters) {
        try (Session session = driver.session()) {
            return session.run(statement, parameters).single().get(0).asObject();
        }
    }
}
