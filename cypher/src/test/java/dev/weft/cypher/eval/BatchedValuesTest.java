package dev.weft.cypher.eval;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.Weft;
import dev.weft.api.Database;
import dev.weft.api.Settings;

import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/// What is computed for many rows at once, or in shared storage, equals what a plainer expression gives.
class BatchedValuesTest {
    private static Database graph;

    @BeforeAll
    static void load() {
        graph = Weft.inMemory();
        graph.query(
                        """
                        UNWIND range(0, 299) AS id
                        CREATE (n:Item {id: id, odd: CASE id % 2 WHEN 1 THEN true END, text: CASE WHEN id % 70 < 60 THEN 't' + id % 3 END})
                        CREATE (n)-[:To {id: id}]->(:Other)
                        FOREACH (_ IN CASE id % 5 WHEN 0 THEN [1] ELSE [] END | SET n:Fifth, n['key' + id] = [id])
                        """)
                .consume();
    }

    @AfterAll
    static void close() {
        graph.close();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            quoteCharacter = '"',
            textBlock =
                    """
            labels(n); ['Item'] + CASE id % 5 WHEN 0 THEN ['Fifth'] ELSE [] END
            keys(n); [key IN ['id', 'odd', 'text', 'key' + id] WHERE n[key] IS NOT NULL]
            [key IN keys(n) | properties(n)[key]]; [value IN [n.id, n.odd, n.text, n['key' + id]] WHERE value IS NOT NULL]
            size(keys(properties(n))); size(keys(n))
            n {.*, id: -1, more: 1}.id + n {.*, more: 1}.id; id - 1
            n[['id', 'odd', 'text', 'none'][id % 4]]; [n.id, n.odd, n.text][id % 4]
            [type(r), startNode(r).id, keys(r), properties(r)]; ['To', id, ['id'], {id: id}]
            [labels(endNode(r)), keys(endNode(r)), properties(endNode(r))]; [['Other'], [], {}]
            [labels(gone), keys(gone), properties(gone), gone['id']]; [labels(n), keys(n), properties(n), id][..id % 2 * 4] + [null, null, null, null][id % 2 * 4..]
            {a: id, b: 1, a: 2}; {b: 1, a: 2}
            reverse([id, 1] + id + [2, 3])[1..]; [2, id, 1, id]
            """)
    void entitiesListsAndMaps(String expression, String plainer) {
        String rows =
                "MATCH (n:Item)-[r]->() WITH n, r, n.id AS id, CASE WHEN n.odd THEN n END AS gone RETURN %s AS value ORDER BY id";
        assertThat(values(rows.formatted(expression))).hasSize(300).isEqualTo(values(rows.formatted(plainer)));
    }

    static Stream<Arguments> steps() {
        return Stream.of(
                step("t + k + 'é'", (t, k) -> t + k + "é"),
                step("CASE WHEN k % 7 = 0 THEN t ELSE t || toString(k) END", (t, k) -> k % 7 == 0 ? t : t + k),
                step(
                        "CASE WHEN size(t + 'abc') % 2 = 0 THEN t + k ELSE t + '-' END",
                        (t, k) -> t.length() % 2 == 1 ? t + k : t + "-"),
                step("[t + 'x', t + k][1] + ''", (t, k) -> t + k),
                step(
                        "right(t, 200) + k + left(t, 2)",
                        (t, k) -> t.substring(Math.max(0, t.length() - 200)) + k + t.substring(0, 2)),
                step("left(t, size(t) - 1) + k + '.'", (t, k) -> t.substring(0, t.length() - 1) + k + "."),
                step("reduce(u = t, c IN ['a', 'b'] | u + c) + k", (t, k) -> t + "ab" + k));
    }

    @ParameterizedTest
    @MethodSource("steps")
    void textsGrowInPlace(String step, BiFunction<String, Integer, String> model) {
        List<String> expected = new ArrayList<>();
        for (int row = 0; row < 5; row++) {
            String text = "start";
            for (int k = row; k <= 150 * row; k++) {
                text = model.apply(text, k);
            }
            expected.add(text);
        }
        assertThat(
                        values(
                                "UNWIND range(0, 4) AS row RETURN reduce(t = 'start', k IN range(row, 150 * row) | "
                                        + step
                                        + ") AS value"))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[n.odd, n.text]",
                "{a: n.id % 4, b: n.text}",
                "{a: n.id, a: n.odd}",
                "[n.id % 3, n.id % 2 * 1.0]"
            })
    void distinctTellsCompositesApartByTheirParts(String composite) {
        String result =
                " RETURN n.id % 2 AS key, [count(DISTINCT VALUE), collect(DISTINCT VALUE)] AS value ORDER BY key";
        assertThat(values("MATCH (n:Item)" + result.replace("VALUE", composite)))
                .isEqualTo(values("MATCH (n:Item)" + result.replace("VALUE", "coalesce(" + composite + ", 0)")));
    }

    @Test
    void rowsThatShareALongTextKeepItThroughASort() {
        assertThat(
                        values(
                                """
                UNWIND ['a', null, 'b', ''] AS letter
                WITH letter, reduce(t = letter, k IN range(1, 12) | t + t) AS text UNWIND range(1, 50) AS k
                WITH letter, text, k ORDER BY k
                WITH letter, collect(text) AS texts
                RETURN [size(texts), size([t IN texts WHERE size(t) = 4096 AND t ENDS WITH letter])] AS value ORDER BY letter
                """))
                .containsExactly(List.of(50L, 0L), List.of(50L, 50L), List.of(50L, 50L), List.of(0L, 0L));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "WITH reduce(t = 'ab', k IN range(1, 17) | t + t) AS t UNWIND range(1, 1000) AS i WITH [t, i] AS v ORDER BY v RETURN count(v[1])",
                "CREATE (n {l: range(1, 50000)}) WITH n UNWIND range(1, 1000) AS i RETURN count(reverse(n.l)[i])",
                "CREATE (n {l: range(1, 50000)}) WITH n UNWIND range(1, 1000) AS i RETURN count(properties(n))",
                "UNWIND range(1, 10) AS i CALL (i) { UNWIND range(1, 200000) AS x RETURN collect(x + i)[..100] AS top } WITH collect(top) AS tops RETURN size(tops) * size(tops[0])"
            })
    void aLargeValueIsHeldOnceAndNoLongerThanItIsNeeded(String statement) {
        try (Database small = Weft.inMemory(Settings.defaults().withMemoryLimit(48 << 20).withThreads(1))) {
            assertThat(small.query(statement).single(Long.class)).isEqualTo(1000);
        }
    }

    private static Arguments step(String step, BiFunction<String, Integer, String> model) {
        return Arguments.of(step, model);
    }

    private static List<Object> values(String statement) {
        List<Object> values = new ArrayList<>();
        graph.query(statement).forEach(row -> values.add(row.get("value")));
        return values;
    }
}
