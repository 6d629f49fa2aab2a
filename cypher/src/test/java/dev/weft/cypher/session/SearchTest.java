package dev.weft.cypher.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.Weft;
import dev.weft.api.Settings;
import dev.weft.api.Transaction;
import dev.weft.api.TransactionOptions;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.work.Cancellation;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

class SearchTest extends DatabaseFixture {
    private static final String VECTORS = "CREATE VECTOR INDEX v IF NOT EXISTS FOR (d:Doc) ON d.v";
    private static final String TEXTS = "CREATE FULLTEXT INDEX t IF NOT EXISTS FOR (d:Doc) ON EACH [d.t]";

    /// The vectors lie around half a circle, in the order of `i`.
    private static final String DOCUMENTS =
            "UNWIND range(1, 3000) AS i CREATE (:Doc {i: i, v: [cos(i / 1000.0), sin(i / 1000.0)], t: 'word w' + i})";

    private static final String NEAREST =
            "CALL db.index.vector.queryNodes('v', 3, [0, -1])  YIELD node RETURN collect(node.i)";

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void findsEnoughBehindManyThatItMustNotSee(boolean quantized) {
        run(DOCUMENTS);
        run(VECTORS + " OPTIONS {indexConfig: {`vector.quantization.enabled`: " + quantized + "}}");
        run("CALL db.awaitIndexes()");
        try (Transaction old = database.begin();
                Transaction writer = database.begin()) {
            old.query("MATCH (d:Doc) RETURN count(*)").consume();
            run("UNWIND range(1, 1200) AS i CREATE (:Doc {i: -i, v: [0, -1]})");
            run("CALL db.awaitIndex('v')");
            assertThat(old.query(NEAREST).rows()).containsExactly(List.of(List.of(1L, 2L, 3L)));
            assertThat(
                            number(
                                    "CALL db.index.vector.queryNodes('v', 500, [0, -1]) YIELD node WHERE node.i < 0 RETURN count(*)"))
                    .isEqualTo(500);
            writer.query("MATCH (d:Doc) WHERE d.i <= 1000 OR d.i > 2000 DELETE d").consume();
            assertThat(writer.query(NEAREST).rows()).containsExactly(List.of(List.of(1001L, 1002L, 1003L)));
        }
    }

    @Test
    void takesWholeFloatsForCountsAsJavaScriptSendsThem() {
        run("UNWIND range(1, 5) AS i CREATE (:Doc {v: [i, 1], t: 'word'})");
        run(VECTORS);
        run(TEXTS);
        for (String call :
                List.of("vector.queryNodes('v', $k, [1, 1])", "fulltext.queryNodes('t', 'word', {limit: $k})")) {
            assertThat(database.query("CALL db.index." + call, Map.of("k", 2.0)).rows()).hasSize(2);
            assertThat(failure(() -> database.query("CALL db.index." + call, Map.of("k", 2.5)).rows()))
                    .hasMessageContaining("2.5");
        }
    }

    @Test
    void isNotTrappedAmongEqualVectors() {
        run("UNWIND range(1, 1200) AS i CREATE (:Doc {v: [i / 300, 1]})");
        run(VECTORS);
        run("CALL db.awaitIndexes()");
        assertThat(
                        rows(
                                "UNWIND range(0, 4) AS x CALL db.index.vector.queryNodes('v', 1, [x, 1]) YIELD node RETURN node.v[0] - x, count(*)"))
                .containsExactly(List.of(0L, 5L));
    }

    @Test
    void seesTheWritesOfEarlierClausesAndNotOfLaterOnes() {
        run(TEXTS);
        String search = "CALL db.index.fulltext.queryNodes('t', 'word') YIELD node ";
        assertThat(number("UNWIND range(1, 40) AS i CREATE (:Doc {t: 'word'}) WITH i " + search + "RETURN count(*)"))
                .isEqualTo(1600);
        assertThat(number("UNWIND range(1, 40) AS i " + search + "CREATE (:Doc {t: 'word'}) RETURN count(*)"))
                .isEqualTo(1600);
        run(
                "UNWIND range(1, 5) AS i CALL (i) { CALL db.index.fulltext.queryNodes('t', 'batch') YIELD node WITH count(*) AS seen CREATE (:Doc {t: 'batch', seen: seen}) } IN TRANSACTIONS OF 2 ROWS");
        assertThat(row("MATCH (d:Doc {t: 'batch'}) WITH d.seen AS seen ORDER BY seen RETURN collect(seen)"))
                .containsExactly(List.of(0L, 1L, 2L, 3L, 4L));
    }

    @Test
    void forgetsARelationshipWhoseIdGoesToAnotherType() {
        run("CREATE FULLTEXT INDEX t FOR ()-[r:A]-() ON EACH [r.t]");
        String create = "CREATE ()-[r:%s {t: 'word'}]->() RETURN id(r)";
        String search = "CALL db.index.fulltext.queryRelationships('t', 'word')";
        long id = number(create.formatted("A"));
        run("CALL db.awaitIndexes()");
        assertThat(rows(search)).hasSize(1);
        run("MATCH ()-[r]->() DELETE r");
        run("STORAGE MODE IN_MEMORY_ANALYTICAL"); // It waits until the relationship has been reclaimed.
        run("FREE MEMORY");
        assertThat(number(create.formatted("B"))).isEqualTo(id);
        assertThat(rows(search)).isEmpty();
    }

