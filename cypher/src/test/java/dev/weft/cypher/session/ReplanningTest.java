package dev.weft.cypher.session;

import static org.assertj.core.api.Assertions.assertThat;

import static java.util.Objects.requireNonNull;

import dev.weft.api.PlanDescription;
import dev.weft.engine.graph.Statistics;

import org.junit.jupiter.api.Test;

import java.util.Set;

/// A cached plan gives way when what it was chosen for has changed.
class ReplanningTest extends DatabaseFixture {
    private static final String QUERY = "EXPLAIN MATCH (a:A)-[:R]->(b:B) RETURN a, b";

    @Test
    void theStartMovesWhenTheGraphGrows() {
        run("UNWIND range(1, 500) AS i CREATE (:B)");
        assertThat(start()).contains("a:A");
        run("UNWIND range(1, 5000) AS i CREATE (:A)");
        assertThat(start()).contains("b:B");
    }

    @Test
    void theStartMovesWhenOnlyALabelGrows() {
        run("UNWIND range(1, 500) AS i CREATE (:B)");
        run("UNWIND range(1, 5000) AS i CREATE (:Other)");
        assertThat(start()).contains("a:A");
        run("MATCH (n:Other) SET n:A");
        assertThat(start()).contains("b:B");
    }

    @Test
    void aTypeThatGrowsEndsTheBasisOfOnlyTheQueriesThatNameIt() {
        run("CREATE (n) WITH n UNWIND range(1, 5000) AS i CREATE (n)-[:OTHER]->(n)");
        Statistics statistics = ((Instance) database).graph.statistics();
        var naming = new PlanBasis(statistics, Set.of(new NameUses.Use(NameUses.Kind.TYPE, "R")));
        var other = new PlanBasis(statistics, Set.of(new NameUses.Use(NameUses.Kind.TYPE, "OTHER")));
        run("MATCH (n) UNWIND range(1, 2000) AS i CREATE (n)-[:R]->(n)");
        assertThat(naming.holds()).isFalse();
        assertThat(other.holds()).isTrue();
    }

    private String start() {
        PlanDescription step = requireNonNull(run(QUERY).plan());
        while (!step.inputs().isEmpty()) {
            step = step.inputs().getFirst();
        }
        return step.details();
    }
}
