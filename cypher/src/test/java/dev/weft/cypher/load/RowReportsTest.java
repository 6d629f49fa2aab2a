package dev.weft.cypher.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.Weft;
import dev.weft.api.Database;
import dev.weft.api.Notification;
import dev.weft.api.Result;
import dev.weft.api.Settings;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

class RowReportsTest {
    private static final String LOAD = "LOAD CSV WITH HEADERS FROM 'rows.csv' AS row ";
    private static final int ROWS = 150_000;

    @TempDir Path folder;

    /// Large enough for threads to share. The rows on lines 70002 and 140002 are bad in every column but `id`.
    @BeforeEach
    void write() throws IOException {
        StringBuilder text = new StringBuilder("id,key,day\n");
        for (int id = 0; id < ROWS; id++) {
            text.append(id).append(id > 0 && id % 70_000 == 0 ? ",x,\"x\"\n" : "," + id % 2 + ",2020-01-01\n");
        }
        Files.writeString(folder.resolve("rows.csv"), text);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "%s CREATE (:B)-[:R]->(a)",
                "%s RETURN count(*)",
                "%s RETURN a.key",
                "WITH row ORDER BY row.id DESC %s RETURN count(*)",
                "CREATE (:A {key: 5}) WITH row %s RETURN count(*)",
                "UNWIND [1, 2] AS twice %s RETURN count(*)",
                "CALL (row) { %s CREATE (:B) } IN TRANSACTIONS OF 50000 ROWS RETURN count(*)"
            })
    void countsWhatIsLostOnAnyNumberOfThreads(String rest) {
        for (int threads : new int[] {1, 3}) {
            assertThat(notices(threads, LOAD + rest.formatted("MATCH (a:A {key: toInteger(row.key)})")))
                    .containsExactly(
                            "'rows.csv': the MATCH of a found nothing for 2 rows, the first on line 70002.",
                            "'rows.csv': toInteger() gave null for text of the column 'key' that is no number, in 2 rows, the first on line 70002.");
        }
    }

    @Test
    void saysNothingWhereNothingIsLost() {
        assertThat(
                        notices(
                                2,
                                LOAD
                                        + """
                                        OPTIONAL MATCH (a:A {key: toIntegerOrNull(row.key)})
                                        RETURN count(EXISTS { MATCH (:A {key: row.key}) }), count(toFloat(left(row.key, 0) + ' '))"""))
                .isEmpty();
    }

    @Test
    void namesTheFileAloneOnceRowsAreAggregated() {
        assertThat(notices(2, LOAD + "WITH row.key AS key, count(*) AS n RETURN toFloat(key)"))
                .containsExactly(
                        "'rows.csv': toFloat() gave null for text of the column 'key' that is no number, in 1 row.");
    }

    @Test
    void keepsFilesApart() throws IOException {
        Files.writeString(folder.resolve("a"), "1\nx\n");
        Files.writeString(folder.resolve("b"), "\n\n\ny\n");
        assertThat(notices(1, "UNWIND ['a', 'b'] AS f LOAD CSV FROM f AS row RETURN toFloat(row[0])"))
                .containsExactly(
                        "'a': toFloat() gave null for text of row[0] that is no number, in 1 row, on line 2.",
                        "'b': toFloat() gave null for text of row[0] that is no number, in 1 row, on line 4.");
        assertThat(notices(1, "LOAD CSV FROM 'a' AS a LOAD CSV FROM 'b' AS b RETURN toFloat(a[0]), b"))
                .containsExactly("'a': toFloat() gave null for text of a[0] that is no number, in 1 row, on line 2.");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "CREATE (:B {day: date(row.day)})",
                "RETURN [day IN [row.day] | date(day)]",
                "RETURN sum(size(row.day) / (size(row.day) - 1))",
                "WITH row WHERE 9223372036854775798 - size(row.day) + 11 > 0 RETURN count(*)",
                "MERGE (:B {key: toInteger(row.key)})",
                "CREATE (:A {key: 5}) MERGE (:A {key: toInteger(row.key)})",
                "OPTIONAL MATCH (a:A {key: toInteger(row.key)}) CREATE (a)-[:R]->(:B)",
                "CALL (row) { MERGE (:B {key: toInteger(row.key)}) } IN TRANSACTIONS OF 30000 ROWS"
            })
    void anErrorNamesItsLine(String rest) {
        for (int threads : new int[] {1, 3}) {
            assertThatThrownBy(() -> notices(threads, LOAD + rest))
                    .hasMessageStartingWith("'rows.csv', line 70002: ")
                    .message()
                    .containsOnlyOnce("rows.csv");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "CREATE (:U {code: row[1]})",
                "MERGE (:U {id: row[0], code: row[1]})",
                "MERGE (u:U {id: row[0]}) SET u.code = row[1]",
                "CREATE (n {code: row[1]}) SET n:U",
                "CREATE ()-[:U {code: row[1]}]->()"
            })
    void aDuplicateKeyNamesItsLine(String rest) throws IOException {
        Files.writeString(folder.resolve("a"), "1,a\n2,b\n3,a\n4,c\n");
        try (Database database = open(1)) {
            database.query("CREATE CONSTRAINT FOR (u:U) REQUIRE u.code IS UNIQUE").consume();
            database.query("CREATE CONSTRAINT FOR ()-[u:U]-() REQUIRE u.code IS UNIQUE").consume();
            assertThatThrownBy(() -> database.query("LOAD CSV FROM 'a' AS row " + rest).consume())
                    .hasMessageStartingWith("'a', line 3: ")
                    .hasMessageContaining("already exists");
        }
    }

    @Test
    void givesNoLineOfAFileThatHasChanged() throws IOException {
        // Long enough for the statement to be running still when its result is returned.
        Path file = Files.writeString(folder.resolve("a"), "1\nx\n" + "1\n".repeat(2000));
        try (Database database = open(1)) {
            Result result = database.query("LOAD CSV FROM 'a' AS row RETURN toFloat(row[0])");
            result.next();
            Files.delete(file);
            assertThat(result.consume().notifications().getFirst().description()).endsWith("in 1 row.");
        }
    }

    private List<String> notices(int threads, String statement) {
        try (Database database = open(threads)) {
            database.query("CREATE (:A {key: 0}), (:A {key: 1})").consume();
            Result result = database.query(statement);
            result.rows();
            return result.consume().notifications().stream().map(Notification::description).toList();
        }
    }

    private Database open(int threads) {
        return Weft.inMemory(Settings.defaults().withImportDirectory(folder).withThreads(threads));
    }
}
