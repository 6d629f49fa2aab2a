package dev.weft.cypher.session;

import static org.assertj.core.api.Assertions.assertThat;

import static java.util.Objects.requireNonNull;

import dev.weft.Weft;
import dev.weft.api.PlanDescription;
import dev.weft.api.Transaction;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/// Which short cuts the planner takes, and that the store's census survives what could make it lie.
class PatternPlansTest extends DatabaseFixture {
    private static final String COUNTS =
            "RETURN COUNT { (:Person)-[:LivesIn]->(:City) }, COUNT { ()-[:LivesIn]->() }, COUNT { (:Person)-[:Knows]-() }";

    /// A ring of 200 people, each of whom knows the next five, in 4 cities.
    private void populate() {
        run("CREATE CONSTRAINT FOR (p:Person) REQUIRE p.id IS UNIQUE");
        run("UNWIND range(0, 3) AS id CREATE (:City {id: id})");
        run(
                "UNWIND range(0, 199) AS id MATCH (c:City {id: id % 4}) CREATE (:Person {id: id, age: id % 50})-[:LivesIn]->(c)");
        run(
                "MATCH (p:Person) UNWIND range(1, 5) AS step MATCH (q:Person {id: (p.id + step) % 200}) CREATE (p)-[:Knows]->(q)");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '#',
            textBlock =
                    """
                    MATCH (:Person {id: 1})-[:Knows]->()-[:Knows]->(n) RETURN count(DISTINCT n) # FrontierExpand # 9
                    MATCH (:Person {id: 1})-[:Knows*]-(n) RETURN count(DISTINCT n.id) # FrontierExpand # 200
                    MATCH (:Person {id: 1})-[:Knows*..2]-(n) RETURN count(DISTINCT n.id) # FrontierExpand # 20
                    MATCH (:Person {id: 1})-[:Knows*..3]-(n) RETURN count(DISTINCT n.id) # FrontierExpand # 31
                    MATCH p = (:Person {id: 1})-[:Knows*]->(n) WHERE all(x IN nodes(p) WHERE x.id < 90) RETURN max(n.id) # FrontierExpand # 89
                    MATCH (:Person {age: 1})-[:Knows*2]->(n) RETURN count(DISTINCT n) # FrontierExpand # 36
                    MATCH (a:Person {id: 1}), (b:Person {id: 0}) MATCH (a)-[:Knows*]->(b) RETURN max(b.id) # StatefulShortestPath(Into) # 0
                    MATCH (:Person {id: 1})-[:Knows]-()-[:Knows]-() RETURN count(*) # Degree # 90
                    MATCH ()-[:Knows]-()-[:Knows]-(:Person) RETURN count(*) # Degree # 18000
                    MATCH (c:City) OPTIONAL MATCH (c)<--(p:Person) RETURN count(p) # Degree # 200
                    MATCH (:Person)-[r:Knows|LivesIn]->() RETURN count(r) # RelationshipCountFromCountStore # 1200
                    MATCH ()-[r]->() WITH type(r) AS type, count(r) AS n RETURN sum(n * size(type)) # RelationshipCountFromCountStore # 6400
                    MATCH (p:Person {id: 1})-[:Knows *WSHORTEST (r, n | 1) total]->(o:Person) WHERE o <> p RETURN count(*) # WeightedShortestPath(All) # 199
                    MATCH SHORTEST 3 (:Person {id: 1})-[:Knows]->+(n) RETURN count(*) # StatefulShortestPath(All) # 600
                    MATCH (a:Person)-[:Knows]->(b) MATCH (b)<-[:Knows]-(c:Person {id: 7}) RETURN count(*) # NodeIndexSeek # 25
                    MATCH p = (a:Person)-[*0..1]->(c:City), (b:Person) WHERE b.id + 1 = a.age * 2 RETURN count(p) # ValueHashJoin # 196
                    MATCH (a:Person), (b:Person) WHERE b.id + 1 = a.age * 2 SET a.x = 1 RETURN count(*) # ValueHashJoin # 196
                    MATCH (a:Person) WITH a, a.age AS age WHERE a.id = 57 RETURN age # NodeIndexSeek # 7
                    MATCH (a:Person), (b:Person) WHERE b.age > 47 AND a.age > 40 RETURN count(*) # ValueHashJoin # 288
                    """)
    void takesAShortCut(String query, String operator, long answer) {
        populate();
        assertThat(operators(query)).contains(operator);
        assertThat(number(query)).isEqualTo(answer);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '#',
            textBlock =
                    """
                    (a:Person {id: 1})-[r]->(b)-[s]->(c:City) # (c:City)<-[s]-(b)<-[r]-(a:Person {id: 1})
                    (a:Person {age: 1})-[r:Knows]->(b)-[s:Knows]->(c) # (c)<-[s:Knows]-(b)<-[r:Knows]-(a:Person {age: 1})
                    (a:Person)-[r:Knows]->(b:Person)-[s:Knows]->(c:Person) # (c:Person)<-[s:Knows]-(b:Person)<-[r:Knows]-(a:Person)
                    """)
    void plansAPatternAlikeFromEitherEnd(String forwards, String backwards) {
        populate();
        List<PlanDescription> plan = steps("MATCH " + forwards + " RETURN a, b, c");
        assertThat(plan.getLast().variables()).containsExactly("a");
        assertThat(steps("MATCH " + backwards + " RETURN a, b, c").stream().map(PlanDescription::details))
                .containsExactlyElementsOf(plan.stream().map(PlanDescription::details).toList());
    }

