package dev.weft.cypher.session;

import static org.assertj.core.api.Assertions.assertThat;

import static java.util.Objects.requireNonNull;

import dev.weft.Weft;
import dev.weft.api.Settings;
import dev.weft.api.Summary;
import dev.weft.api.Transaction;
import dev.weft.api.TransactionOptions;
import dev.weft.engine.error.ErrorCode;

import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;

class ApocIterateTest extends DatabaseFixture {
    private static final String SCORE =
            " YIELD batches, total, committedOperations, failedBatches, retries RETURN batches, total, committedOperations, failedBatches, retries";

    private List<@Nullable Object> iterate(String source, String action, String config) {
        return database.query(
                        "CALL apoc.periodic.iterate($source, $action, " + config + ")" + SCORE,
                        Map.of("source", source, "action", action))
                .rows()
                .getFirst();
    }

    @Test
    void commitsInBatchesAndSeesThemAfterwards() {
        assertThat(
                        row(
                                """
                                CALL apoc.periodic.iterate('UNWIND range(1, $n) AS i RETURN i', 'CREATE (:N {i: i})', {batchSize: 1000, parallel: true, params: {n: 2500}})
                                YIELD batch, updateStatistics
                                MATCH (n:N) RETURN batch, updateStatistics.nodesCreated, count(n)"""))
                .containsExactly(Map.of("total", 3L, "committed", 3L, "failed", 0L, "errors", Map.of()), 2500L, 2500L);
        assertThat(iterate("MATCH (n:N) RETURN n", "CREATE (n)-[:COPY]->(:N)", "{batchSize: 700}"))
                .containsExactly(4L, 2500L, 2500L, 0L, 0L);
        assertThat(iterate("MATCH (n) RETURN n", "DETACH DELETE n", "{}")).containsExactly(1L, 5000L, 5000L, 0L, 0L);
    }

    @Test
    void reportsTheBatchesThatFailAndGoesOn() {
        assertThat(
                        row(
                                """
                                CALL apoc.periodic.iterate('UNWIND [1, 2, 0, 3, 4] AS i RETURN i', 'CREATE (:N {i: 12 / i})', {batchSize: 2, retries: 2, failedParams: 1})
                                YIELD committedOperations, failedOperations, retries, errorMessages, failedParams
                                RETURN committedOperations, failedOperations, retries, [key IN keys(errorMessages) | errorMessages[key]], failedParams"""))
                .containsExactly(3L, 2L, 2L, List.of(1L), Map.of("1", List.of(Map.of("i", 0L))));
        assertThat(number("MATCH (n:N) RETURN sum(n.i)")).isEqualTo(21);
        assertThat(iterate("RETURN 1 AS i", "CREATE ({i: i / $_retry})", "{retries: 5}"))
                .containsExactly(1L, 1L, 1L, 0L, 1L);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            textBlock =
                    """
            BATCH        ; WITH sum(i) AS s CREATE (:N {s: s})                                   ; 3 7 5
            BATCH        ; UNWIND $_batch AS row WITH max(row.i) AS s CREATE (:N {s: s})         ; 2 4 5
            SINGLE       ; WITH sum(i) AS s CREATE (:N {s: s + $i})                              ; 2 4 6 8 10
            BATCH_SINGLE ; CREATE (:N {s: size($_batch) + $_count})                              ; 2 4 5
            """)
    void givesTheActionItsBatchAsTheModeSays(String mode, String action, String sums) {
        iterate("UNWIND range(1, 5) AS i RETURN i", action, "{batchSize: 2, batchMode: '" + mode + "'}");
        assertThat(rows("MATCH (n:N) RETURN toString(n.s)").stream().map(List::getFirst))
                .containsExactlyInAnyOrder((Object[]) sums.split(" ", -1));
    }

    @Test
    void treatsTheNodesInAParameterAsNodes() {
        run("CREATE (:N {n: 0})");
        iterate(
                "MATCH (n:N) UNWIND range(1, 5) AS i RETURN n",
                "UNWIND $_batch AS row WITH row.n AS n SET n.n = n.n + 1 WITH n CREATE (:Seen {n: n.n})",
                "{}");
        assertThat(rows("MATCH (s:Seen) RETURN DISTINCT s.n")).containsExactly(List.of(5L));
    }

