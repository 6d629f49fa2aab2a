package dev.weft.cypher.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.Weft;
import dev.weft.api.Database;
import dev.weft.api.Transaction;
import dev.weft.api.TransactionOptions;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;

@Timeout(60)
final class DataAfterSchemaTest {
    private static final TransactionOptions MIXING = TransactionOptions.defaults().withDataAfterSchema();
    private static final String NAMES = "SHOW INDEXES YIELD name, type WHERE type = 'RANGE' RETURN collect(name)";

    @TempDir Path data;

    /// The larger transaction is logged in a file of its own.
    @ParameterizedTest
    @ValueSource(longs = {3, 30_000})
    void bothCommitOrNeitherDoes(long nodes) {
        try (Database database = Weft.open(data)) {
            database.query("CREATE INDEX old FOR (n:A) ON (n.k)").consume();
            try (Transaction abandoned = database.begin(MIXING)) {
                reshape(abandoned, nodes);
            }
            assertThat(value(database, NAMES)).isEqualTo(List.of("old"));
            assertThat(value(database, "MATCH (n:A {k: 2}) RETURN count(*)")).isEqualTo(0L);
            try (Transaction kept = database.begin(MIXING)) {
                reshape(kept, nodes);
                kept.commit();
            }
        }
        try (Database database = Weft.open(data)) {
            assertThat(value(database, NAMES)).isEqualTo(List.of("lasting", "old"));
            assertThat(value(database, "MATCH (n:B {k: 2}), (m:A {k: 3}) RETURN count(*)")).isEqualTo(1L);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"DROP INDEX old", "CREATE INDEX FOR (n:C) ON (n.k)"})
    void afterAWriteItCanOnlyDropItsOwn(String statement) {
        try (Database database = Weft.inMemory()) {
            database.query("CREATE INDEX old FOR (n:A) ON (n.k)").consume();
            Transaction transaction = database.begin(MIXING);
            reshape(transaction, 1);
            assertThatThrownBy(() -> transaction.query(statement)).hasMessageContaining("can only drop");
            assertThat(value(database, NAMES)).isEqualTo(List.of("old"));
        }
    }

    @Test
    void aConstraintThatItHasDroppedIsNotCheckedAtCommit() {
        try (Database database = Weft.inMemory();
                Transaction transaction = database.begin(MIXING)) {
            transaction.query("CREATE CONSTRAINT passing FOR (n:A) REQUIRE n.k IS NOT NULL");
            transaction.query("CREATE (:A)");
            transaction.query("DROP CONSTRAINT passing");
            transaction.commit();
            assertThat(value(database, "MATCH (n:A) RETURN count(*)")).isEqualTo(1L);
        }
    }

    private static void reshape(Transaction transaction, long nodes) {
        transaction.query("CREATE CONSTRAINT lasting FOR (n:B) REQUIRE n.k IS UNIQUE").consume();
        transaction.query("CREATE CONSTRAINT passing FOR (n:A) REQUIRE n.pad IS UNIQUE").consume();
        transaction
                .query(
                        "UNWIND range(1, $nodes) AS k CREATE (:A:B {k: k, pad: 'a text that takes up room ' + k})",
                        Map.of("nodes", nodes))
                .consume();
        transaction.query("DROP CONSTRAINT passing").consume();
    }

    private static Object value(Database database, String query) {
        return database.query(query).rows().getFirst().getFirst();
    }
}
