package dev.weft.cypher.session;

import static org.assertj.core.api.Assertions.assertThat;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.weft.api.Database;
import dev.weft.api.Settings;
import dev.weft.api.Transaction;
import dev.weft.cypher.plan.Op;
import dev.weft.cypher.plan.Plan;

import org.junit.jupiter.api.Test;

import java.util.List;
import java.util.stream.IntStream;

/// Holds hash joins and counts by label against the plans that follow the text.
class JoinsAndCountsTest extends DatabaseFixture {
    private static final List<String> JOINS =
            List.of(
                    "MATCH (a:A), (b:B) WHERE a.x = b.x RETURN a.id, b.id",
                    "MATCH (a:A) MATCH (b:B) WHERE a.x IN b.x RETURN a.id, b.id",
                    "MATCH (a:A), (b:B) WHERE a.x IN [b.x, 1, 1.0, null, b.id] RETURN a.id, b.id",
                    "UNWIND [1, 2, null] AS k OPTIONAL MATCH (b:B)-->(a) WHERE k IN [b.id, b.x] RETURN k, a.id",
                    "UNWIND range(0, 9) AS k MATCH p = (a)-[r]->(b) WHERE [a.id + b.id] = [k] RETURN [n IN nodes(p) | n.id]",
                    "MATCH (a:A), (b:B) WHERE [a.x] = [b.x] AND a.id < b.id RETURN a.id, b.id",
                    "MATCH (a:A), (b:B) WHERE a.id % 7 = b.id % 5 AND coalesce(b.x, 1) = coalesce(a.x, 2) RETURN count(*)",
                    "MATCH (a:A), (b:B) WHERE b.id > 0 AND b.id < 9 AND 60 / b.id = a.id + 1 RETURN a.id, b.id",
                    "MATCH (a:A) MATCH (b:B) WHERE a.id + 1 = b.id + 1 AND EXISTS { (b)-->({x: 2}) } RETURN a.id",
                    "MATCH (a:A) MATCH (b:B) WHERE a.id % 3 = COUNT { (b)-->({x: 2}) } RETURN a.id, count(*)",
                    "MATCH (a:A) OPTIONAL MATCH (b:B) WHERE -b.id = -2 * a.id RETURN a.id, count(b), count(*)",
                    "MATCH (a:A) RETURN a.id, COUNT { (b:B)-->(c) WHERE [c.x] = [a.x] AND b.id > a.id }",
                    "MATCH (a)-[r]->(b), (c)-[s]->(d) WHERE a.id % 9 = c.id % 9 AND [b.x] = [d.x] RETURN a.id, count(*)",
                    "MATCH (a:A), (b:B), (c:A) WHERE a.id + 1 = b.id + 0 AND [b.x] = [c.x] RETURN DISTINCT a.id, c.id");

    @Test
    void aHubsDegreeFollowsTheWritesOfEachRow() {
        run("CREATE (:Hub)");
        String rounds =
                """
                UNWIND range(0, 2999) AS k
                CALL (k) {
                  MATCH (h:Hub)
                  WITH h, COUNT { (h)-->() } AS degree
                  CREATE (h)-[:R]->(:Leaf {k: k})
                  WITH h, degree
                  CALL (h, k) { WITH h, k WHERE k % 500 = 499 MATCH (h)-[r]->(:Leaf {k: k - 7}) DELETE r }
                  RETURN degree
                }
                RETURN collect(DISTINCT degree - (k - k / 500))""";
        assertThat(row(rounds)).containsExactly(List.of(0L));
    }

    @Test
    void anIndexOfRelationshipsServesAHubThatIsBound() {
        run("CREATE (a:Hub {id: 0}), (b:Hub {id: 1}) FOREACH (k IN range(1, 900) | CREATE (a)-[:R {k: k}]->(b))");
        run("CREATE INDEX FOR ()-[r:R]-() ON (r.k)");
        String query =
                "UNWIND range(1, 60) AS k MATCH (h:Hub {id: k %% 3}) WITH h, k ORDER BY k MATCH %s RETURN count(r)";
        for (String hop : List.of("(h)-[r:R {k: k}]->()", "(h)<-[r:R {k: k}]-()", "(h)-[r:R {k: k}]-(:Hub {id: 0})")) {
            assertThat(number(query.formatted(hop))).as(hop).isEqualTo(20);
            assertThat(run("EXPLAIN " + query.formatted(hop)).plan().toString()).contains("RelationshipIndexSeek");
        }
    }

    @Test
    void aSubqueryForManyRowsSeeksTheFarEndOfAHub() {
        run("CREATE (h:Hub) FOREACH (k IN range(1, 900) | CREATE (h)-[:R]->(:Leaf {k: 2 * k}))");
        String query = "MATCH (h:Hub) UNWIND range(1, 60) AS k RETURN sum(COUNT { (h)-[:R]->(:Leaf {k: k}) })";
        assertThat(number(query)).isEqualTo(30);
        Plan plan = requireNonNull(((Instance) database).compiler(false).prepare(query).plan().plan());
        assertThat(plan.subqueries().values())
                .singleElement()
                .satisfies(
                        subquery -> assertThat(subquery.chain().ops()).hasAtLeastOneElementOfType(Op.SeekNodes.class));
    }

