package dev.weft.importer.csv;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.management.ThreadMXBean;

import dev.weft.engine.column.Column;
import dev.weft.importer.source.ImportDirectory;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/// The rules for reading a file. Each small file is read both whole and in tiny blocks by several threads.
class CsvFileTest {
    private static final CsvOptions HEADERS = CsvOptions.standard(true);
    private static final CsvOptions NO_HEADERS = CsvOptions.standard(false);
    private static final CsvOptions EXACT = new CsvOptions(true, null, null, null, null, true, false, false, 0);

    @TempDir Path folder;

    @Test
    void emptyFieldsAreNullOnlyWithoutQuotesAndUnderNeo4jsRules() {
        assertRows(read("a,b,c\n,\"\",x\ny", HEADERS, "a", "b", "c"), "[[null, , x], [y, null, null]]");
        assertRows(read("a,b\n,\"\"\n", EXACT), "[[, ]]");
        CsvOptions nullIf = new CsvOptions(false, null, null, null, "NA", true, false, false, 0);
        assertRows(read("NA,\"NA\",na,NAB,\n", nullIf), "[[null, null, na, NAB, ]]");
    }

    @Test
    void passesOverRecordsOfAnyShapeBeforeTheHeader() {
        String titled = "A 5\" disk\n\n\"Two\nlines\",x,y\r\n\"Sales\" by year\na,b\n1,2\n";
        Reading reading = read(titled, ignoring(3, true), "a", "b");
        assertRows(reading, "[[1, 2]]");
        assertThat(reading.notices()).isEmpty();
        assertRows(read(titled, ignoring(1, true), "a", "b"), "[[1, 2]]");
        assertRows(read(titled, ignoring(4, false)), "[[1, 2]]");
        assertRows(read(titled, ignoring(9, true), "a"), "[]");
        assertRows(read("a\nb", ignoring(2, false)), "[]");
        assertRows(read("title\n".repeat(3000) + "a;b\n1;2", ignoring(3000, true), "a", "b"), "[[1, 2]]");
        assertThatThrownBy(() -> read("\"Title\na\n1\n", ignoring(1, true))).hasMessageContaining("never closed");
    }

    private static CsvOptions ignoring(int rows, boolean header) {
        return new CsvOptions(header, null, null, null, null, false, false, false, rows);
    }

    @Test
    void takesOtherQuotesAndEscapes() {
        CsvOptions options = new CsvOptions(false, "|", "'", "\\", null, false, false, false, 0);
        assertRows(read("'a|b'|'it''s'|'\\'\\\\\\n'|\"x\\\n", options), "[[a|b, it's, '\\\\n, \"x\\]]");
        assertThatThrownBy(() -> read("a", new CsvOptions(true, "\"", null, null, null, false, false, false, 0)))
                .hasMessageContaining("separator");
        assertThatThrownBy(() -> read("a", new CsvOptions(false, null, "«", null, null, false, false, false, 0)))
                .hasMessageContaining("QUOTE");
    }

    @Test
    void aFaultHasTheEditorsLineAndComesAfterTheRowsBeforeIt() {
        String start = "k,t\r\nm,\"one\r\ntwo\"\r\n\r\na,x\rb,x\n";
        Map.of(
                        "z,\"a\"b\nc,x\n", "text follows the closing quote of a field.",
                        "z,\"a\\\"b\"\n", "ESCAPE",
                        "z,\"open\nc,x\n", "never closed",
                        "z,x,y\nc,x\n", "IGNORE EXTRA",
                        "z,café\nc,x\n", "ENCODING")
                .forEach(
                        (rest, cause) -> {
                            Reading reading = read((start + rest).getBytes(ISO_8859_1), null, HEADERS, "k");
                            assertThat(reading.rows()).hasToString("[[m], [a], [b]]");
                            assertThat(reading.failure()).startsWith("'data.csv', line 7: ").contains(cause);
                        });
        assertThat(read("\"a\nb\n\"c\n", NO_HEADERS).failure()).contains("line 3: ", "opens on line 1");
    }