    @Test
    void runsOnceForEachRowAndInAnExplicitTransaction() {
        try (Transaction transaction = database.begin(TransactionOptions.defaults())) {
            transaction.query("MATCH (n) RETURN n", Map.of()).consume();
            transaction
                    .query(
                            """
                            UNWIND range(1, 3) AS round
                            CALL apoc.periodic.iterate('MATCH (n) RETURN count(n) AS c', 'CREATE ({c: c})', {}) YIELD total FINISH""",
                            Map.of())
                    .consume();
            assertThat(number(transaction.query("MATCH (n) RETURN sum(n.c)", Map.of()))).isEqualTo(3);
            transaction.query("CREATE ()", Map.of()).consume();
            assertThat(
                            failure(
                                            () ->
                                                    transaction.query(
                                                            "CALL apoc.periodic.iterate('RETURN 1', 'CREATE ()', {})",
                                                            Map.of()))
                                    .code())
                    .isEqualTo(ErrorCode.NEEDS_AUTO_COMMIT);
        }
        assertThat(number("MATCH (n) RETURN count(n)")).isEqualTo(3);
    }

    @Test
    void loadsFilesOnlyFromTheImportDirectory(@TempDir Path directory) throws IOException {
        Path imports = Files.createDirectory(directory.resolve("import"));
        Files.writeString(imports.resolve("in.csv"), "id,name\n1,a\n,b\n3,c\n");
        Files.writeString(directory.resolve("out.csv"), "id\n9\n");
        database.close();
        database = Weft.inMemory(Settings.defaults().withThreads(2).withImportDirectory(imports));
        List<?> messages =
                row(
                        """
                        CALL apoc.periodic.iterate("LOAD CSV WITH HEADERS FROM 'file:///in.csv' AS row RETURN row",
                            'MERGE (n:N {id: row.id}) SET n += row WITH n, count(*) AS c CREATE (n)-[:R]->() WITH n MATCH (n)-->(m) SET m.k = 1', {batchSize: 1})
                        YIELD errorMessages RETURN keys(errorMessages)""");
        assertThat(messages.toString()).contains("in.csv', line 3");
        assertThat(rows("MATCH (n:N)-->({k: 1}) RETURN n.name ORDER BY n.name"))
                .containsExactly(List.of("a"), List.of("c"));
        assertThat(
                        failure(
                                        () ->
                                                iterate(
                                                        "LOAD CSV FROM 'file:///../out.csv' AS row RETURN row",
                                                        "CREATE ()",
                                                        "{}"))
                                .code())
                .isEqualTo(ErrorCode.EXTERNAL_RESOURCE);
    }

    @Test
    void stopsWithItsCaller() {
        String endless =
                "CALL apoc.periodic.iterate('RETURN 0 AS i', 'CREATE ({i: 1 / i})', {retries: 9223372036854775807})";
        Future<Summary> running = startStatement(endless, this::run);
        database.query("TERMINATE TRANSACTIONS $id", Map.of("id", requireNonNull(idsOf(endless).getFirst().getFirst())))
                .consume();
        assertThat(failure(() -> await(running)).code()).isEqualTo(ErrorCode.TERMINATED);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            textBlock =
                    """
            CALL apoc.periodic.iterate('RETURN 1 AS i', 'CREATE (', {})                              | SYNTAX
            CALL apoc.periodic.iterate('RETURN 1 AS i', 'SET j.k = 1', {})                           | SYNTAX
            CALL apoc.periodic.iterate('CREATE (n) RETURN n', 'DELETE n', {})                        | SYNTAX
            CALL apoc.periodic.iterate('RETURN 1', 'CREATE INDEX FOR (n:A) ON (n.k)', {})            | SYNTAX
            CALL apoc.periodic.iterate('RETURN 1', 'CALL { CREATE () } IN TRANSACTIONS', {})         | SYNTAX
            CALL apoc.periodic.iterate('RETURN 1', 'CALL apoc.periodic.iterate(null, null, {})', {}) | SYNTAX
            CALL apoc.periodic.iterate('RETURN $x', 'CREATE ()', {})                                 | PARAMETER_MISSING
            CALL apoc.periodic.iterate('RETURN 1', 'CREATE ()', {batchSize: 0})                      | PROCEDURE_FAILED
            CALL apoc.periodic.iterate('RETURN 1', 'CREATE ()', {batchMode: 'all'})                  | PROCEDURE_FAILED
            CALL apoc.periodic.iterate(null, 'CREATE ()', {})                                        | PROCEDURE_FAILED
            CREATE () WITH 1 AS i CALL apoc.periodic.iterate('RETURN 1', 'CREATE ()', {}) YIELD total FINISH | SYNTAX
            CALL { CALL apoc.periodic.iterate('RETURN 1', 'CREATE ()', {}) YIELD total FINISH }      | SYNTAX
            """)
    void refuses(String statement, ErrorCode code) {
        assertThat(failure(() -> rows(statement)).code()).isEqualTo(code);
        assertThat(number("MATCH (n) RETURN count(n)")).isZero();
    }
}
