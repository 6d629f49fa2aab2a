package dev.weft.cypher.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.api.Notification;
import dev.weft.cypher.batch.AllMorsels;
import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.batch.MorselSource;
import dev.weft.cypher.batch.Operator;
import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.bound.Step;
import dev.weft.cypher.bound.Variable;
import dev.weft.engine.column.Column;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.heap.WorkingMemory;
import dev.weft.engine.work.Cancellation;
import dev.weft.importer.source.FileFormat;
import dev.weft.importer.source.Sources;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.LongAdder;

class FileLoadTest {
    private static final int SLOTS = 6;
    private static final Variable URL = new Variable(0, "url");
    private static final Variable ROW = new Variable(1, "row");
    private static final Variable FIELD = new Variable(2, "field");
    private static final Variable LINE = new Variable(3, "line");
    private static final Variable FILE = new Variable(4, "file");

    @TempDir Path folder;
    private final Cancellation cancellation = new Cancellation();
    private final List<Notification> notifications = new ArrayList<>();

    @Test
    void bindsFieldsRowLineAndFile() throws IOException {
        Path file = Files.writeString(folder.resolve("a.csv"), ",ID,v\n0,1,x\n0,2,y,z\n\n0,3,\n");
        try (FileLoad load = open("file:///a.csv", step(true, "id", ROW, LINE))) {
            String path = file.toRealPath().toString();
            assertThat(drain(load.newSource(SLOTS), ROW, FIELD, LINE, FILE))
                    .containsExactly("[{ID=1, v=x}, 1, 2, " + path + "]", "[{ID=3, v=null}, 3, 4, " + path + "]");
        }
        assertThat(notifications)
                .extracting(Notification::description)
                .containsExactly(
                        "'file:///a.csv': the query reads 'id' from the column 'ID'.",
                        "'file:///a.csv': IGNORE BAD skipped 1 malformed row, on line 3.");
    }

    @Test
    void rowsAreListsWithoutAHeader() throws IOException {
        Files.writeString(folder.resolve("a.csv"), "a,b\nc\n,\"\",d");
        try (FileLoad load = open("a.csv", step(false, null, ROW, null))) {
            assertThat(drain(load.newSource(SLOTS), ROW, FIELD))
                    .containsExactly("[[a, b], b]", "[[c], null]", "[[null, , d], ]");
        }
    }

    @Test
    void splitsOnlyALargeFileWhoseRowsNeedNoNumbers() throws IOException {
        Files.writeString(folder.resolve("small.csv"), "1,2\n");
        Files.writeString(folder.resolve("large.csv"), "1,2\n".repeat(300_000));
        try (FileLoad small = open("small.csv", step(false, null, null, null));
                FileLoad large = open("large.csv", step(false, null, null, null));
                FileLoad numbered = open("large.csv", step(false, null, null, LINE))) {
            assertThat(small.worthSplitting()).isFalse();
            assertThat(large.worthSplitting()).isTrue();
            assertThat(numbered.worthSplitting()).isFalse();
            assertThat(drain(numbered.newSource(SLOTS), LINE)).hasSize(300_000).endsWith("[300000]");
        }
    }

    @Test
    void stopsWhenCancelled() throws IOException {
        Files.writeString(folder.resolve("a.csv"), "1,2\n");
        cancellation.cancel();
        try (FileLoad load = open("a.csv", step(false, null, null, null))) {
            assertThatThrownBy(() -> drain(load.newSource(SLOTS))).hasMessageContaining("terminated");
        }
    }

    @Test
    void saysThatItsThreadWasInterrupted() throws IOException {
        Files.writeString(folder.resolve("a.csv"), "1,2\n");

        try (FileLoad load = open("a.csv", step(false, null, null, null))) {
            Thread.currentThread().interrupt();
            assertThatThrownBy(() -> drain(load.newSource(SLOTS)))
                    .hasMessage("The statement was stopped, as its thread was interrupted while it read 'a.csv'.");
        } finally {
            assertThat(Thread.interrupted()).isTrue();
        }
    }

