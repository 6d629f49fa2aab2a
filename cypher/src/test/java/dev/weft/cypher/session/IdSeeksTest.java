package dev.weft.cypher.session;

import static org.assertj.core.api.Assertions.assertThat;

import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

class IdSeeksTest extends DatabaseFixture {
    /// A hub makes the searches costly enough for the table to be used.
    @BeforeEach
    void fill() {
        run(
                "CREATE (hub:Hub) WITH hub UNWIND range(1, 1200) AS i CREATE (hub)-[:R {i: i}]->(n {i: i})-[:S {i: -i}]->(n)");
    }

    @ParameterizedTest
    @CsvSource({"id, RelationshipByIdSeek", "elementId, RelationshipByElementIdSeek"})
    void findsWhatAScanWould(String function, String operator) {
        List<Object> ids =
                new ArrayList<>(
                        database.query("MATCH ()-[r]->() WHERE r.i % 100 = 0 RETURN " + function + "(r)")
                                .list(Object.class));
        ids.addAll(List.of(-1, 1L << 32, 0.5, 3.0, "r0n1", "r00n0", "r9999999999n0", "r1n999999", "n0"));
        for (String pattern : List.of("(a)-[r]->(b)", "(a)-[r:S]-(b)", "(a)-[r:R|T]-(b:Hub)")) {
            String sought = "MATCH " + pattern + " WHERE %s IN $ids RETURN a.i, r.i, b.i";
            List<List<@Nullable Object>> scanned =
                    database.query(sought.formatted("[" + function + "(r)][0]"), Map.of("ids", ids)).rows();
            assertThat(scanned).isNotEmpty();
            assertThat(database.query(sought.formatted(function + "(r)"), Map.of("ids", ids)).rows())
                    .containsExactlyInAnyOrderElementsOf(scanned);
        }
        for (String test : List.of("= $id", "IN $ids")) {
            assertThat(run("EXPLAIN MATCH ()-[r]->() WHERE " + function + "(r) " + test + " RETURN r").plan())
                    .asString()
                    .contains(operator);
        }
        for (String start :
                List.of(
                        "MATCH (x:Hub) WITH collect(x) AS all OPTIONAL MATCH ()-[r]-()",
                        "UNWIND $rows AS row MATCH (:Hub)-[r:R]->(e)")) {
            String test = start.contains("row") ? "= row.id" : "IN $ids";
            assertThat(run("EXPLAIN " + start + " WHERE " + function + "(r) " + test + " SET r.k = 1").plan())
                    .asString()
                    .contains(operator);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"id", "elementId"})
    void seesWhatItsStatementHasWritten(String function) {
        String statement =
                """
                MATCH (hub:Hub)-[old]->() WITH hub, %1$s(old) AS gone LIMIT 20
                CALL (hub, gone) {
                    MATCH ()-[r]->() WHERE %1$s(r) = gone DELETE r CREATE (hub)-[made:T]->(hub)
                    WITH [gone, %1$s(made)] AS ids UNWIND ids AS sought
                    MATCH ()-[found]->() WHERE %1$s(found) = sought RETURN type(found) AS type }
                RETURN type, count(*)"""
                        .formatted(function);
        assertThat(row(statement)).containsExactly("T", 20L);
    }
}
