package dev.weft.cypher.session;

import static org.assertj.core.api.Assertions.assertThat;

import static java.util.Objects.requireNonNull;

import dev.weft.Weft;
import dev.weft.api.Database;
import dev.weft.api.PlanDescription;
import dev.weft.api.Settings;

import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import java.util.List;

/// Statements that look something up for each row with no index, which must not pass over the graph each time.
class UnindexedLookupsTest extends DatabaseFixture {
    private static final int SMALL = 60;
    private static final int LARGE = 8000;
    private static final int MOST_ROWS_FOR_EACH = 40;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "MATCH (a:A {few: k % 3})-[:R]->(b:B {id: k}) SET b.seen = true",
                "MATCH (a:A {id: k})-[:R]->(b:B {few: k % 3}) SET b.seen = true",
                "MERGE (:C {few: k % 3})-[:S]->(:D {id: k / 2})",
                "MERGE (:C {id: k / 2})-[:S]->(:D {few: k % 3})",
                "MERGE (a:A {few: k % 3})-[:R]->(b:B {id: 2 * k}) ON MATCH SET b.seen = true",
                "CALL (k) { MATCH ()-[r:R {id: k}]->() SET r.seen = k }",
                "CALL (k) { MATCH ()-[r:R {id: k / 2}]->() DELETE r CREATE (:Gone {k: k}) }",
                "CALL (k) { MATCH (a)-[:R {id: k / 2}]-(b:B) DETACH DELETE a SET b.k = k }",
                "CALL (k) { MATCH ()-[r:R {id: k}]->() DELETE r } IN TRANSACTIONS OF 2000 ROWS",
                "CREATE (x:X {k: k}) WITH x, k MATCH (a)-[:R {id: k}]->() CREATE (x)-[:S]->(a)",
                "CREATE (x:X {k: k}) SET x.found = EXISTS { ()-[:R {id: 2 * k}]->() }",
                "MATCH p = ()-[:R {id: k}]->() FOREACH (n IN nodes(p) | SET n.seen = k)",
                "MATCH (a:A) WHERE k IN [a.id, -a.id] SET a.seen = k",
                "MATCH (a:A {id: k})-[:R]->(b:B) WHERE a.few IN [b.few, -1] SET b.seen = k",
                "MATCH (a:A {id: k})-[:R]->(b:B) WHERE b.few + 1 = k % 3 + 1 SET b.seen = k",
                "CALL (k) { MATCH (a:A) WHERE a.id + 1 = k SET a.seen = k }"
            })
    void takeLinearWork(String step) {
        assertGivesWhatScansDo(step);
        run("MATCH (n) DETACH DELETE n");
        run("FREE MEMORY");
        fill(database, LARGE);
        PlanDescription plan = requireNonNull(run("PROFILE " + forEach(LARGE, step)).plan());
        assertThat(rowsIn(plan)).isBetween((long) LARGE, (long) MOST_ROWS_FOR_EACH * LARGE);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "CALL (k) { MATCH ()-[r:R {id: k}]->() SET r.id = k + 1 }",
                "CALL (k) { MATCH ()-[r:R {id: k}]->() SET r += {id: k + 1} }",
                "CALL (k) { MATCH (a)-[:R {id: k}]->(b) WITH a, b LIMIT 2 CREATE (b)-[:R {id: k + 1}]->(a) }",
                "CALL (k) { MATCH (:A)-[r:R {id: k / 2}]->() SET r.k = k WITH startNode(r) AS a REMOVE a:A }",
                "CALL (k) { MATCH (a:A) WHERE a.id + 1 = k CREATE (:A {id: k}) }",
                "CALL (k) { MATCH (a:A) WHERE a.id + 1 = k / 2 DETACH DELETE a }"
            })
    void seeWhatEarlierRowsWrote(String step) {
        assertGivesWhatScansDo(step);
    }

    @ParameterizedTest
    @ValueSource(strings = {"x IN n.list", "toString(x) IN split(n.text, ',')"})
    void scanListsWhoseTableWouldNotFit(String condition) {
        try (Database small = Weft.inMemory(Settings.defaults().withThreads(2).withMemoryLimit(32 << 20))) {
            small.query(
                            """
                            UNWIND range(0, 999) AS i WITH i, range(600 * i, 600 * i + 599) AS list
                            CREATE (:A {id: i, list: list, text: apoc.text.join([j IN list | toString(j)], ',')})""")
                    .consume();
            String lookup = "UNWIND [5, 60000] AS x MATCH (n:A) WHERE " + condition + " RETURN sum(n.id + 1)";
            assertThat(number(small.query(lookup))).isEqualTo(102);
        }
    }

    private void assertGivesWhatScansDo(String step) {
        try (Database plain = new Instance(Settings.defaults(), false, List.of())) {
            for (Database each : List.of(database, plain)) {
                fill(each, SMALL);
                each.query(forEach(SMALL, step)).consume();
            }
            List<List<@Nullable Object>> expected = contents(plain);
            assertThat(contents()).containsExactlyInAnyOrderElementsOf(expected);
        }
    }

    private static void fill(Database graph, int size) {
        String pair = "CREATE (:A {id: k, few: k % 3})-[:R {id: k}]->(:B {id: k, few: k % 3})";
        graph.query(forEach(size, pair)).consume();
    }

    private static String forEach(int size, String step) {
        return "UNWIND range(1, " + size + ") AS k " + step;
    }

    private static long rowsIn(PlanDescription op) {
        return (op.measured() == null ? 0 : op.measured().rows())
                + op.inputs().stream().mapToLong(UnindexedLookupsTest::rowsIn).sum();
    }
}
