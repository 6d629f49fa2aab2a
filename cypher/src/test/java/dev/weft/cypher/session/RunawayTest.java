package dev.weft.cypher.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.Weft;
import dev.weft.api.Database;
import dev.weft.api.Result;
import dev.weft.api.Settings;
import dev.weft.api.Transaction;
import dev.weft.api.TransactionOptions;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.work.Cancellation;

import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;

/// Statements that would take all memory, or all time.
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class RunawayTest {
    private static final String ENDLESS = "UNWIND range(1, 1000000000000) AS i ";
    private static final String LONG_TEXT = "WITH reduce(s = 'a', k IN range(1, 20) | s + s) AS s ";
    private static final String CLIQUE =
            "UNWIND range(1, 30) AS i CREATE (:A {i: i}) WITH count(*) AS made MATCH (a:A), (b:A) CREATE (a)-[:R]->(b)";

    @TempDir Path directory;
    private Database database;

    @BeforeEach
    void open() {
        database =
                Weft.inMemory(
                        Settings.defaults().withImportDirectory(directory).withMemoryLimit(24 << 20).withThreads(2));
        database.query(CLIQUE).consume();
    }

    @AfterEach
    void close() {
        database.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                ENDLESS + "RETURN collect(i)",
                ENDLESS + "RETURN i % 3, collect({i: i, text: toString(i)})",
                ENDLESS + "RETURN i ORDER BY i DESC",
                ENDLESS + "RETURN [i] AS list ORDER BY list",
                ENDLESS + "WITH DISTINCT i RETURN count(*)",
                ENDLESS + "RETURN count(DISTINCT 'key ' + i)",
                ENDLESS + "RETURN i, sum(i), max(i), stDev(i)",
                ENDLESS + "RETURN percentileDisc(i, 0.5)",
                ENDLESS + "CREATE (:B {text: 'number ' + i})",
                "CREATE (:B) WITH 1 AS one " + ENDLESS + "WITH [i, i] AS pair CREATE (:B) RETURN pair",
                "RETURN size([i IN range(1, 1000000000000) | i])",
                "RETURN last(COLLECT { " + ENDLESS + "RETURN i })",
                "RETURN size(reduce(list = [1], i IN range(1, 23) | list + list))",
                "RETURN size(reduce(s = 'ab', i IN range(1, 24) | s + s))",
                "UNWIND range(1, 1000) AS i RETURN max(size(range(1, 100000) + i))",
                LONG_TEXT + "UNWIND range(1, 1000) AS i RETURN max(size(s + i))",
                "MATCH p = (:A)-[*]->() RETURN collect(p)",
                "RETURN range(1, 2000000000)",
                "RETURN reduce(list = [], i IN range(1, 60) | [list, list])",
                LONG_TEXT + "CREATE (n {s: s}) WITH n UNWIND range(1, 1000) AS i RETURN n"
            })
    void aRunawayIsRefusedAndGivesItsMemoryBack(String statement) {
        assertRefused(() -> drain(database.query(statement)));
    }

    @Test
    void aResultThatMustMakeWayIsBufferedWithinTheLimit() {
        assertRefused(
                () -> {
                    try (Transaction transaction = database.begin()) {
                        transaction.query("UNWIND range(1, 300000) AS i RETURN i", Map.of());
                        transaction.query(ENDLESS + "RETURN i", Map.of());
                        transaction.query("RETURN 1", Map.of());
                    }
                });
    }

    @Test
    void aPathSearchCountsItsSteps() {
        database.query(
                        "CREATE (:Start)-[:R]->(hub), (:End)<-[:R]-(other) WITH hub, other UNWIND range(1, 140000) AS i "
                                + "CREATE (hub)-[:R]->(leaf)-[:R]->(other)")
                .consume();
        assertThatThrownBy(
                        () ->
                                drain(
                                        database.query(
                                                "MATCH (a:Start), (b:End) MATCH p = allShortestPaths((a)-[*]->(b)) RETURN count(p)")))
                .hasMessageContaining("working memory");
    }

    @Test
    void aListThatRowsShareCountsOnce() {
        String statement =
                "UNWIND range(1, 20000) AS i WITH collect(i) AS everything UNWIND everything AS i "
                        + "WITH i, {everything: everything} AS map ORDER BY i DESC RETURN sum(size(map.everything))";
        assertThat(single(statement)).isEqualTo(400_000_000L);
    }

    @Test
    void streamedRowsAreNotHeld() {
        assertThat(drain(database.query("UNWIND range(1, 300000) AS i RETURN [k IN range(1, 5) | [k, i]]")))
                .isEqualTo(300_000);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                ENDLESS + "WITH i WHERE i < 0 RETURN i",
                ENDLESS + "RETURN i ORDER BY i DESC LIMIT 5",
                ENDLESS + "RETURN i % 7, count(DISTINCT i % 100)",
                "RETURN reduce(sum = 0, i IN range(1, 1000000000000) | sum + 1)",
                "RETURN [i IN range(1, 1000000000000) WHERE i < 0]",
                "RETURN any(i IN range(1, 1000000000000) WHERE i < 0)",
                "MATCH (a), (b), (c), (d), (e), (f), (g), (h), (j) WHERE a.i + d.i + h.i + j.i < 0 RETURN b, c, e, f, g",
                "MATCH (:A)-[*..20]->(b) RETURN count(*)",
                "MATCH (a:A {i: 1}), (b:A {i: 2}) MATCH p = shortestPath((a)-[*]->(b)) WHERE length(p) % 50 = 0 RETURN p",
                LONG_TEXT + "UNWIND range(1, 1000) AS i WITH s WHERE s =~ '(.*a){3}b' RETURN 1",
                LONG_TEXT
                        + "WITH s, left(s, 500000) + 'b' AS part "
                        + ENDLESS
                        + "WITH s WHERE s CONTAINS part RETURN 1",
                ENDLESS + "LOAD CSV FROM 'file:///numbers.csv' AS row WITH row WHERE row[0] = 'none' RETURN row"
            })
    void aTimeoutStopsWorkOfEveryKind(String statement) throws IOException {
        Files.writeString(directory.resolve("numbers.csv"), "1\n".repeat(100_000));
        var options = new TransactionOptions(false, false, new Cancellation(Duration.ofMillis(150)));
        assertThatThrownBy(() -> drain(database.query(statement, Map.of(), options)))
                .isInstanceOfSatisfying(WeftException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.TIMED_OUT));
    }

    private void assertRefused(Runnable work) {
        assertThatThrownBy(work::run)
                .hasMessageContaining("memory")
                .hasNoCause()
                .isInstanceOfSatisfying(
                        WeftException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.MEMORY_LIMIT));
        assertThat(single("MATCH (n) RETURN count(n)")).isEqualTo(30L);
        assertThat(single("UNWIND range(1, 450000) AS i RETURN size(collect(i))")).isEqualTo(450_000L);
    }

    private Object single(String statement) {
        try (Result result = database.query(statement)) {
            assertThat(result.next()).isTrue();
            return result.get(0);
        }
    }

    private static int drain(Result result) {
        int rows = 0;
        while (result.next()) {
            rows++;
        }
        return rows;
    }
}
