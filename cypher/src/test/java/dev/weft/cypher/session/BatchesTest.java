package dev.weft.cypher.session;

import static org.assertj.core.api.Assertions.assertThat;

import static java.util.Objects.requireNonNull;

import dev.weft.Weft;
import dev.weft.api.Counter;
import dev.weft.api.Database;
import dev.weft.api.Node;
import dev.weft.api.PlanText;
import dev.weft.api.Result;
import dev.weft.api.Settings;
import dev.weft.api.Summary;
import dev.weft.api.Transaction;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// Calls that take whole batches, and IN TRANSACTIONS.
class BatchesTest extends DatabaseFixture {
    private static final String SEED = "UNWIND range(0, 9) AS k CREATE (:A {k: k, v: 0})-[:R]->(:B {k: k, v: 0})";

    /// A body with a LIMIT always runs row by row, and is the oracle.
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            textBlock =
                    """
        true  | CREATE (:C {k: a})
        true  | MATCH (x:A {k: a}), (y:B {k: b}) CREATE (x)-[:R]->(y)
        true  | MATCH (x:A {k: a})-[:R]->(y) CREATE (y)-[:S]->(:A {k: b})
        true  | MERGE (x:A {k: a}) SET x.v = coalesce(x.v, 0) * 2 % 1000 + b
        true  | MERGE (x:C {k: toInteger(a)}) MERGE (y:C {k: toInteger(b)}) MERGE (x)-[:R]->(y)
        false | MERGE (x:C {k: a}) MERGE (y:C {k: b * 1.0})
        true  | MATCH (x:A {k: a}) FOREACH (i IN range(1, b) BAR MERGE (y:C {k: i}) MERGE (x)-[:S]->(y))
        true  | MATCH (x:A {k: a}), (y:A {k: b}) SET x.v = y.v + 1
        false | MATCH (x:A {k: a}) SET x.k = b
                    true  | MATCH (x:A {k: a}) SET x = {k: b, v: b}, x.k = a
                    false | MATCH (x:A {k: a, v: 0}) SET x += {k: a, v: b}
                    true  | MERGE (x:A {k: a}) SET x += {k: a, v: b}
                    false | MERGE (x:A {k: a}) SET x += {k: b, v: a}
        false | MATCH (x:A {k: a}) WHERE x.v = 0 MERGE (:A {k: b, v: 0})
        false | MATCH (x:A {k: a})-[:R]->(y) MATCH (z:A {k: b}) MERGE (z)-[:R]->(y)
        false | MATCH (x:A {k: a}), (y:A {k: b}) SET x.v = y.w SET x.w = a
        false | MATCH (x:A {k: a}) MERGE (y:C {k: x.v}) ON CREATE SET x.v = b
        false | MATCH (x:A {k: a}) DETACH DELETE x CREATE (:A {k: b})
        false | CREATE (:C {k: COUNT { (:C) }})
        """)
    void everyWayToRunABodyAgrees(boolean inBatches, String written) {
        String body = written.replace("BAR", "|");
        String call = "UNWIND $rows AS row WITH row[0] AS a, row[1] AS b CALL (a, b) { %s }";
        soak(
                random -> {
                    assertThat(
                                    PlanText.of(requireNonNull(run("EXPLAIN " + call.formatted(body)).plan()))
                                            .contains("Apply row by row"))
                            .isEqualTo(!inBatches);
                    var rows =
                            Stream.generate(() -> List.of(random.nextInt(14), random.nextInt(14))).limit(150).toList();
                    Object expected = outcome("TRANSACTIONAL", call.formatted("WITH 1 AS one LIMIT 1 " + body), rows);
                    String batched = call.formatted(body) + " IN TRANSACTIONS OF " + random.nextInt(1, 40) + " ROWS";
                    for (String mode : List.of("TRANSACTIONAL", "ANALYTICAL")) {
                        assertThat(outcome(mode, call.formatted(body), rows)).as(mode).isEqualTo(expected);
                        assertThat(outcome(mode, batched, rows)).as(mode).isEqualTo(expected);
                    }
                });
    }

    @Test
    void laterClausesSeeTheBatchesAndMayWrite() {
        assertThat(
                        row(
                                """
            UNWIND range(1, 2500) AS i CALL (i) { CREATE (n:Fresh {key: i}) RETURN n } IN TRANSACTIONS OF 700 ROWS
            CALL (n) { SET n.v = n.key } IN TRANSACTIONS
            MATCH (m:Fresh {key: i}) SET m.w = m.v RETURN count(*), sum(m.w)
            """))
                .containsExactly(2500L, 2500L * 2501 / 2);
    }

    @Test
    void theEarlierMergeDecidesWhetherAKeyIsAnIntegerOrAFloat() {
        run("UNWIND range(1, 3000) AS i MERGE (:K {k: i}) MERGE (:K {k: 3001.0 - i})");
        assertThat(row("MATCH (n:K) RETURN count(*), collect(DISTINCT n.k IS :: INTEGER)"))
                .containsExactly(3000L, List.of(true));
    }

    @Test
    void aReturnedNodeHasWhatItsBatchWrote() {
        assertThat(row("CALL { CREATE (n:Fresh {key: 1}) RETURN n } IN TRANSACTIONS RETURN n").getFirst())
                .isInstanceOfSatisfying(Node.class, node -> assertThat(node.properties()).isEqualTo(Map.of("key", 1L)));
    }

    @Test
    void theVersionsThatBatchesReplaceAreReclaimedMeanwhile() {
        try (Database small = Weft.inMemory(Settings.defaults().withMemoryLimit(64 << 20))) {
            small.query("CREATE (:N)");
            Result result =
                    small.query(
                            "UNWIND range(1, 2000) AS i CALL (i) { MATCH (n:N) SET n.text = $text + i } IN TRANSACTIONS OF 1 ROW",
                            Map.of("text", "x".repeat(100_000)));
            assertThat(result.consume().count(Counter.PROPERTIES_SET)).isEqualTo(2000);
        }
    }

    @Test
    void aFailedBatchReturnsNulls() {
        assertThat(
                        rows(
                                "UNWIND [1, 0, 2] AS i CALL (i) { CREATE (n {v: 2 / i}) RETURN n.v AS v } IN TRANSACTIONS OF 1 ROW ON ERROR CONTINUE RETURN v"))
                .extracting(List::getFirst)
                .containsExactly(2L, null, 1L);
    }

    @Test
    void theErrorSaysHowManyBatchesStay() {
        assertThat(
                        failure(
                                () ->
                                        run(
                                                "UNWIND [1, 2, 0] AS i CALL (i) { CREATE ({v: 2 / i}) } IN TRANSACTIONS OF 1 ROW")))
                .hasMessageEndingWith("(Transactions committed: 2)");
    }

    @Test
    void onlyTheBatchThatConflictsRunsAgain() {
        run(SEED);
        try (Transaction rival = database.begin()) {
            rival.query("MATCH (n:A {k: 7}) SET n.v = 100 CREATE (:A {k: 10, v: 0})");
            Future<Summary> batches =
                    start(
                            () ->
                                    run(
                                            "UNWIND range(0, 10) AS k CALL (k) { MATCH (n:A {k: k}) SET n.v = n.v + 1 } IN TRANSACTIONS OF 2 ROWS"));
            while (number("MATCH (n:A) RETURN sum(n.v)") < 6) {
                Thread.onSpinWait();
            }
            Future<Summary> switching = startStatement("STORAGE MODE IN_MEMORY_ANALYTICAL", this::run);
            rival.commit();
            assertThat(await(batches).count(Counter.PROPERTIES_SET)).isEqualTo(11);
            await(switching);
        }
        assertThat(number("MATCH (n:A) RETURN sum(n.v)")).isEqualTo(111);
    }

    @Test
    void laterBatchesFindWhatOthersHaveWrittenToAKeyWithNoIndex() {
        run("UNWIND range(0, 299) AS k CREATE (:A {k: k, v: 0})");
        try (Transaction rival = database.begin()) {
            rival.query("MATCH (n:A {k: 7}) SET n.v = 0");
            Future<Summary> batches =
                    start(
                            () ->
                                    run(
                                            "UNWIND range(0, 310) AS k CALL (k) { MATCH (n:A {k: k}) SET n.v = k } IN TRANSACTIONS OF 1 ROW"));
            while (number("MATCH (n:A) RETURN max(n.v)") < 6) {
                Thread.onSpinWait();
            }
            run("CREATE (:A {k: 301}), (:B {k: 302})");
            run(
                    "MATCH (b:B), (moved:A {k: 20}), (gone:A {k: 21}), (bare:A {k: 22}) SET b:A, moved.k = 303 REMOVE bare:A DELETE gone");
            rival.commit();
            assertThat(await(batches).count(Counter.PROPERTIES_SET)).isEqualTo(300);
        }
        assertThat(row("MATCH (n:A) WHERE n.v = n.k RETURN count(n), max(n.v)")).containsExactly(300L, 303L);
    }

    @Test
    void periodicCommitKeepsTheRowsOfTheQuery() {
        run(SEED);
        long before = database.commitCount();
        assertThat(
                        row(
                                "USING PERIODIC COMMIT 4 MATCH (a:A) SET a.v = a.k WITH a MATCH (b:B) WHERE b.k < a.k CREATE (a)-[:S]->(b) RETURN count(*), max(a.v)"))
                .containsExactly(45L, 9L);
        assertThat(database.commitCount() - before).isEqualTo(3);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
        CREATE () WITH 1 AS x CALL { CREATE () } IN TRANSACTIONS | after a write clause
        CALL { CALL { CREATE () } IN TRANSACTIONS } | another subquery
        CALL { CREATE () } IN TRANSACTIONS RETURN 1 AS x UNION RETURN 1 AS x | UNION
        CALL { CREATE () } IN TRANSACTIONS OF 0 ROWS | positive integer
        CALL { CREATE () } IN TRANSACTIONS OF 1 - 2 ROWS | positive integer
        UNWIND [1] AS n CALL { CREATE () } IN TRANSACTIONS OF n ROWS | refer to variables
        CALL { CREATE () } IN TRANSACTIONS OF 1 ROW OF 2 ROWS | given already
        USING PERIODIC COMMIT RETURN 1 | a query that writes
        """)
    void refuses(String statement, String message) {
        assertThat(failure(() -> run(statement))).hasMessageContaining(message);
    }

    private Object outcome(String mode, String statement, List<List<Integer>> rows) {
        run("MATCH (n) DETACH DELETE n");
        run(SEED);
        run("STORAGE MODE IN_MEMORY_" + mode);
        Summary summary = database.query(statement, Map.of("rows", rows)).consume();
        return List.of(
                summary.counters(),
                contents().stream().collect(Collectors.groupingBy(row -> row, Collectors.counting())));
    }
}
