package dev.weft.cypher.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.Weft;
import dev.weft.api.Node;
import dev.weft.api.Relationship;
import dev.weft.api.Settings;
import dev.weft.api.Transaction;
import dev.weft.api.TransactionOptions;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.value.NodeRef;

import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

class ProceduresTest extends DatabaseFixture {
    @Test
    void surveysAlikeWithAndWithoutReadingEachEntity() {
        run(
                "UNWIND range(1, 3000) AS i CREATE (:A {all: i, some: CASE WHEN i % 7 > 0 THEN 'x' END, late: CASE WHEN i > 2900 THEN 0.5 ELSE 1 END})-[:T {k: i}]->(:B)");
        assertThat(
                        rows(
                                "CALL apoc.meta.nodeTypeProperties({sample: -1, labels: ['A']}) YIELD propertyName AS key, propertyTypes, propertyObservations RETURN key, propertyTypes, propertyObservations ORDER BY key"))
                .containsExactly(
                        List.of("all", List.of("Long"), 3000L),
                        List.of("late", List.of("Double", "Long"), 3000L),
                        List.of("some", List.of("String"), 2572L));
        String links =
                "CALL apoc.meta.stats() YIELD relTypes RETURN relTypes['(:A)-[:T]->()'], relTypes['()-[:T]->(:C)']";
        run("MATCH (a:A) WHERE a.all <= 10 DETACH DELETE a");
        assertThat(row(links)).containsExactly(2990L, null);
        run("MATCH (:A {all: 11})-->(b) SET b:C");
        assertThat(row(links)).containsExactly(2990L, 1L);
    }

    private static final String NAMES =
            """
            RETURN COLLECT { CALL db.labels() YIELD label RETURN label ORDER BY label }
                + COLLECT { CALL db.relationshipTypes() YIELD relationshipType AS t RETURN t ORDER BY t }""";

    @Test
    void listsTheNamesThatTheTransactionSees() {
        run("CREATE (:A)-[:R]->(:B)");
        try (Transaction writer = database.begin(TransactionOptions.defaults())) {
            writer.query("MATCH (a:A), (b:B) DETACH DELETE b CREATE (a)-[:S]->(:C)", Map.of()).consume();
            assertThat(writer.query(NAMES, Map.of()).rows()).containsExactly(List.of(List.of("A", "C", "S")));
            assertThat(row(NAMES)).containsExactly(List.of("A", "B", "R"));
        }
        assertThat(row(NAMES)).containsExactly(List.of("A", "B", "R"));
    }

    @Test
    void findsATypeWhereverItStarts() {
        run("UNWIND range(0, 30000) AS i CREATE (:N {i: i})");
        run("MATCH (n:N) WHERE n.i IN [0, 8191, 8192, 30000] CREATE (n)-[:$('T' + n.i)]->(n), (n)-[:ALL]->(n)");
        run("MATCH (n:N)-[r:ALL|T0]->() WHERE n.i < 30000 DELETE r");
        assertThat(row(NAMES)).containsExactly(List.of("N", "ALL", "T30000", "T8191", "T8192"));
    }

    @Test
    void seesAllTheWritesBeforeItAndNoneAfter() {
        assertThat(
                        number(
                                "UNWIND range(1, 1500) AS i CREATE (:$('L' + i / 1400)) WITH i CALL db.labels() YIELD label RETURN count(*)"))
                .isEqualTo(3000);
        assertThat(number("UNWIND range(1, 1500) AS i CALL db.labels() YIELD label CREATE (:New) RETURN count(*)"))
                .isEqualTo(3000);
    }

    @Test
    void keepsTheRowOfAnOptionalCall() {
        assertThat(row("WITH 1 AS x OPTIONAL CALL db.labels() YIELD label RETURN x, label")).containsExactly(1L, null);
        assertThat(rows("WITH 1 AS x CALL db.labels() YIELD label RETURN x, label")).isEmpty();
    }

