package dev.weft.differential;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.Weft;
import dev.weft.api.Counter;
import dev.weft.api.Database;
import dev.weft.api.Result;
import dev.weft.api.Settings;
import dev.weft.api.Summary;
import dev.weft.tck.Notation;

import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/// Imports on four threads, in rounds and in groups of batches, against the same with all the rows in order.
class ParallelWritesTest {
    private static final int ROWS = 24_000;
    private static final String LOAD = "LOAD CSV WITH HEADERS FROM 'file:///rows.csv' AS row ";
    private static final String ENDS =
            "MATCH (a:Old {id: toInteger(row.a) % 60}), (b:Old {id: toInteger(row.b) % 60}) ";

    private static final String EDGES = "MERGE (a:N {id: row.a}) MERGE (b:N {id: row.b}) MERGE (a)-[r:R]->(b)";

    @TempDir static Path directory;

    /// Keys repeat near and far, and long notes make many morsels and rounds of few rows.
    @BeforeAll
    static void writeFile() throws IOException {
        SplittableRandom random = new SplittableRandom(1);
        StringBuilder text = new StringBuilder("line,a,b,kind,maybe,note\n");
        for (int line = 0; line < ROWS; line++) {
            text.append(
                    "%d,%d,%d,%s,%s,%s\n"
                            .formatted(
                                    line,
                                    random.nextInt(1 + line / 4),
                                    random.nextInt(random.nextBoolean() ? 5 : 3000),
                                    random.nextBoolean() ? "X" : "Y",
                                    random.nextBoolean() ? "" : line,
                                    "-".repeat(200) + random.nextInt(2)));
        }
        Files.writeString(directory.resolve("rows.csv"), text);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "MERGE (:N {id: row.a})",
                "MERGE (n:N {id: row.a}) SET n += row",
                "MERGE (n:N {a: row.a}) SET n = row, n.line = toInteger(row.line), n.more = row.maybe, n:Seen",
                "MERGE (n:Old {id: toInteger(row.a)}) ON CREATE SET n.first = row.line, n.note = row.note ON MATCH SET n.sum = coalesce(n.sum, 0) * 3 % 1009 + toInteger(row.b)",
                "MERGE (n:N {a: toInteger(row.a)}) SET n += row",
                "MERGE (n:$(row.kind) {id: row.a}) ON MATCH SET n.last = row.line, n.note = row.note",
                "MERGE (k:Kind {name: row.kind}) MERGE (n:N {id: row.a}) SET n.note = row.note CREATE (n)-[:IS {line: row.line}]->(k)",
                EDGES,
                "MERGE (a:N {id: row.a}) MERGE (b:N {id: row.b}) SET b.last = row.line",
                "MERGE (a:Old {id: toInteger(row.a)}) MERGE (b:Old {id: toInteger(row.b)}) MERGE (a)-[r:R]-(b) SET r.note = row.note",
                ENDS
                        + "MERGE (a)-[r:R {note: row.note}]->(b) ON CREATE SET r.first = row.line ON MATCH SET r.last = row.maybe",
                ENDS + "MERGE (a)-[r:$(row.kind)]->(b) SET r.times = coalesce(r.times, 0) + 1",
                ENDS + "MERGE (a)-[:R]->(b) MERGE (b)-[:R]->(a)",
                "MERGE (a:N {id: row.a}) ON CREATE SET a.first = row.line MERGE (b:Kind {name: row.kind}) SET b.last = row.line MERGE (a)-[r:IS]->(b) SET r.note = row.note + row.line",
                "MATCH (n:Old {id: toInteger(row.a)}) SET n = row, n.id = toInteger(row.a)",
                ENDS + "SET a.note = row.note, a.hash = coalesce(a.hash, 0) * 3 % 1009 + toInteger(row.b)",
                "OPTIONAL MATCH (:Old {id: toInteger(row.b)})-[r]->() SET r.last = row.line, r.maybe = row.maybe"
            })
    void threadsAndBatchesLeaveTheSameGraph(String clauses) {
        // Rows that are returned are never partitioned.
        List<Object> expected = outcome(1, false, LOAD + clauses + " RETURN row.line");
        assertThat(outcome(1, false, LOAD + clauses)).isEqualTo(expected);
        assertThat(outcome(4, false, LOAD + clauses)).isEqualTo(expected);
        assertThat(outcome(4, true, LOAD + clauses)).isEqualTo(expected);

        String call = LOAD + "CALL (row) { " + clauses + " }";
        assertThat(outcome(4, true, call + " IN TRANSACTIONS OF 700 ROWS"))
                .isEqualTo(outcome(1, true, call + " RETURN row.line"));
    }

    @ParameterizedTest
    @ValueSource(ints = {3, 9_000, 23_000})
    void theFirstErrorIsReportedWhicheverPartitionHasIt(int line) {
        try (Database database = open(4, true)) {
            String bad = "date(CASE WHEN toInteger(row.line) >= %d THEN 'wrong' + row.line + '.' END)";
            String statement =
                    "MERGE (n:N {id: row.a + coalesce(toString(%s), '')}) SET n.note = row.note, n.day = %s"
                            .formatted(bad.formatted(line + 1500), bad.formatted(line));
            assertThatThrownBy(() -> database.query(LOAD + statement).consume())
                    .hasMessageContaining("wrong" + line + ".");
        }
    }

    @Test
    void roundsGoOnWhenMemoryIsFull() {
        long limit = 2 << 20;
        try (Database database = Weft.inMemory(new Settings(directory, limit, 4))) {
            database.query("CREATE INDEX FOR (n:Old) ON (n.id)");
            database.query("UNWIND range(0, 59) AS id CREATE (n:Old {id: id})-[:R]->(n)");
            while (!database.query("SHOW STORAGE INFO").rows().contains(List.of("memory_tracked", limit))) {
                database.query("CREATE ({text: $text})", Map.of("text", "-".repeat(4000)));
            }

            assertThat(database.query(LOAD + "MERGE (:Old {id: toInteger(row.a) % 60})").consume().counters())
                    .isEmpty();
            assertThatThrownBy(() -> database.query(LOAD + ENDS + "WITH a, b SKIP 1 MERGE (a)-[:R]->(b)"))
                    .hasMessageContaining("memory limit");
        }
    }

    @Test
    void aRowMayTakeTheUniqueKeyThatAnEarlierOneHasFreed() {
        try (Database database = open(4, true)) {
            database.query("UNWIND range(1, $rows) AS i CREATE (:Old {id: -i, line: i - 1})", Map.of("rows", ROWS));
            database.query(
                    LOAD
                            + "MATCH (n:Old {line: toInteger(row.line)}) SET n.id = CASE row.line WHEN '0' THEN 'a' ELSE n.id + 1 END");
            assertThat(database.query("MATCH (n:Old {line: 5}) RETURN n.id").rows()).containsExactly(List.of(-5L));
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SET n.id = row[1]",
                "SET n = {line: row[0], id: row[1]}",
                "ON CREATE SET n.id = row[1] ON MATCH SET n.id = row[1]"
            })
    void aMergeMayCreateWithTheUniqueKeyThatAnEarlierRowHasFreed(String actions) {
        try (Database database = open(4, true)) {
            database.query("UNWIND [[1, 'a'], [1, 'b'], [2, 'a']] AS row MERGE (n:Old {line: row[0]}) " + actions);
            assertThat(database.query("MATCH (n:Old) WHERE n.line > 0 RETURN n.id ORDER BY n.line").rows())
                    .containsExactly(List.of("b"), List.of("a"));
        }
    }

    @Test
    void aLaterBatchCannotFreeTheUniqueKeyThatAnEarlierOneTakes() {
        try (Database database = open(4, true)) {
            database.query("MATCH (n:Old) SET n.line = n.id");
            String statement =
                    "UNWIND range(0, 199) AS i CALL (i) { MATCH (n:Old {line: i}) SET n.id = CASE i WHEN 150 THEN 151 ELSE -i END } IN TRANSACTIONS OF 1 ROW";
            assertThatThrownBy(() -> database.query(statement)).hasMessageEndingWith("(Transactions committed: 150)");
        }
    }

    /// A lone null counts only if it removes something, whichever clauses share the version that it goes into.
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
                    ON CREATE SET n.a = 1 SET n.b = null | 3
                    ON MATCH SET n.a = 1 SET n.b = null | 4
                    SET n.a = i REMOVE n.b | 5
                    REMOVE n.b SET n.a = i | 5
                    REMOVE n.b SET n.a = n.id, n.c = null | 8
                    SET n.a = null, n.c = i SET n.b = CASE i WHEN 1 THEN 1 END | 10
                    """)
    void aSetThatIsFoldedIntoMergeCountsAsItWouldAlone(String actions, long count) {
        try (Database database = open(1, false)) {
            database.query("CREATE (:N {id: 0, b: 0})");
            Summary summary = database.query("UNWIND [0, 1, 1] AS i MERGE (n:N {id: i}) " + actions).consume();
            assertThat(summary.count(Counter.PROPERTIES_SET)).isEqualTo(count);
        }
    }

    @Test
    void aGroupThatFailsKeepsTheBatchesBeforeTheError() {
        try (Database database = open(4, true)) {
            String call =
                    "CALL (row) { CREATE (:N {v: 1 / (toInteger(row.line) - 20050)}) } IN TRANSACTIONS OF 100 ROWS";
            assertThatThrownBy(() -> database.query(LOAD + call)).hasMessageEndingWith("(Transactions committed: 200)");
            assertThat(database.commitCount()).isLessThan(100);

            String before = "WITH row, 1 / (toInteger(row.line) - 20000) AS v CALL (v) { CREATE (:M {v: v}) }";
            assertThatThrownBy(() -> database.query(LOAD + before + " IN TRANSACTIONS OF 10000 ROWS"))
                    .hasMessageEndingWith("(Transactions committed: 1)");

            Result statuses =
                    database.query(
                            LOAD
                                    + call
                                    + " ON ERROR CONTINUE REPORT STATUS AS s RETURN s.committed, count(*), count(DISTINCT s.transactionId)");
            assertThat(statuses.rows()).containsExactly(List.of(true, ROWS - 100L, 239L), List.of(false, 100L, 1L));
            assertThat(database.query("MATCH (n:N) RETURN count(n)").rows())
                    .containsExactly(List.of(20_000L + ROWS - 100));
        }
    }

    @Test
    void aLaterBatchCannotPutRightWhatAnEarlierOneBreaks() {
        try (Database database = open(4, false)) {
            database.query("CREATE CONSTRAINT FOR (n:N) REQUIRE n.v IS NOT NULL");
            String statement =
                    "UNWIND range(0, 199) AS i CALL (i) { MERGE (n:N {id: i / 2}) SET n.v = CASE WHEN i <> 150 THEN i END } IN TRANSACTIONS OF 1 ROW";
            assertThatThrownBy(() -> database.query(statement)).hasMessageEndingWith("(Transactions committed: 150)");
        }
    }

    @Test
    void importsThatRaceMergeEachThingOnceAndLoseNoUpdate() {
        String statement = LOAD + EDGES + " SET r.times = coalesce(r.times, 0) + 1";
        String totals = "MATCH (:N)-[r]->() RETURN COUNT { (:N) }, count(r), sum(r.times) / $runs";
        try (Database alone = open(1, false);
                Database shared = open(4, false);
                ExecutorService clients = Executors.newCachedThreadPool()) {
            alone.query(statement);
            IntStream.range(0, 3)
                    .mapToObj(_ -> CompletableFuture.supplyAsync(() -> shared.query(statement).consume(), clients))
                    .toList()
                    .forEach(CompletableFuture::join);
            assertThat(shared.query(totals, Map.of("runs", 3)).rows())
                    .isEqualTo(alone.query(totals, Map.of("runs", 1)).rows());
        }
    }

    @Test
    void whatThreadsAndGroupsWriteIsReadBackFromTheLog(@TempDir Path data) {
        Settings settings = new Settings(directory, 1L << 30, 4);
        List<Object> written;
        try (Database database = Weft.open(data, settings)) {
            database.query(LOAD + "CALL (row) { " + EDGES + " SET r.last = row.line } IN TRANSACTIONS OF 500 ROWS");
            database.query(LOAD + "MERGE (n:N {id: row.line}) SET n += row, n:Seen");
            database.query(LOAD + "MATCH (n:N {id: row.a}) SET n.last = row.line");
            written = contents(database);
        }
        try (Database database = Weft.open(data, settings)) {
            assertThat(contents(database)).isEqualTo(written);
        }
    }

    /// The low memory limit makes rounds short.
    private static Database open(int threads, boolean unique) {
        Database database = Weft.inMemory(new Settings(directory, 40 << 20, threads));
        if (unique) {
            database.query("CREATE CONSTRAINT FOR (n:Old) REQUIRE n.id IS UNIQUE");
            database.query("CREATE INDEX FOR (n:N) ON (n.id)");
        }
        database.query("UNWIND range(0, 999) AS id CREATE (:Old {id: id})");
        database.query("MATCH (a:Old), (b:Old {id: a.id % 7}) CREATE (a)-[:R]->(b)");
        return database;
    }

    private static List<Object> outcome(int threads, boolean unique, String statement) {
        try (Database database = open(threads, unique)) {
            return List.of(database.query(statement).consume().counters(), contents(database));
        }
    }

    private static List<Object> contents(Database database) {
        return List.of(
                counted(database.query("MATCH (n) RETURN n")),
                counted(database.query("MATCH (a)-[r]->(b) RETURN a.id, a.name, r, b.id, b.name")));
    }

    private static Map<String, Long> counted(Result result) {
        return result.rows().stream().collect(Collectors.groupingBy(Notation.EXACT::write, Collectors.counting()));
    }
}