    @Test
    void followsTheAnalyticalModeAndItsRollbacks() {
        run(TEXTS);
        run("STORAGE MODE IN_MEMORY_ANALYTICAL");
        run(DOCUMENTS);
        run("MATCH (d:Doc) WHERE d.i > 10 SET d.t = 'other'");
        assertThat(matches("word")).isEqualTo(10);
        failure(() -> run("MATCH (d:Doc) SET d.t = 'word' WITH count(*) AS n RETURN n / 0"));
        assertThat(matches("word"))
                .isEqualTo(10)
                .isEqualTo(number("MATCH (d:Doc) WHERE d.t STARTS WITH 'word' RETURN count(*)"));
    }

    @Test
    void racingClientsCreateOneIndexAndAlwaysSeeTheirSnapshots() {
        race(
                4,
                25,
                new SplittableRandom(1),
                random -> {
                    run(TEXTS);
                    database.query(
                                    "MERGE (d:Doc {i: $i}) SET d.t = $t",
                                    Map.of("i", random.nextInt(8), "t", random.nextBoolean() ? "on" : "off"))
                            .consume();
                    assertThat(
                                    row(
                                            "RETURN COUNT { CALL db.index.fulltext.queryNodes('t', 'on') YIELD node RETURN node } = COUNT { (:Doc {t: 'on'}) }"))
                            .containsExactly(true);
                });
        assertThat(rows("SHOW FULLTEXT INDEXES")).hasSize(1);
    }

    @Test
    void savedSegmentsCatchUpOrAreBuiltAgain(@TempDir Path folder) throws IOException {
        Path graph = folder.resolve("graph");
        Path saved = graph.resolve("index-000003.weft");
        reopen(graph);
        run(VECTORS);
        run(DOCUMENTS);
        run("CALL db.awaitIndexes()");
        reopen(graph);
        byte[] contents = Files.readAllBytes(saved);
        Object identity = Files.getAttribute(saved, "fileKey");
        run("MATCH (a:Doc {i: 1}), (b:Doc {i: 2}), (c:Doc {i: 9}) DELETE a REMOVE b:Doc SET c.v = [0, -1]");
        List<Long> nearest = List.of(9L, 3L, 4L);
        reopen(graph);
        assertThat(row(NEAREST)).containsExactly(nearest);
        database.close();
        assertThat(Files.getAttribute(saved, "fileKey"))
                .as("too little was built to save it again")
                .isEqualTo(identity);

        contents[contents.length / 2] ^= 1;
        Files.write(saved, contents);
        assertThat(Weft.check(graph, Settings.defaults())).contains("is sound");
        Weft.backUp(graph, folder.resolve("copy"));
        for (Path each : List.of(folder.resolve("copy"), graph)) {
            reopen(each);
            assertThat(row(NEAREST)).containsExactly(nearest);
        }
        contents[contents.length / 2] ^= 1;
        for (int length : new int[] {0, contents.length / 2, contents.length - 1}) {
            database.close();
            Files.write(saved, Arrays.copyOf(contents, length));
            reopen(graph);
            assertThat(row(NEAREST)).containsExactly(nearest);
        }
        run("DROP INDEX v");
        database.close();
        assertThat(saved).doesNotExist();
    }

    @Test
    void failsCleanlyAtTheMemoryLimitAndGivesEverythingBack() {
        database.close();
        database = Weft.inMemory(Settings.defaults().withThreads(2).withMemoryLimit(10 << 20));
        // A small integer is stored in one byte, and indexed in five.
        run(
                "UNWIND range(1, 3000) AS i CALL (i) { CREATE (:Doc {i: i, t: 'word', v: [j IN range(1, 600) | (i + j) % 50]}) } IN TRANSACTIONS OF 50 ROWS");
        long before = indexMemory();
        run(VECTORS);
        String search = "CALL db.index.vector.queryNodes('v', 5000, range(1, 600)) YIELD node RETURN count(*)";
        assertThat(failure(() -> rows(search)).code()).isEqualTo(ErrorCode.MEMORY_LIMIT);
        assertThat((String) row("SHOW VECTOR INDEXES YIELD failureMessage").getFirst()).contains("memory");

        run("MATCH (d:Doc) WHERE d.i > 100 CALL (d) { SET d.v = null } IN TRANSACTIONS OF 50 ROWS");
        assertThat(number(search)).isEqualTo(100);
        assertThat(row("SHOW VECTOR INDEXES YIELD state, failureMessage")).containsExactly("ONLINE", "");
        assertThat(indexMemory()).isGreaterThan(before + 100 * 600 * Float.BYTES);
        try (Transaction undone = database.begin()) {
            undone.query("MATCH (d:Doc {i: 1}) SET d.v = range(1, 600)").consume();
            assertThat(number(undone.query(search))).isEqualTo(100);
        }
        run("DROP INDEX v");
        run("STORAGE MODE IN_MEMORY_ANALYTICAL"); // It waits for whatever is still being freed.
        assertThat(indexMemory()).isEqualTo(before);
    }