    @Test
    void tellsOfTheEmptyRowsOfASpreadsheet() throws IOException {
        for (String stray : List.of("", "\"")) {
            Files.writeString(folder.resolve("a.csv"), "id,v\n1,a" + stray + "\n,\n \n\"\",\n,b\n,,,\n");

            try (FileLoad load = open("a.csv", step(true, "id", null, LINE))) {
                assertThat(drain(load.newSource(SLOTS), FIELD)).hasSize(6);
            }
            assertThat(notifications.getLast().description())
                    .startsWith("'a.csv': it has 3 blank rows, the first on line 3.");
        }
    }

    @Test
    void readsAFileForEachIncomingRow() throws IOException {
        Files.writeString(folder.resolve("a"), "ID\n1\n2\n");
        Files.writeString(folder.resolve("b"), "v,id\nx,3\n");
        Files.writeString(folder.resolve("empty"), "");
        try (Operator load = perRow("a", "empty", "b", "a")) {
            List<String> expected = List.of("[a, 1]", "[a, 2]", "[b, 3]", "[a, 1]", "[a, 2]");
            assertThat(rest(load, URL, FIELD)).isEqualTo(expected);
            assertThat(load.next()).isNotNull();
            load.rewind();
            assertThat(rest(load, URL, FIELD)).isEqualTo(expected);
        }
        assertThat(Set.copyOf(notifications)).hasSize(1);
    }

    @Test
    void refusesAnAddressThatIsNoString() {
        try (Operator load = perRow(7L)) {
            assertThatThrownBy(load::next)
                    .isInstanceOfSatisfying(WeftException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.TYPE));
        }
    }

    private FileLoad open(String url, Step.LoadCsv step) {
        return FileLoad.open(url, step, loading(step));
    }

    private Loading loading(Step.LoadCsv step) {
        Lineage lineage = new Lineage();
        lineage.follow(step, URL::equals, () -> new Variable(SLOTS - 1, "origin"));
        return new Loading(
                new Sources(folder, Set.of()),
                new RowReports(lineage),
                cancellation,
                notifications::add,
                new Progress(new LongAdder()),
                WorkingMemory.within(Long.MAX_VALUE));
    }

    private Operator perRow(Object... urls) {
        Operator input =
                new Operator() {
                    private boolean given;

                    @Override
                    public Batch next() {
                        given = !given;
                        Batch batch = new Batch(SLOTS).reset(urls.length);
                        batch.put(URL.slot(), Column.of(urls));
                        return given ? batch : null;
                    }

                    @Override
                    public void rewind() {
                        given = false;
                    }

                    @Override
                    public void close() {}
                };
        Step.LoadCsv step = step(true, "id", null, null);
        return new AllMorsels(
                new FileQueue(input, rows -> rows.column(URL.slot()), step, loading(step), SLOTS).newSource());
    }

    /// Reads the field with this name, or else the second.
    private static Step.LoadCsv step(boolean header, String name, Variable row, Variable line) {
        var syntax = new Step.CsvSyntax(FileFormat.CSV, header, false, null, null, null, null, null, false, true, 0);
        return new Step.LoadCsv(new Expr.Ref(URL), syntax, row, List.of(new Step.CsvField(FIELD, name, 1)), line, FILE);
    }

    private static List<String> drain(MorselSource source, Variable... variables) {
        List<String> rows = new ArrayList<>();
        while (source.claim() != MorselSource.NONE) {
            rows.addAll(rest(source, variables));
        }
        return rows;
    }

    private static List<String> rest(Operator operator, Variable... variables) {
        List<String> rows = new ArrayList<>();
        for (Batch batch = operator.next(); batch != null; batch = operator.next()) {
            for (int row = 0; row < batch.size(); row++) {
                List<Object> values = new ArrayList<>();
                for (Variable variable : variables) {
                    values.add(batch.column(variable.slot()).get(row));
                }
                rows.add(values.toString());
            }
        }
        return rows;
    }
}