    /// The way round is so much longer that the searches must raise their limits many times.
    @ParameterizedTest
    @ValueSource(strings = {"SHORTEST 3", "SHORTEST 3 GROUPS", ""})
    void findsBothWaysRoundARing(String selector) {
        run("UNWIND range(0, 299) AS id CREATE (:Stop {id: id})");
        run("MATCH (a:Stop) MATCH (b:Stop {id: (a.id + 1) % 300}) CREATE (a)-[:Road]->(b)");
        String ends = "MATCH (a:Stop {id: 0}), (b:Stop {id: 40}) WITH * LIMIT 1 ";
        assertThat(rows(ends + "MATCH p = " + selector + " (a)--+(b) RETURN length(p) AS hops ORDER BY hops"))
                .containsExactly(List.of(40L), List.of(260L));
    }

    @Test
    void countsAsBeforeAfterARestart(@TempDir Path directory) {
        database.close();
        database = Weft.open(directory);
        populate();
        // A deletion followed by a creation makes recovery link what it has, before the label goes.
        run("MATCH (:Person {id: 7})-[r:LivesIn]->() DELETE r");
        run("MATCH (p:Person {id: 7}), (c:City {id: 0}) CREATE (p)-[:LivesIn]->(c)");
        run("MATCH (c:City {id: 1}) REMOVE c:City");
        assertThat(row(COUNTS)).containsExactly(150L, 200L, 2000L);
        database.close();
        database = Weft.open(directory);
        assertThat(row(COUNTS)).containsExactly(150L, 200L, 2000L);
    }

    @Test
    void aLabelThatIsNotCommittedIsNotVouchedFor() {
        populate();
        run("CREATE (:Town)");
        try (Transaction labelling = database.begin()) {
            labelling.query("MATCH (t:Town) SET t:City").consume();
            run("MATCH (p:Person {id: 7}), (t:Town) CREATE (p)-[:LivesIn]->(t)");
        }
        assertThat(row(COUNTS)).containsExactly(200L, 201L, 2000L);
    }

    @Test
    void countsRightWhileABacklogOfDeletionsIsSwept() {
        populate();
        run("MATCH (p:Person)-[r:Knows]->() WHERE p.id < 100 CALL (r) { DELETE r } IN TRANSACTIONS OF 1 ROW");
        for (int i = 0; i < 100; i++) {
            assertThat(row(COUNTS)).containsExactly(200L, 200L, 1000L);
        }
    }

    private List<String> operators(String query) {
        return steps(query).stream().map(PlanDescription::operator).toList();
    }

    /// From the results back to the start.
    private List<PlanDescription> steps(String query) {
        List<PlanDescription> steps = new ArrayList<>(List.of(requireNonNull(run("EXPLAIN " + query).plan())));
        for (int i = 0; i < steps.size(); i++) {
            steps.addAll(steps.get(i).inputs());
        }
        return steps;
    }
}
