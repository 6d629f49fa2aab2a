package dev.weft.cypher.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.weft.Weft;
import dev.weft.api.Result;
import dev.weft.api.Settings;
import dev.weft.api.Transaction;

import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// Holds every search to what a scan in the same transaction finds, while several transactions stay open, write, commit
/// and roll back, and the indexes are dropped and the database restarted.
class SearchModelTest extends DatabaseFixture {
    private static final int CLIENTS = 4;
    private static final int TURNS = 350;
    private static final List<String> WORDS = List.of("ant", "bee", "cat", "dog", "eel");

    /// Two indexes on some entities, which `pattern` calls `x`.
    private record Indexed(String name, String pattern, String textPattern, String procedure, String output) {}

    private static final List<Indexed> INDEXED =
            List.of(
                    new Indexed("n", "(x:A)", "(x:A|B)", "queryNodes", "node"),
                    new Indexed("r", "()-[x:A]->()", "()-[x:A|B]->()", "queryRelationships", "relationship"));

    /// Each client changes only what it owns, so that none waits for another.
    private static final List<String> WRITES =
            List.of(
                    "UNWIND $rows AS row CREATE (x:$(row.label) {owner: $owner, v: row.v, t: row.t})",
                    "UNWIND $rows AS row CREATE (:End {end: $owner})-[:$(row.label) {owner: $owner, v: row.v, t: row.t}]->(:End {end: $owner})",
                    "MATCH (x {owner: $owner}) WHERE id(x) % 3 = $pick SET x.v = $rows[id(x) % size($rows)].v",
                    "MATCH (x {owner: $owner}) WHERE id(x) % 3 = $pick SET x = {owner: $owner, v: x.v, u: $rows[0].t}",
                    "MATCH (x {owner: $owner}) WHERE id(x) % 3 = $pick SET x:$($rows[0].label)",
                    "MATCH (x {owner: $owner}) WHERE id(x) % 3 = $pick REMOVE x:$($rows[0].label)",
                    "MATCH (x {owner: $owner}) WHERE id(x) % 3 <> $pick DELETE x",
                    "MATCH ()-[x {owner: $owner}]->() WHERE id(x) % 3 = $pick SET x.v = $rows[id(x) % size($rows)].v, x.t = $rows[0].t",
                    "MATCH (x:End {end: $owner}) WHERE id(x) % 3 <> $pick DETACH DELETE x");

    private final Map<Integer, Transaction> open = new TreeMap<>();
    private SplittableRandom random;

    @Test
    @Tag("soak")
    void findsWhatAScanWould(@TempDir Path folder) {
        soak(
                seeded -> {
                    random = seeded;
                    Path directory = folder.resolve(Long.toString(random.nextLong()));
                    restart(directory);
                    INDEXED.forEach(this::recreate);
                    try {
                        for (int turn = 1; turn <= TURNS; turn++) {
                            if (turn % 100 == 0) {
                                restart(directory);
                            } else {
                                takeTurn(random.nextInt(CLIENTS));
                            }
                        }
                    } finally {
                        closeAll();
                    }
                });
    }

    private void takeTurn(int client) {
        Transaction transaction = open.computeIfAbsent(client, _ -> database.begin());
        int dice = random.nextInt(100);
        if (dice < 40 && client > 0) {
            List<Map<String, Object>> rows =
                    Stream.generate(this::row).limit(random.nextInt(8) == 0 ? 300 : 5).toList();
            String write = WRITES.get(random.nextInt(random.nextBoolean() ? 2 : WRITES.size()));
            transaction.query(write, Map.of("rows", rows, "owner", client, "pick", random.nextInt(3))).consume();
        } else if (dice < 75 || (client == 0 && dice < 95)) {
            Indexed indexed = INDEXED.get(random.nextInt(INDEXED.size()));
            checkVectors(transaction, indexed);
            checkText(transaction, indexed);
        } else if (dice < 98) {
            try (Transaction ending = open.remove(client)) {
                if (dice % 4 != 0) {
                    ending.commit();
                }
            }
        } else {
            // The reader stays open, with a snapshot from before the index.
            IntStream.range(1, CLIENTS).mapToObj(open::remove).filter(Objects::nonNull).forEach(Transaction::commit);
            recreate(INDEXED.get(random.nextInt(INDEXED.size())));
        }
    }

