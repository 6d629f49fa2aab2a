package dev.weft.cypher.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.api.Counter;
import dev.weft.api.Result;
import dev.weft.engine.error.ErrorCode;

import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

class ApocMergeTest extends DatabaseFixture {
    @Test
    void mergesNodesAndRelationships() {
        String statement =
                """
                UNWIND [1, 2, 1] AS id
                CALL apoc.merge.node(['A', 'B'], {id: id}, {made: true}, {seen: true}) YIELD node
                CALL apoc.merge.relationship.eager(node, 'SELF', {}, {made: true}, node, {seen: true}) YIELD rel
                RETURN properties(node), properties(rel)""";
        Result result = database.query(statement);
        assertThat(result.rows())
                .hasSize(3)
                .last()
                .isEqualTo(List.of(Map.of("id", 1L, "made", true, "seen", true), Map.of("made", true, "seen", true)));
        assertThat(result.consume().counters())
                .containsEntry(Counter.NODES_CREATED, 2L)
                .containsEntry(Counter.RELATIONSHIPS_CREATED, 2L);
        assertThat(run(statement).counters()).containsOnlyKeys(Counter.PROPERTIES_SET);
    }

    @Test
    void keepsNamesAsText() {
        String name = "x`) DETACH DELETE (n:`y\\u0060 $z";
        Result result =
                database.query(
                        """
                        UNWIND range(1, 20) AS i
                        CALL apoc.merge.node([$name], $map, $map) YIELD node
                        CALL apoc.merge.relationship(node, $name, $map, $map, node) YIELD rel
                        RETURN DISTINCT labels(node) + keys(node) + type(rel) + keys(rel)""",
                        Map.of("name", name, "map", Map.of(name, 1)));
        assertThat(result.rows()).containsExactly(List.of(List.of(name, name, name, name)));
    }

    @Test
    void seesWhatItDidForTheRowsBefore() {
        run("CREATE (:Counter {id: 1, n: 0})");
        run(
                "MATCH (c:Counter) UNWIND range(1, 40) AS i CALL apoc.merge.node(['Counter'], {id: 1}, {}, {n: c.n + 1}) YIELD node FINISH");
        assertThat(number("MATCH (c:Counter) RETURN c.n")).isEqualTo(40);
        assertThat(
                        number(
                                "UNWIND range(1, 5) AS i CALL apoc.merge.node(['N'], {id: COUNT { (:N) }}) YIELD node RETURN count(DISTINCT node)"))
                .isEqualTo(5);
    }

    @Test
    void isHiddenFromTheClausesBeforeIt() {
        run("UNWIND range(1, 3000) AS i CREATE (:A)");
        assertThat(number("MATCH (a:A) CALL apoc.merge.node(['A'], {id: id(a)}) YIELD node RETURN count(*)"))
                .isEqualTo(3000);
    }

    @Test
    void doesWhatAMergeForEachRowWould() {
        soak(
                random -> {
                    List<List<List<String>>> choices =
                            List.of(
                                    List.of(List.of("A")),
                                    List.of(List.of("A"), List.of("B")),
                                    List.of(List.of("A"), List.of("A", "B"), List.<String>of()));
                    for (int round = 0; round < 12; round++) {
                        List<List<String>> labels = choices.get(round % choices.size());
                        List<Map<String, Object>> rows = new ArrayList<>();
                        for (long i = 0; i < 60; i++) {
                            long id = random.nextLong(8);
                            Map<String, Object> set =
                                    round % 4 < 2
                                            ? Map.of("id", id, "at", i)
                                            : Map.of(random.nextInt(4) == 0 ? "id" : "at", i % 9);
                            rows.add(
                                    Map.of(
                                            "labels",
                                            labels.get(random.nextInt(labels.size())),
                                            "id",
                                            id,
                                            "create",
                                            set,
                                            "match",
                                            round % 2 == 0 ? Map.of() : set));
                        }
                        assertThat(
                                        after(
                                                "CALL apoc.merge.node(row.labels, {id: row.id}, row.create, row.match) YIELD node FINISH",
                                                rows))
                                .containsExactlyInAnyOrderElementsOf(
                                        after(
                                                "CALL (row) { MERGE (n:$(row.labels) {id: row.id}) ON CREATE SET n += row.create ON MATCH SET n += row.match }",
                                                rows));
                    }
                });
    }

    @Test
    void makesOneOfEachUnderConcurrency() {
        race(
                4,
                15,
                new SplittableRandom(1),
                random ->
                        database.query(
                                        """
                                        UNWIND $ids AS id
                                        CALL apoc.merge.node(['N'], {id: id}) YIELD node
                                        CALL apoc.merge.relationship(node, 'R', {}, {}, node) YIELD rel
                                        RETURN count(*)""",
                                        Map.of("ids", random.longs(5, 0, 100).boxed().toList()))
                                .consume());
        long distinct = number("MATCH (n:N) RETURN count(DISTINCT n.id)");
        assertThat(row("RETURN COUNT { (:N) }, COUNT { ()-[:R]->() }")).containsExactly(distinct, distinct);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            textBlock =
                    """
            CALL apoc.merge.node(['A'], {})                            | PROCEDURE_FAILED
            CALL apoc.merge.node(['A', null], {k: 1})                  | PROCEDURE_FAILED
            CALL apoc.merge.node([''], {k: 1})                         | PROCEDURE_FAILED
            CALL apoc.merge.node(['A'], {k: null})                     | SEMANTIC
            CALL apoc.merge.node(['A'], {k: {a: 1}})                   | TYPE
            CALL apoc.merge.relationship(null, 'R', {}, {}, null)      | PROCEDURE_FAILED
            """)
    void refuses(String statement, ErrorCode code) {
        assertThat(failure(() -> rows(statement)).code()).isEqualTo(code);
    }

    private List<List<@Nullable Object>> after(String clause, List<Map<String, Object>> rows) {
        run("MATCH (n) DELETE n");
        run("CREATE (:A:B {id: 0})");
        database.query("UNWIND $rows AS row " + clause, Map.of("rows", rows)).consume();
        return contents();
    }
}