    @Test
    void everyAnalyzerIndexesAnyText() {
        database.query("CREATE (:Doc {t: ['Éclair', $long]})", Map.of("long", "€".repeat(20_000))).consume();
        for (Map.Entry<String, String> finds :
                Map.of("keyword", "Éclair", "standard-folding", "ecla*", "french", "éclairs").entrySet()) {
            run(TEXTS + " OPTIONS {indexConfig: {`fulltext.analyzer`: '" + finds.getKey() + "'}}");
            assertThat(matches(finds.getValue())).as(finds.getKey()).isEqualTo(1);
            run("DROP INDEX t");
        }
        assertThat(
                        row(
                                "CALL db.index.fulltext.listAvailableAnalyzers() YIELD stopwords AS s RETURN count(*), sum(size([w IN s WHERE w = 'und']))"))
                .containsExactly(45L, 1L);
    }

    @Test
    void refusesWhatItCannotDo() {
        run(VECTORS + " OPTIONS {indexConfig: {`vector.dimensions`: 2}}");
        run(TEXTS);
        run("CREATE (:Doc {t: 'word'})");
        String config = "CREATE VECTOR INDEX FOR (n:X) ON n.v OPTIONS {indexConfig: {`vector.%s`: %s}}";
        String text = "CALL db.index.fulltext.queryNodes('t', '%s')";
        refuses(config.formatted("dimensions", 4097), "from 1 to 4096");
        refuses(config.formatted("similarity_function", "'dot'"), "'cosine' or 'euclidean'");
        refuses(config.formatted("size", 1), "no setting `vector.size`");
        refuses("CREATE VECTOR INDEX FOR (n:X|Y) ON n.v", "one label");
        refuses("CREATE FULLTEXT INDEX FOR (n:X) ON (n.t)", "ON EACH");
        refuses("CREATE FULLTEXT INDEX FOR (n:X|X) ON EACH [n.t]", "twice");
        refuses(
                "WITH 1 AS one CALL db.index.vector.createNodeIndex('x', 'X', 'v', 2, 'cosine') RETURN one",
                "by itself");
        refuses("CALL db.index.vector.queryRelationships('v', 1, [1, 1])", "Call db.index.vector.queryNodes");
        refuses("CALL db.index.vector.queryNodes('v', 1, [1, 'a'])", "finite numbers");
        refuses("CALL db.index.fulltext.queryNodes('t', 'a', {limit: -1})", "at least 0");
        refuses("CALL db.index.fulltext.queryNodes('t', 'a', {analyzer: 'elvish'})", "listAvailableAnalyzers");
        refuses(text.formatted("(".repeat(5000) + "a" + ")".repeat(5000)), "parentheses");
        refuses(text.formatted("/[ab]*a[ab]{30}/"), "Invalid full-text query");
        refuses(text.formatted("/(/"), "Invalid full-text query");
        for (String runaway :
                List.of(
                        "/((a{999}){999}){999}/",
                        "/a" + "?".repeat(50_000) + "/",
                        "/a" + "+".repeat(40) + "/",
                        "/(a?){99999}/",
                        "/" + ".*a..........&".repeat(20) + ".*/",
                        "*".repeat(60_000),
                        "a".repeat(60_000) + "*",
                        "[a TO " + "z".repeat(60_000) + "]")) {
            refuses(text.formatted(runaway), "with its repeats spelled out");
        }
        assertThat(matches("/[a-z]{1,64}(@[a-z]+)?/")).isEqualTo(1);
        refuses(text.formatted("a".repeat(256) + "~"), "up to 255");
        refuses(text.formatted('"' + "word ".repeat(1100) + "\"~5"), "Invalid full-text query");
        refuses(text.formatted("(".repeat(4) + "word" + ")^1000000000000".repeat(4)), "Invalid full-text query");
        refuses(
                text.formatted(IntStream.range(0, 1100).mapToObj(i -> "w" + i).collect(Collectors.joining(" "))),
                "Invalid full-text query");
        assertThat(
                        failure(
                                        () ->
                                                database.query(
                                                        "CALL db.index.vector.createNodeIndex('x', 'X', 'v', 2, 'cosine')",
                                                        Map.of(),
                                                        new TransactionOptions(true, false, new Cancellation())))
                                .code())
                .isEqualTo(ErrorCode.ACCESS_MODE);
    }

    private void refuses(String statement, String words) {
        assertThat(failure(() -> rows(statement))).hasMessageContaining(words);
    }

    private long matches(String query) {
        return number(
                database.query(
                        "CALL db.index.fulltext.queryNodes('t', $query) YIELD node RETURN count(*)",
                        Map.of("query", query)));
    }

    private long indexMemory() {
        return number(
                "SHOW STORAGE INFO YIELD `storage info` AS name, value WHERE name = 'memory_indexes' RETURN value");
    }

    private void reopen(Path directory) {
        database.close();
        database = Weft.open(directory, Settings.defaults().withThreads(2));
    }
}