    private void checkVectors(Transaction transaction, Indexed indexed) {
        Map<String, Object> parameters = Map.of("q", vector(), "k", 1 + random.nextInt(random.nextBoolean() ? 5 : 500));
        Map<Object, Double> expected =
                scores(
                        transaction.query(
                                "MATCH %s WHERE x.v IS :: LIST<FLOAT> NOT NULL RETURN [elementId(x), x.v], vector.similarity.euclidean(x.v, $q) AS score ORDER BY score DESC LIMIT $k"
                                        .formatted(indexed.pattern()),
                                parameters));
        Map<Object, Double> found =
                scores(
                        transaction.query(
                                "CALL db.index.vector.%s('%sv', $k, $q) YIELD %s AS x, score RETURN [elementId(x), x.v], score"
                                        .formatted(indexed.procedure(), indexed.name(), indexed.output()),
                                parameters));
        assertThat(found).hasSameSizeAs(expected);
        Iterator<Double> ranked = expected.values().iterator();
        found.forEach(
                (entity, score) -> {
                    assertThat(score).isCloseTo(ranked.next(), within(1e-6));
                    // Which of the equals make the last places is open.
                    assertThat(score)
                            .isCloseTo(expected.getOrDefault(entity, Collections.min(expected.values())), within(1e-6));
                });
    }

    private void checkText(Transaction transaction, Indexed indexed) {
        Map<String, Object> parameters = Map.of("word", word(), "limit", 1 + random.nextInt(20));
        String columns = "RETURN elementId(x), x.t, x.u, x:A";
        String search =
                "CALL db.index.fulltext.%s('%st', $word, %%s) YIELD %s AS x %s"
                        .formatted(indexed.procedure(), indexed.name(), indexed.output(), columns);
        var expected =
                transaction
                        .query(
                                "MATCH %s WHERE $word IN split(x.t, ' ') OR $word IN split(x.u, ' ') %s"
                                        .formatted(indexed.textPattern(), columns),
                                parameters)
                        .rows();
        var found = transaction.query(search.formatted("{}"), parameters).rows();
        assertThat(new HashSet<>(found)).hasSameSizeAs(found).isEqualTo(new HashSet<>(expected));
        assertThat(transaction.query(search.formatted("{skip: 2, limit: $limit}"), parameters).rows())
                .isEqualTo(found.stream().skip(2).limit((Integer) parameters.get("limit")).toList());
    }

    private static Map<Object, Double> scores(Result result) {
        Map<Object, Double> scores = new LinkedHashMap<>();
        result.rows().forEach(row -> assertThat(scores.put(row.get(0), (Double) row.get(1))).isNull());
        return scores;
    }

    private void recreate(Indexed indexed) {
        run("DROP INDEX %sv IF EXISTS".formatted(indexed.name()));
        run("DROP INDEX %st IF EXISTS".formatted(indexed.name()));
        run(
                "CREATE VECTOR INDEX %sv FOR %s ON x.v OPTIONS {indexConfig: {`vector.similarity_function`: 'euclidean'}}"
                        .formatted(indexed.name(), indexed.pattern()));
        run("CREATE FULLTEXT INDEX %st FOR %s ON EACH [x.t, x.u]".formatted(indexed.name(), indexed.textPattern()));
    }

    private void restart(Path directory) {
        closeAll();
        database.close();
        database = Weft.open(directory, Settings.defaults().withThreads(2));
    }

    private void closeAll() {
        open.values().forEach(Transaction::close);
        open.clear();
    }

    private Map<String, Object> row() {
        Map<String, Object> row =
                new HashMap<>(
                        Map.of(
                                "label",
                                List.of("A", "A", "B", "C").get(random.nextInt(4)),
                                "v",
                                random.nextInt(10) == 0 ? "no vector" : vector(),
                                "t",
                                word() + " " + word()));
        row.remove(List.of("v", "t", "", "", "", "").get(random.nextInt(6)));
        return row;
    }

    private List<Double> vector() {
        return random.doubles(3).boxed().toList();
    }

    private String word() {
        return WORDS.get(random.nextInt(WORDS.size()));
    }
}