    @Test
    void takesDefaultsAndParameters() {
        run("CREATE INDEX i FOR (n:A) ON (n.k)");
        assertThat(database.query("CALL db.awaitIndex", Map.of("indexName", "i")).rows()).isEmpty();
        assertThat(
                        failure(
                                        () ->
                                                database.query("CALL db.awaitIndexes", Map.of("timeOutSeconds", "soon"))
                                                        .consume())
                                .code())
                .isEqualTo(ErrorCode.TYPE);
        assertThat(rows("UNWIND [1, 2] AS x CALL db.awaitIndex('i', x) RETURN x")).hasSize(2);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            CALL db.awaitIndex('none')                        | INDEX_NOT_FOUND
            CALL db.awaitIndex                                | PARAMETER_MISSING
            UNWIND [1, 'a'] AS x CALL db.awaitIndexes(x)      | TYPE
            CALL db.awaitIndexes() YIELD x                    | SYNTAX
            CALL db.labels() YIELD name RETURN name           | SYNTAX
            MATCH (n) CALL db.labels()                        | SYNTAX
            MATCH (n) CALL db.labels() YIELD label            | SYNTAX
            CREATE () CALL db.labels() YIELD label RETURN 1   | SYNTAX
            CALL DB.labels()                                  | PROCEDURE_NOT_FOUND
            USE movies RETURN 1                               | DATABASE_NOT_FOUND
            USE movies SHOW INDEXES                           | DATABASE_NOT_FOUND
            USE system CREATE ()                              | UNSUPPORTED
            USE system CALL dbms.clientConfig() YIELD name CREATE () | UNSUPPORTED
            USE neo4j                                         | SYNTAX
            MATCH (n) USE neo4j RETURN n                      | SYNTAX
            SHOW FUNCTIONS EXECUTABLE FOR me                  | UNSUPPORTED
            """)
    void refuses(String statement, ErrorCode code) {
        assertThat(failure(() -> rows(statement)).code()).isEqualTo(code);
    }

    @Test
    void describesTheServer() {
        assertThat(row("CALL db.ping")).containsExactly(true);
        assertThat(row("CALL db.info() YIELD name")).containsExactly("neo4j");
        assertThat(
                        row(
                                "CALL dbms.components() YIELD versions, name, edition WHERE name = 'Neo4j Kernel' RETURN edition, versions[0]"))
                .containsExactly("community", "5.26.0");
    }

    @Test
    void keepsTheIdentityOfADurableDatabase(@TempDir Path folder) {
        Instant before = Instant.now().minusSeconds(1);
        List<@Nullable Object> inMemory = row("CALL db.info()");
        database.close();
        database = Weft.open(folder);
        List<@Nullable Object> created = row("CALL db.info()");
        database.close();
        database = Weft.open(folder);
        assertThat(row("CALL db.info()")).isEqualTo(created).doesNotContain(inMemory.getFirst());
        assertThat(Instant.parse((String) created.getLast())).isBetween(before, Instant.now());
    }

    @Test
    void countsAllNodesWhateverHasComeAndGone(@TempDir Path folder) {
        SplittableRandom random = new SplittableRandom(1);
        for (int round = 0; round < 24; round++) {
            if (round % 8 == 0) {
                database.close();
                database = Weft.open(folder, Settings.defaults().withThreads(2));
            }
            try (Transaction transaction = database.begin(TransactionOptions.defaults())) {
                transaction
                        .query(
                                "UNWIND range(1, $n) AS i CREATE ()",
                                Map.of("n", random.nextInt(round % 2 == 0 ? 5 : 6000)))
                        .consume();
                transaction
                        .query("MATCH (n) WHERE id(n) % $m = 0 DELETE n", Map.of("m", random.nextInt(1, 6)))
                        .consume();
                if (random.nextInt(3) > 0) {
                    transaction.commit();
                }
            }
            run("FREE MEMORY");
            assertThat(number("MATCH (n) RETURN count(n)")).isEqualTo(number("MATCH (n) RETURN size(collect(n))"));
        }
    }

    @Test
    void surveysProperties() {
        run("CREATE (:B:A {x: 1, y: [1.5]})-[:R {on: date()}]->(), (:A:B {x: 'one'})");
        assertThat(rows("CALL db.schema.nodeTypeProperties()"))
                .containsExactlyInAnyOrder(
                        List.of(":`A`:`B`", List.of("A", "B"), "x", List.of("Long", "String"), true),
                        List.of(":`A`:`B`", List.of("A", "B"), "y", List.of("DoubleArray"), false),
                        Arrays.asList("", List.of(), null, null, false));
        assertThat(row("CALL db.schema.relTypeProperties()")).containsExactly(":`R`", "on", List.of("Date"), true);
    }

    @Test
    void drawsTheSchema() {
        run("CREATE INDEX FOR (n:A) ON (n.k)");
        run("CREATE (a:A)-[:R]->(:B), (a)-[:R]->(:B), (a)-[:S]->()");
        List<?> picture = row("CALL db.schema.visualization()");
        assertThat(picture.getFirst())
                .isEqualTo(
                        List.of(
                                new Node(
                                        -1,
                                        "n-1",
                                        List.of("A"),
                                        Map.of("name", "A", "indexes", List.of("k"), "constraints", List.of())),
                                new Node(
                                        -2,
                                        "n-2",
                                        List.of("B"),
                                        Map.of("name", "B", "indexes", List.of(), "constraints", List.of()))));
        assertThat(picture.getLast())
                .isEqualTo(
                        List.of(
                                new Relationship(
                                        -1, "r-1", "R", new NodeRef(-1), new NodeRef(-2), Map.of("name", "R"))));
        assertThat(row("CALL db.schema.visualization() YIELD nodes RETURN [n IN nodes | n.name]"))
                .containsExactly(List.of("A", "B"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            SHOW ALL FUNCTIONS WHERE name IN ['count', 'reduce', 'left', '+']                  | 3
            SHOW BUILT IN FUNCTIONS EXECUTABLE BY CURRENT USER WHERE aggregating               | 10
            SHOW FUNCTIONS YIELD argumentDescription AS a, name WHERE name = 'left' AND a[1].type = 'INTEGER' | 1
            SHOW USER DEFINED FUNCTIONS WHERE name IN ['apoc.version', 'left']                 | 1
            SHOW BUILT IN FUNCTIONS WHERE name = 'apoc.version'                                | 0
            SHOW SETTINGS YIELD name, value WHERE name = 'weft.threads' AND value = '2'        | 1
            SHOW SETTING 'weft.threads', ['dbms.security.auth_enabled', 'none']                | 2
            CALL dbms.listConfig('IMPORT')                                                     | 1
            CALL dbms.clientConfig() YIELD name, value WHERE name ENDS WITH 'auth_enabled' AND value = 'false' | 1
            USE system CALL dbms.listCapabilities() YIELD value WHERE value = '5.26.0' RETURN 1 | 1
            SHOW DATABASES YIELD databaseID, creationTime WHERE databaseID IS NOT NULL         | 1
            SHOW TRANSACTIONS YIELD status, activeLockCount, planner                           | 1
            SHOW PROCEDURE EXECUTABLE YIELD * WHERE signature = 'db.labels() :: (label :: STRING)' | 1
            SHOW PROCEDURES EXECUTABLE BY ana WHERE mode = 'DBMS' AND name = 'db.ping'         | 1
            USE system SHOW DATABASES YIELD name, aliases                                      | 2
            SHOW DATABASE Neo4j WHERE home                                                     | 1
            SHOW DATABASE movies                                                               | 0
            SHOW DEFAULT DATABASE                                                              | 1
            SHOW CURRENT USER                                                                  | 0
            USE neo4j RETURN 1 AS x UNION USE neo4j RETURN 2 AS x                              | 2
            """)
    void lists(String statement, int count) {
        assertThat(rows(statement)).hasSize(count);
    }
}
