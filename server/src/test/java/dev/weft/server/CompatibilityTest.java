package dev.weft.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.weft.bolt.TestServer;
import dev.weft.engine.error.ErrorCode;

import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.neo4j.driver.AccessMode;
import org.neo4j.driver.Driver;
import org.neo4j.driver.GraphDatabase;
import org.neo4j.driver.Result;
import org.neo4j.driver.Session;
import org.neo4j.driver.SessionConfig;
import org.neo4j.driver.Transaction;
import org.neo4j.driver.TransactionConfig;
import org.neo4j.driver.exceptions.Neo4jException;
import org.neo4j.driver.summary.GqlStatusObject;
import org.neo4j.driver.summary.QueryType;
import org.neo4j.driver.summary.ResultSummary;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;

/// What applications and tools count on, through a routing driver and down to the real store.
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class CompatibilityTest {
    private static final int PARTITIONS = 4;
    private static final int KEYS = 600;
    private static final int BATCH = 150;

    private final TestServer server = TestServer.start();
    private final Driver driver = GraphDatabase.driver("neo4j://" + server.uri().getAuthority());

    @BeforeAll
    void constrain() {
        run("CREATE CONSTRAINT FOR (n:Keyed) REQUIRE n.id IS UNIQUE");
    }

    @BeforeEach
    void empty() {
        run("MATCH (n) DETACH DELETE n");
    }

    @AfterAll
    void disconnect() {
        driver.close();
        server.close();
    }

    @Test
    void anOpenResultIsNotChangedByLaterWrites() {
        run("UNWIND range(1, 100) AS i CREATE (:Item {i: i})");
        try (Session session = driver.session(SessionConfig.builder().withFetchSize(10).build());
                Transaction transaction = session.beginTransaction()) {
            Result before = transaction.run("MATCH (n:Item) RETURN n.i");
            transaction.run("MATCH (n:Item) SET n.i = -n.i");
            Result after = transaction.run("MATCH (n:Item) RETURN n.i");
            transaction.run("MATCH (n:Item) DELETE n");
            assertThat(after.stream().mapToInt(row -> row.get(0).asInt()).sum()).isEqualTo(-5050);
            assertThat(before.stream().mapToInt(row -> row.get(0).asInt()).sum()).isEqualTo(5050);
        }
    }

    @Test
    void aReaderFollowsABookmarkAndMayNotWrite() {
        try (Session writer = driver.session()) {
            writer.run("CREATE (:Marked)").consume();
            var following =
                    SessionConfig.builder()
                            .withBookmarks(writer.lastBookmarks())
                            .withDefaultAccessMode(AccessMode.READ);
            try (Session reader = driver.session(following.build())) {
                assertThat(reader.run("MATCH (n:Marked) RETURN n").list()).hasSize(1);
                assertThat(codeOf(reader, "CREATE ()", TransactionConfig.empty()))
                        .isEqualTo(ErrorCode.ACCESS_MODE.neo4jCode());
            }
        }
    }

    @Test
    void aTimeoutEndsAWaitForAnotherWriter() {
        run("CREATE (:Contested)");
        try (Session holder = driver.session();
                Transaction holding = holder.beginTransaction();
                Session waiter = driver.session()) {
            holding.run("MATCH (n:Contested) SET n.by = 1").consume();
            var brief = TransactionConfig.builder().withTimeout(Duration.ofMillis(30)).build();
            assertThat(codeOf(waiter, "MATCH (n:Contested) SET n.by = 2", brief))
                    .isEqualTo(ErrorCode.TIMED_OUT.neo4jCode());
        }
    }

    @Test
    void summariesHaveNotificationsPlansAndProfiles() {
        assertThat(run("MATCH (n:Misspelt) RETURN n").gqlStatusObjects())
                .extracting(GqlStatusObject::gqlStatus)
                .containsExactly("02000", "01N50");
        // The Spark connector checks a statement by its type and its root's identifiers, without giving parameters.
        ResultSummary explained = run("EXPLAIN MATCH (n) WHERE n.id > $least RETURN count(n) AS count");
        assertThat(explained.queryType()).isEqualTo(QueryType.READ_ONLY);
        assertThat(explained.queryPlan().orElseThrow().identifiers()).containsExactly("count");
        assertThat(run("PROFILE UNWIND [1, 2, 3] AS i RETURN i").queryProfile().orElseThrow().rows()).hasValue(3);
    }

    /// The Spark connector's statements, with every partition sending all the keys in an order of its own.
    @ParameterizedTest
    @CsvSource({"Keyed, MERGE, 1", "Keyed, CREATE, " + PARTITIONS, "Unindexed, MERGE, 1"})
    void partitionsThatOverlapMeetNoConflict(String label, String clause, int copies) throws Exception {
        writeFromPartitions(
                """
                MERGE (source:%1$s {id: event.id}) SET source += event.properties
                MERGE (target:%1$s {id: event.next}) SET target += event.properties
                %2$s (source)-[rel:NEXT]->(target) SET rel += event.properties"""
                        .formatted(label, clause));
        writeFromPartitions(
                "MERGE (node:%s {id: event.id}) SET node.seen = coalesce(node.seen, 0) + 1".formatted(label));
        assertThat(server.database().query("MATCH (n) RETURN n.seen, COUNT { (n)-->() }, count(*)").rows())
                .containsExactly(List.of((long) PARTITIONS, (long) copies, (long) KEYS));
    }

    private void writeFromPartitions(String body) throws Exception {
        List<Callable<Integer>> partitions = new ArrayList<>();
        IntStream.range(0, PARTITIONS).forEach(number -> partitions.add(() -> writePartition(number, body)));
        try (ExecutorService threads = Executors.newFixedThreadPool(PARTITIONS)) {
            for (Future<Integer> partition : threads.invokeAll(partitions)) {
                assertThat(partition.get()).isPositive();
            }
        }
    }

    /// A transaction for each batch, of the kind that the driver never retries. Returns how many properties it set.
    private int writePartition(int number, String body) {
        List<Map<String, Object>> events = new ArrayList<>();
        for (int id = 0; id < KEYS; id++) {
            events.add(Map.of("id", id, "next", (id + 1) % KEYS, "properties", Map.of("partition", number)));
        }
        Collections.shuffle(events, new Random(number));
        int properties = 0;
        try (Session session = driver.session()) {
            for (int from = 0; from < KEYS; from += BATCH) {
                Transaction transaction = session.beginTransaction();
                Map<String, Object> batch = Map.of("events", events.subList(from, from + BATCH));
                properties +=
                        transaction.run("UNWIND $events AS event " + body, batch).consume().counters().propertiesSet();
                transaction.commit();
            }
        }
        return properties;
    }

    private ResultSummary run(String statement) {
        return driver.executableQuery(statement).execute().summary();
    }

    private static String codeOf(Session session, String statement, TransactionConfig config) {
        return catchThrowableOfType(Neo4jException.class, () -> session.run(statement, config).consume()).code();
    }
}
