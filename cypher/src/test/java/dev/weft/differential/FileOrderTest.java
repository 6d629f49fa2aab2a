package dev.weft.differential;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.Weft;
import dev.weft.api.Database;
import dev.weft.api.Notification;
import dev.weft.api.Result;
import dev.weft.api.Settings;
import dev.weft.engine.error.WeftException;

import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.LongStream;

/// What must follow the order of a file's lines, however its chunks are shared out among threads.
@ParameterizedClass
@ValueSource(
        strings = {
            "LOAD CSV WITH HEADERS FROM 'file:///rows.csv'",
            "WITH 'rows.csv' AS file LOAD CSV WITH HEADERS FROM file",
            "UNWIND range(0, 11) AS part LOAD CSV WITH HEADERS FROM 'part' + part + '.csv'"
        })
class FileOrderTest {
    private static final int ROWS = 40_000;

    /// Where each part starts. The same rows are in one file, and in small and large parts, one of them empty.
    private static final List<Integer> PARTS =
            List.of(0, 10, 10, 700, 2000, 14_000, 14_500, 14_900, 15_100, 15_101, 27_000, 39_000, ROWS);

    private final String load;

    @TempDir Path directory;

    private Database database;

    FileOrderTest(String from) {
        load = from + " AS row WITH toInteger(row.id) AS id, row ";
    }

    /// Every date from row 15,000 on is wrong, so a later chunk fails sooner than the one with the first mistake.
    @BeforeEach
    void writeFilesOfManyChunks() throws IOException {
        write("rows.csv", 0, ROWS);
        for (int part = 0; part < PARTS.size() - 1; part++) {
            write("part" + part + ".csv", PARTS.get(part), PARTS.get(part + 1));
        }
        database = Weft.inMemory(new Settings(directory, 1L << 30, 4));
    }

    private void write(String name, int from, int to) throws IOException {
        StringBuilder text = new StringBuilder("id,day,note\n");
        for (int id = from; id < to; id++) {
            text.append(id)
                    .append(id < 15_000 ? ",2020-01-01" : ",wrong" + id)
                    .append(",\"two\nlines")
                    .append("-".repeat(80))
                    .append("\"\n");
        }
        Files.writeString(directory.resolve(name), text);
    }

    @AfterEach
    void close() {
        database.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "CREATE (:Row {day: date(row.day)})",
                "RETURN max(date(row.day))",
                "RETURN date(row.day)",
                "RETURN collect(date(row.day))",
                "WITH date(row.day) AS day MERGE (:Row {day: day})"
            })
    void theFirstErrorIsReported(String rest) {
        for (int attempt = 0; attempt < 5; attempt++) {
            assertThatThrownBy(() -> database.query(load + rest).rows())
                    .isInstanceOf(WeftException.class)
                    .hasMessageContaining("wrong15000");
        }
        assertThat(column("MATCH (n) RETURN count(n)")).containsExactly(0L);
    }

    @Test
    void notificationsKeepTheOrder() {
        Result result = database.query(load + "RETURN count(row.absent), count(id)");
        result.next();
        List<String> said = result.consume().notifications().stream().map(Notification::description).toList();
        assertThat(said)
                .isNotEmpty()
                .isSortedAccordingTo(Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder()));
    }

    @Test
    void rowsAndCollectKeepTheOrder() {
        assertThat(column(load + "RETURN id")).isEqualTo(ids(0, ROWS));
        assertThat(column(load + "RETURN collect(id)")).isEqualTo(List.of(ids(0, ROWS)));
    }

    @Test
    void limitTakesTheFirstRows() {
        assertThat(column(load + "RETURN id SKIP 30000 LIMIT 5")).isEqualTo(ids(30_000, 30_005));
        assertThat(column(load + "CREATE (:Row) RETURN id SKIP 20000 LIMIT 5")).isEqualTo(ids(20_000, 20_005));
        assertThat(column("MATCH (n) RETURN count(n)")).containsExactly((long) ROWS);
    }

    @Test
    void theFirstRowCreatesAndTheLastSetWins() {
        database.query(load + "MERGE (n:Row {key: id % 100}) ON CREATE SET n.first = id SET n.last = id").consume();
        assertThat(column("MATCH (n) RETURN n.first ORDER BY n.key")).isEqualTo(ids(0, 100));
        assertThat(column("MATCH (n) RETURN n.last ORDER BY n.key")).isEqualTo(ids(ROWS - 100, ROWS));
        database.query(load + "MATCH (n:Row {key: id % 100}) SET n.matched = id").consume();
        assertThat(column("MATCH (n) RETURN n.matched ORDER BY n.key")).isEqualTo(ids(ROWS - 100, ROWS));
    }

    private List<Object> column(String query) {
        return database.query(query).rows().stream().map(List::getFirst).toList();
    }

    private static List<Long> ids(long from, long to) {
        return LongStream.range(from, to).boxed().toList();
    }
}