    @Test
    void rowsOfTheWrongWidth() {
        assertRows(read("a,b\n1,2,,\"\"\n", HEADERS, "b"), "[[2]]");
        assertThat(read("a,b\n1,2\n3\n", EXACT).failure()).contains("line 3: the row has 1 field,");
        assertThat(read("a,b\n1,2,\n", EXACT).failure()).contains("line 2: the row has 3 fields,");
        CsvOptions extra = new CsvOptions(true, null, null, null, null, false, true, false, 0);
        assertRows(read("a,b\n1,2,3\n", extra, "b"), "[[2]]");
    }

    @Test
    void ignoreBadSkipsAndCountsButNeverSwallowsTheRestOfTheFile() {
        CsvOptions options = new CsvOptions(true, null, null, null, null, true, false, true, 0);
        Reading reading = read("k,v\na,1\nb\nc,3,x\nd,4\ne,\"5\"x\nf,6\ng\n", options);
        assertRows(reading, "[[a, 1], [d, 4], [f, 6]]");
        assertThat(reading.notices())
                .containsExactly("'data.csv': IGNORE BAD skipped 4 malformed rows, the first on line 3.");
        assertThat(read("k,v\na,\"1\nb,2\n", options).failure()).contains("line 2: a quote opens");
    }

    @Test
    void findsTheHeaderFromTheColumnsWanted() {
        Reading reading =
                read("\uFEFF\"Big\" club;;\r\n\r\nNr;Name; Town \r\n1;Ina;Oak, Hill\r\n", HEADERS, "nr", "town", "age");
        assertRows(reading, "[[1, Oak, Hill, null]]");
        assertThat(String.join("\n", reading.notices()))
                .contains("split at ';'", "line 3", "column 'Nr'", "lacks 'age'");
        assertRows(read("\"id\"|\"name\"\n\"2\"|\"a;b\"", HEADERS, "name"), "[[a;b]]");
        assertRows(read("id,x;y\n1,a;b\n", HEADERS, "id", "y"), "[[1, null]]");
        assertRows(read("Id,id\n1,2\n", HEADERS, "id", "Id"), "[[2, 1]]");
        assertRows(read("title\n".repeat(19) + "id\n1", HEADERS, "id"), "[[1]]");
        assertRows(read("", HEADERS, "id"), "[]");
        assertRows(read("id", HEADERS, "id"), "[]");
    }

    @Test
    void refusesAHeaderThatDoesNotFit() {
        CsvOptions comma = new CsvOptions(true, ",", null, null, null, false, false, false, 0);
        assertThatThrownBy(() -> read("sku;amount\na;1\n", comma, "sku"))
                .hasMessageContainingAll("'sku'", "'sku;amount'");
        assertThatThrownBy(() -> read("title\n".repeat(20) + "id\n1", HEADERS, "id")).hasMessageContaining("none of");
        assertThatThrownBy(() -> read("Code,CODE\n", HEADERS, "code")).hasMessageContaining("could mean");
        assertThatThrownBy(() -> read("id,p,p\n", HEADERS, "p")).hasMessageContaining("could mean");
        assertThatThrownBy(() -> read("\"id\n1\n", HEADERS, "id")).hasMessageContaining("line 1: a quote opens");
    }

    @Test
    void decodesBeforeSplitting() {
        String text = "id,t\r\n1,Ĭ上Ģ🙂\r\n";
        assertRows(read(("\uFEFF" + text).getBytes(UTF_16LE), null, HEADERS, "id", "t"), "[[1, Ĭ上Ģ🙂]]");
        assertRows(read(("\uFEFF" + text).getBytes(UTF_16LE), "UTF-16LE", HEADERS, "id"), "[[1]]");
        assertRows(read("5 €".getBytes(Charset.forName("windows-1252")), "windows-1252", NO_HEADERS), "[[5 €]]");
        assertThat(read("🙂,a\n".repeat(3000).getBytes(UTF_16LE), "UTF-16LE", NO_HEADERS).rows())
                .hasSize(3000)
                .containsOnly(List.of("🙂", "a"));
        assertThat(read("a\nb\né\n".getBytes(ISO_8859_1), "US-ASCII", NO_HEADERS).failure())
                .contains("line 3: the text is not valid US-ASCII");
        assertThatThrownBy(() -> read(new byte[0], "no such", HEADERS)).hasMessageContaining("'no such'");
    }

