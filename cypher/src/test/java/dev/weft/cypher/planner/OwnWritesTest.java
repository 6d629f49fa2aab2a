package dev.weft.cypher.planner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.Weft;
import dev.weft.api.Counter;
import dev.weft.api.Database;

import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

import java.util.List;

/// What the values in a writing clause see of that clause's own work.
class OwnWritesTest {
    @AutoClose private final Database database = Weft.inMemory();

    @Test
    void aSubqueryInCreateSeesEarlierClausesButNotItsOwn() {
        String query = "UNWIND range(1, 1500) AS i CREATE (:A) CREATE (b:A {seen: COUNT { (:A) }})";
        assertThat(database.query(query + " RETURN DISTINCT b.seen").rows()).containsExactly(List.of(1500L));
    }

    @Test
    void aSubqueryInDeleteSeesNoneOfItsDeletions() {
        database.query("CREATE (), (), ()").consume();
        String query = "UNWIND range(1, 3000) AS i DELETE COLLECT { MATCH (n) RETURN n }[0]";
        assertThat(database.query(query).consume().count(Counter.NODES_DELETED)).isEqualTo(1);
    }

    @Test
    void theValuesOfMergeSeeItsEarlierRows() {
        database.query("UNWIND [1, 2, 3] AS i MERGE (:A {seen: COUNT { (:A) }})").consume();
        database.query(
                        "CREATE (c:C {next: 0}) WITH c UNWIND [1, 2] AS i MERGE (:A {seen: c.next}) ON MATCH SET c.next = 7")
                .consume();
        assertThat(database.query("MATCH (a:A) WITH a ORDER BY a.seen RETURN collect(a.seen)").rows())
                .containsExactly(List.of(List.of(0L, 1L, 2L, 7L)));
    }

    @Test
    void aSubqueryMayNotReadWhatItsCreateMakes() {
        assertThatThrownBy(() -> database.query("CREATE (a), (b {degree: COUNT { (a)--() }})"))
                .hasMessageContaining("same CREATE");
    }
}
