package dev.weft.cypher.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.api.Transaction;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;

/// Object mappers save what they have not changed, from maps, in transactions that they do not retry.
@Timeout(60)
class UnchangedSavesTest extends DatabaseFixture {
    private static final String MATCH = "MATCH (n:N)-[r]->() ";
    private static final String LONG_TEXT = "too long for a record ".repeat(4);
    private static final Map<String, Object> MAPS =
            Map.of("same", Map.of("v", 1, "t", LONG_TEXT), "other", Map.of("v", 2), "float", Map.of("v", 1.0));

    @BeforeEach
    void oneRelationship() {
        run("CREATE CONSTRAINT FOR (n:N) REQUIRE n.t IS UNIQUE");
        run("CREATE CONSTRAINT FOR ()-[r:R]-() REQUIRE r.t IS UNIQUE");
        database.query("CREATE (:N $same)-[:R $same]->()", MAPS).consume();
    }

    @ParameterizedTest
    @ValueSource(strings = {"SET n += $same", "SET n = $same", "SET r += $same"})
    void theSecondWaitsAndGoesOn(String save) {
        try (Transaction first = database.begin();
                Transaction second = underWay()) {
            first.query(MATCH + save + " FINISH", MAPS);
            Future<?> waiting = startStatement(MATCH + save, text -> second.query(text, MAPS));
            assertThat(waiting).isNotDone();
            first.commit();
            await(waiting);
            database.query(MATCH + "SET n += $other, r += $other", MAPS).consume();
            second.commit();
        }
        assertThat(row(MATCH + "RETURN n.v, r.v, COUNT { (:Begun) }")).containsExactly(2L, 2L, 1L);
    }

    @ParameterizedTest
    @CsvSource({
        "SET n += $other, SET n += $same",
        "SET n += $float, SET n += $same",
        "SET n:Relabelled, SET n += $same",
        "DETACH DELETE n, SET n += $same",
        "DELETE r, SET r += $same",
        "SET n += $same, SET n += $other",
        "SET n += $same, SET n = $float",
        "SET n.v = 1, SET n.v = 1",
        "SET n.v = n.v, SET n.v = n.v"
    })
    void anyChangeOrLockStillConflicts(String first, String second) {
        try (Transaction late = underWay()) {
            database.query(MATCH + first, MAPS).consume();
            assertThat(failure(() -> late.query(MATCH + second, MAPS)).code()).isEqualTo(ErrorCode.WRITE_CONFLICT);
        }
    }

    @Test
    void aFirstStatementIsStillRunAgainOnANewSnapshot() {
        try (Transaction first = underWay();
                Transaction second = database.begin()) {
            first.query(MATCH + "SET n += $same FINISH", MAPS);
            Future<?> waiting = startStatement(MATCH + "SET n += $same", text -> second.query(text, MAPS));
            first.commit();
            await(waiting);
            assertThat(number(second.query("RETURN COUNT { (:Begun) }"))).isEqualTo(1);
        }
    }

    @Test
    void racingSavesAreNeverTorn() {
        soak(
                seed -> {
                    run("UNWIND range(0, 2) AS k CREATE (:Part {k: k, v: 0})");
                    race(4, 100, seed, random -> savePartsAndMaybeCommit(random.nextInt(40), random.nextInt(4) > 0));
                    assertThat(rows("MATCH (p:Part) RETURN DISTINCT p.v")).hasSize(1);
                });
    }

    /// Most saves write zeros over zeros. Every one writes the same to each part, in an order of its own.
    private void savePartsAndMaybeCommit(int dice, boolean commit) {
        try (Transaction transaction = underWay()) {
            assertThat(transaction.query("MATCH (p:Part) RETURN DISTINCT p.v").rows()).hasSize(1);
            for (int k : dice % 2 == 0 ? List.of(0, 1, 2) : List.of(2, 1, 0)) {
                transaction.query(
                        "MATCH (p:Part {k: $k}) SET p += $map", Map.of("k", k, "map", Map.of("v", dice / 36)));
            }
            if (commit) {
                transaction.commit();
            }
        } catch (WeftException lost) {
            assertThat(lost.code()).isEqualTo(ErrorCode.WRITE_CONFLICT);
        }
    }

    private Transaction underWay() {
        Transaction transaction = database.begin();
        transaction.query("CREATE (:Begun)");
        return transaction;
    }
}