    @Test
    void unpacksGzipAndZip() throws IOException {
        ByteArrayOutputStream joined = new ByteArrayOutputStream();
        joined.write(gzip("\uFEFFid\n1\n"));
        joined.write(gzip("2\n"));
        assertRows(read(joined.toByteArray(), null, HEADERS, "id"), "[[1], [2]]");
        assertRows(read(zip("out/", "out/a.csv", "__MACOSX/out/._a.csv"), null, HEADERS, "id"), "[[1]]");
        assertThatThrownBy(() -> read(zip("a.csv", "b.csv"), null, HEADERS))
                .hasMessageContainingAll("data.csv", "holds 2");

        byte[] whole = gzip("1,2\n".repeat(9000));
        Path cut = write(Arrays.copyOf(whole, whole.length - 12));
        assertThat(Reading.of(cut, null, NO_HEADERS, List.of(), 4096, 2).failure()).contains("data.csv", "stops short");

        byte[] damaged = zip("a.csv");
        damaged[new String(damaged, ISO_8859_1).indexOf("id\n1") + 3] = '2';
        assertThatThrownBy(() -> read(damaged, null, HEADERS)).hasMessageContaining("checksum");
    }

    @Test
    void readsLongRecordsUpToTheLimit() {
        String field = "x\n".repeat(2_500_000);
        Path path = write(("1,a\n2,\"" + field + "\"\n3,\"" + field.repeat(7)).getBytes(UTF_8));
        Reading reading = Reading.of(path, null, NO_HEADERS, List.of(), 64 * 1024, 2);
        assertThat(reading.rows()).isEqualTo(List.of(List.of("1", "a"), List.of("2", field)));
        assertThat(reading.failure()).contains("line 2500003: ", "limit of 32 MB");
    }

    @Test
    void allocatesNothingOnceItsBuffersHaveGrown() {
        write(("12,abc,\n".repeat(500) + "3,\"é,\"\"\",\n".repeat(500)).repeat(200).getBytes(UTF_8));
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        Column column = new Column();
        int chunks = 0;
        long before = 0;
        try (CsvFile file =
                new CsvFile(new ImportDirectory(folder).find("data.csv", null), NO_HEADERS, List.of(), 2048)) {
            CsvScanner scanner = file.newScanner();
            while (scanner.claim() != CsvScanner.NONE) {
                while (scanner.nextBatch() > 0) {
                    scanner.read(2, column);
                }
                if (++chunks == 200) {
                    before = threads.getCurrentThreadAllocatedBytes();
                }
            }
            assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(8L * (chunks - 200));
        }
    }

    private static void assertRows(Reading reading, String expected) {
        assertThat(reading.failure()).isNull();
        assertThat(reading.rows()).hasToString(expected);
    }

    private Reading read(String text, CsvOptions options, String... wanted) {
        return read(text.getBytes(UTF_8), null, options, wanted);
    }

    private Reading read(byte[] bytes, String encoding, CsvOptions options, String... wanted) {
        Path path = write(bytes);
        Reading whole = Reading.of(path, encoding, options, List.of(wanted), 65_536, 1);
        assertThat(Reading.of(path, encoding, options, List.of(wanted), 5, 3)).isEqualTo(whole);
        return whole;
    }

    private Path write(byte[] bytes) {
        try {
            return Files.write(folder.resolve("data.csv"), bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static byte[] gzip(String text) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(bytes)) {
            out.write(text.getBytes(UTF_8));
        }
        return bytes.toByteArray();
    }

    private static byte[] zip(String... names) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream out = new ZipOutputStream(bytes)) {
            out.setLevel(0);
            for (String name : names) {
                out.putNextEntry(new ZipEntry(name));
                out.write((name.endsWith("/") ? "" : "id\n1\n").getBytes(UTF_8));
            }
        }
        return bytes.toByteArray();
    }
}
