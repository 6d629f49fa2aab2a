package dev.weft.bolt;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.engine.error.ErrorCode;

import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.neo4j.driver.AccessMode;
import org.neo4j.driver.Bookmark;
import org.neo4j.driver.Driver;
import org.neo4j.driver.GraphDatabase;
import org.neo4j.driver.NotificationClassification;
import org.neo4j.driver.NotificationSeverity;
import org.neo4j.driver.Result;
import org.neo4j.driver.Session;
import org.neo4j.driver.SessionConfig;
import org.neo4j.driver.Transaction;
import org.neo4j.driver.TransactionConfig;
import org.neo4j.driver.Value;
import org.neo4j.driver.Values;
import org.neo4j.driver.exceptions.Neo4jException;
import org.neo4j.driver.summary.GqlStatusObject;
import org.neo4j.driver.summary.Plan;
import org.neo4j.driver.summary.QueryType;
import org.neo4j.driver.summary.ResultSummary;
import org.neo4j.driver.types.Path;

import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetTime;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/// The official Java driver, unmodified, against the server.
class DriverTest extends ServerFixture {
    private Driver driver;
    private Session session;

    @BeforeEach
    void connect() {
        driver = driverFor("bolt");
        session = driver.session();
    }

    @AfterEach
    void disconnect() {
        session.close();
        driver.close();
    }

    @Test
    void everyTypeTravelsBothWays() {
        Value values =
                Values.value(
                        Arrays.asList(
                                null,
                                true,
                                Long.MIN_VALUE,
                                -0.5,
                                "é€😀".repeat(20_000),
                                new byte[] {1, -1},
                                Map.of("k", List.of(1)),
                                LocalDate.of(1815, 6, 18),
                                LocalTime.of(1, 2, 3, 4),
                                OffsetTime.parse("09:10-03:30"),
                                LocalDateTime.of(1969, 12, 31, 23, 59, 59, 5),
                                ZonedDateTime.parse("2024-03-10T01:02:03+05:30"),
                                ZonedDateTime.parse("2024-10-27T02:30+01:00[Europe/Oslo]"),
                                Values.isoDuration(1, -2, 3, 4),
                                Values.point(4326, 10.7, 59.9),
                                Values.point(9157, 1, 2, 3)));
        Result result = session.run("echo", Map.of("x", values));
        assertThat(result.single().get("x")).isEqualTo(values);
        assertThat(result.consume().server().protocolVersion()).isEqualTo("6.0");
    }

    @Test
    void pathsKeepTheirDirections() {
        Value row = session.run("path").single().get(0);
        assertThat(row.get(0).asRelationship().endNodeElementId()).isEqualTo("n2");
        Path path = row.get(1).asPath();
        assertThat(path.nodes()).extracting(node -> node.elementId()).containsExactly("n1", "n2", "n1");
        assertThat(path.relationships())
                .extracting(link -> link.startNodeElementId() + link.type() + link.endNodeElementId())
                .containsExactly("n1RAILn2", "n1ROADn2");
        assertThat(path.start().get("name").asString()).isEqualTo("Oslo");
    }

    @Test
    void resultsAreLazy() {
        Result result = session.run("count", Map.of("x", 10_000_000_000L));
        assertThat(result.stream().limit(2500).mapToLong(row -> row.get(0).asLong()).sum()).isEqualTo(2499 * 1250);
        assertThat(result.consume().queryType()).isEqualTo(QueryType.READ_ONLY);
        assertThat(database.rowsMade.get()).isLessThan(5000);
    }

    @Test
    void aLargeResultArrivesWhole() {
        try (Session eager = driver.session(SessionConfig.builder().withFetchSize(-1).build())) {
            assertThat(eager.run("count", Map.of("x", 100_000)).list(row -> row.get(0).asInt()))
                    .isEqualTo(IntStream.range(0, 100_000).boxed().toList());
        }
    }

    @Test
    void transactionsCommitAndRollBack() throws InterruptedException {
        try (Transaction transaction = session.beginTransaction()) {
            Result first = transaction.run("count", Map.of("x", 3000));
            ResultSummary summary = transaction.run("write").consume();
            assertThat(summary.counters().nodesCreated()).isEqualTo(2);
            assertThat(summary.counters().propertiesSet()).isEqualTo(3);
            assertThat(first.list()).hasSize(3000);
            transaction.commit();
        }
        assertThat(database.nextEnding()).isEqualTo("commit");
        assertThat(session.lastBookmarks()).containsExactly(Bookmark.from("weft:1"));
        try (Transaction transaction = session.beginTransaction()) {
            transaction.run("write").consume();
        }
        assertThat(database.nextEnding()).isEqualTo("rollback");
    }

    @Test
    void aRoutingDriverFindsTheServer() {
        try (Driver routing = driverFor("neo4j")) {
            routing.verifyConnectivity();
            assertThat(routing.executableQuery("write").execute().summary().database().name()).isEqualTo("neo4j");
            assertThat(routing.executableQuery("write").execute().records()).hasSize(2);
            assertFails(ErrorCode.DATABASE_NOT_FOUND, () -> write(routing, SessionConfig.builder().withDatabase("x")));
        }
    }