    @Test
    void aRelationshipThatIsReplacedRowAfterRowIsFoundAmongTheDeleted() {
        run("UNWIND range(0, 2) AS id CREATE (:Head {id: id})-[:LAST]->(:Event {k: id - 3})");
        run(
                """
                UNWIND range(0, 899) AS k
                CALL (k) {
                  MATCH (h:Head {id: k % 3})-[last:LAST]->(before)
                  DELETE last
                  CREATE (h)-[:LAST]->(:Event {k: k})<-[:NEXT]-(before)
                }""");
        assertThat(row("MATCH (a)-[:NEXT]->(b) RETURN count(*), collect(DISTINCT b.k - a.k)"))
                .containsExactly(900L, List.of(3L));
        assertThat(number("MATCH (:Head)-[:LAST]->(e) RETURN sum(e.k)")).isEqualTo(897 + 898 + 899);
    }

    @Test
    void aListThatIsReadAcrossBatchesFollowsTheWrites() {
        run("CREATE (:L {id: 1, list: range(0, 2999)}), (:L {id: 2, list: range(1, 3000)})");
        String elements = "MATCH (l:L) UNWIND range(0, 2999) AS k ";
        assertThat(number(elements + "RETURN sum(l.list[k] - k)")).isEqualTo(3000);
        String rewriting =
                "UNWIND [1, 2] AS round CALL (round) { MATCH (l:L {id: 1}) SET l.list = [round] WITH l "
                        + "UNWIND range(1, 3000) AS k RETURN sum(l.list[0]) AS total } RETURN total";
        assertThat(rows(rewriting)).containsExactly(List.of(3000L), List.of(6000L));
    }

    @Test
    void aHashJoinGivesWhatNestedScansDo() {
        try (Database plain = new Instance(Settings.defaults(), false, List.of())) {
            for (Database each : List.of(database, plain)) {
                each.query(
                                """
                                WITH [1, 1.0, 2, 'a', 0.0 / 0.0, null, [1], [1.0], [0.0 / 0.0], true, date('1970-01-02')] AS values
                                UNWIND range(0, 120) AS i
                                CREATE (:A {id: i, x: values[i % 11]})<-[:R]-(:B {id: i, x: values[i / 3 % 11]})
                                """)
                        .consume();
            }
            for (String join : JOINS) {
                assertThat(rows(join))
                        .as(join)
                        .isNotEmpty()
                        .containsExactlyInAnyOrderElementsOf(plain.query(join).rows());
                assertThat(join.contains("COUNT") || run("EXPLAIN " + join).plan().toString().contains("ValueHashJoin"))
                        .as(join)
                        .isTrue();
            }
        }
    }

    @Test
    void aJoinThatNoRowReachesIsNotBuilt() {
        run("UNWIND range(0, 30) AS i CREATE (:A {id: i}), (:B {id: i})");
        assertThat(rows("MATCH (a:A {id: 99}) MATCH (b:B) WHERE a.id = 60 / b.id RETURN b")).isEmpty();
    }

    /// Trying every order of so many parts would never end.
    @Test
    void aPatternOfManyPartsIsPlanned() {
        run("UNWIND range(1, 30) AS i CREATE (:A {id: i})");
        List<Integer> parts = IntStream.range(0, 16).boxed().toList();
        String nodes = parts.stream().map("(a%d:A)"::formatted).collect(joining(", "));
        for (String tie : List.of("a%1$d.id = i + %1$d", "a%1$d.id - %1$d = i")) {
            String ties = parts.stream().map(tie::formatted).collect(joining(" AND "));
            assertThat(number("UNWIND range(1, 30) AS i MATCH %s WHERE %s RETURN count(*)".formatted(nodes, ties)))
                    .isEqualTo(15);
        }
    }

    @Test
    void aCountByLabelFollowsTheSnapshot() {
        String count = "MATCH (n:A) RETURN count(n)";
        run("UNWIND range(1, 30000) AS i CREATE (:A {i: i})");
        assertThat(number(count)).isEqualTo(30_000);
        try (Transaction old = database.begin();
                Transaction writer = database.begin()) {
            assertThat(number(old.query(count))).isEqualTo(30_000);
            writer.query("MATCH (n:A) WHERE n.i <= 100 REMOVE n:A").consume();
            writer.query("MATCH (n:A) WHERE n.i > 29990 DELETE n").consume();
            writer.query("CREATE (:A)").consume();
            assertThat(number(writer.query(count))).isEqualTo(29_891);
            assertThat(number(count)).isEqualTo(30_000);
            writer.commit();
            assertThat(number(old.query(count))).isEqualTo(30_000);
            assertThat(number(count)).isEqualTo(29_891);
        }
        run("FREE MEMORY");
        assertThat(number(count)).isEqualTo(29_891);
        assertThat(rows("MATCH (n:A) RETURN n.i")).hasSize(29_891);
        assertThat(row("UNWIND [1] AS i CALL () { MATCH (n) RETURN count(*) AS c } RETURN i, c"))
                .containsExactly(1L, 29_991L);
    }
}