    @Test
    void sessionSettingsAreChecked() {
        write(driver, SessionConfig.builder().withDatabase("NEO4J").withBookmarks(Bookmark.from("weft:999")));
        assertFails(ErrorCode.DATABASE_NOT_FOUND, () -> write(driver, SessionConfig.builder().withDatabase("other")));
        assertFails(ErrorCode.ACCESS_MODE, () -> write(driver, SessionConfig.builder().withDatabase("system")));
        assertFails(
                ErrorCode.ACCESS_MODE,
                () -> write(driver, SessionConfig.builder().withDefaultAccessMode(AccessMode.READ)));
        assertFails(
                ErrorCode.INVALID_BOOKMARK,
                () -> write(driver, SessionConfig.builder().withBookmarks(Bookmark.from("?"))));
        assertFails(ErrorCode.ARGUMENT, () -> write(driver, SessionConfig.builder().withImpersonatedUser("other")));
    }

    @Test
    void failuresCarryTheirGqlStatusAndPosition() {
        assertThatThrownBy(() -> session.run("nonsense").consume())
                .isInstanceOfSatisfying(
                        Neo4jException.class,
                        e -> {
                            assertThat(e.gqlStatus()).isEqualTo("42001");
                            assertThat(e.rawClassification()).contains("CLIENT_ERROR");
                            assertThat(e.diagnosticRecord().get("_position").asMap())
                                    .isEqualTo(Map.of("offset", 4L, "line", 2L, "column", 3L));
                        });
    }

    @Test
    void theSessionOutlivesEveryKindOfFailure() {
        assertFails(ErrorCode.ARITHMETIC, () -> session.run("divide").list());
        assertFails(ErrorCode.INTERNAL, () -> session.run("crash").list());
        assertFails(ErrorCode.INTERNAL, () -> session.run("garble").list());
        assertFails(ErrorCode.ARGUMENT, () -> session.run("echo", Map.of("x", new byte[3 << 20])).list());
        var brief = TransactionConfig.builder().withTimeout(Duration.ofMillis(20)).build();
        assertFails(ErrorCode.TIMED_OUT, () -> session.run("spin", brief).list());
        assertThat(session.run("count", Map.of("x", 2)).list()).hasSize(2);
    }

    @Test
    void notificationsAreOrderedAndFiltered() {
        assertThat(statuses(SessionConfig.builder())).containsExactly("01N50", "00000", "03N90");
        assertThat(statuses(SessionConfig.builder().withMinimumNotificationSeverity(NotificationSeverity.WARNING)))
                .containsExactly("01N50", "00000");
        assertThat(
                        statuses(
                                SessionConfig.builder()
                                        .withDisabledNotificationClassifications(
                                                Set.of(NotificationClassification.UNRECOGNIZED))))
                .containsExactly("00000", "03N90");
        assertThat(session.run("count", Map.of("x", 0)).consume().gqlStatusObjects())
                .extracting(GqlStatusObject::gqlStatus)
                .containsExactly("02000");
    }

    @Test
    void explainGivesThePlan() {
        Plan plan = session.run("explain").consume().queryPlan().orElseThrow();
        assertThat(plan.arguments()).containsKeys("version", "planner", "runtime");
        assertThat(plan.identifiers()).containsExactly("n");
        assertThat(plan.children()).extracting(Plan::operatorType).containsExactly("Scan");
        assertThat(plan.arguments().get("string-representation").asString())
                .isEqualTo("Filter n.a > 1 (estimated rows: 3)\n  Scan (estimated rows: 9)");
    }

    @Test
    void profileGivesRowsAndTime() {
        var summary = session.run("profile").consume();
        var profile = summary.queryProfile().orElseThrow();
        assertThat(profile.rows()).hasValue(2);
        assertThat(profile.time()).hasValue(Duration.ofNanos(1_250_000));
        assertThat(summary.gqlStatusObjects()).extracting(GqlStatusObject::gqlStatus).doesNotContain("00001");
        assertThat(profile.arguments().get("string-representation").asString())
                .isEqualTo("Scan (estimated rows: 9, rows: 2, time: 1.250 ms)");
    }

    private Driver driverFor(String scheme) {
        return GraphDatabase.driver(scheme + "://127.0.0.1:" + server.address().getPort());
    }

    private List<String> statuses(SessionConfig.Builder config) {
        try (Session filtered = driver.session(config.build())) {
            return filtered.run("notify").consume().gqlStatusObjects().stream()
                    .map(GqlStatusObject::gqlStatus)
                    .toList();
        }
    }

    private static void write(Driver through, SessionConfig.Builder config) {
        try (Session configured = through.session(config.build())) {
            configured.run("write").consume();
        }
    }

    private static void assertFails(ErrorCode code, ThrowingCallable action) {
        assertThatThrownBy(action)
                .isInstanceOfSatisfying(Neo4jException.class, e -> assertThat(e.code()).isEqualTo(code.neo4jCode()));
    }
}
