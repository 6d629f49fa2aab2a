package dev.weft.cypher.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.Weft;
import dev.weft.api.Database;
import dev.weft.api.Settings;
import dev.weft.engine.error.WeftException;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/// The files are those of `make_parquet.py`.
class ParquetTest extends LoadFixture {
    private static final String TYPES = "LOAD PARQUET FROM 'types.parquet' AS row ";
    private static final String MANY = "LOAD PARQUET FROM 'many.parquet' AS row ";

    @BeforeEach
    void copyFiles() throws IOException {
        try (Stream<Path> files = Files.list(Path.of(System.getProperty("weft.test.data"), "formats"))) {
            for (Path file : files.toList()) {
                Files.copy(file, folder.resolve(file.getFileName()));
            }
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            textBlock =
                    """
                    bool    | true | false
                    int8    | 1 | -128
                    int64   | 1 | -9223372036854775808
                    uint32  | 1 | 4294967295
                    uint64  | 1 | '18446744073709551615'
                    half    | 1.5 | -1.0 / 0
                    float   | 0.5 | 0.0 / 0
                    double  | 0.1 | -0.0
                    money   | 19.99 | '-1234567890123456.78'
                    whole   | 7 | '1000000000000000000000000000000'
                    text    | 'Zoë' | ''
                    uuid    | '00000000-0000-0000-0000-000000000001' | 'ffffffff-ffff-ffff-ffff-ffffffffffff'
                    date    | date('2020-01-01') | date('1969-12-31')
                    millis  | localtime('00:00:00.001') | localtime('23:59:59.999')
                    nanos   | localtime('00:00:00.000000001') | localtime('00:00')
                    local   | localdatetime('2020-01-01T00:00:00.000001') | localdatetime('1969-12-31T23:59:59.999999')
                    utc     | datetime('2020-01-01T00:00:00.000000001Z') | datetime('1969-12-31T23:59:59.999999999Z')
                    nothing | null | null
                    list    | [1, null, 3] | []
                    lists   | [['a'], [], null] | [['b', 'c']]
                    struct  | {x: 1, tags: ['a']} | {x: null, tags: null}
                    structs | [{x: 1, tags: []}, null] | [{x: 2, tags: ['b']}]
                    map     | {`2`: 'b', `1`: null} | {}
                    a.b     | 1 | 2
                    """)
    void eachTypeHasItsNaturalValue(String column, String usual, String extreme) {
        List<Object> expected = rows("RETURN %s AS a, null AS b, %s AS c".formatted(usual, extreme)).getFirst();
        assertThat(values(TYPES + "RETURN row.`" + column + "`")).isEqualTo(expected);
        assertThat(values(TYPES + "WITH row ORDER BY linenumber() RETURN row['' + '" + column + "']"))
                .isEqualTo(expected);
    }

    @Test
    void readsBytesAndOtherEncodings() {
        assertThat(values(TYPES + "RETURN row.bytes")).containsExactly(new byte[] {-1}, null, new byte[0]);
        assertThat(rows("LOAD PARQUET FROM 'old.parquet' AS row RETURN row.local, row.money"))
                .isEqualTo(rows(TYPES + "RETURN row.local, row.money"));
        assertThat(rows("LOAD PARQUET FROM 'second.parquet' AS row RETURN row.text, row.structs, row.nothing"))
                .isEqualTo(rows(TYPES + "RETURN row.text, row.structs, row.nothing"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"1.0", "2.0"})
    void everyEncodingGivesTheSameValues(String version) {
        List<Object> rows = values("LOAD PARQUET FROM 'encodings-" + version + ".parquet' AS row RETURN row");
        assertThat(rows).hasSize(300);
        for (int row = 0; row < rows.size(); row++) {
            long number = (row - 100) * 7_000_003L;
            for (Map.Entry<?, ?> column : ((Map<?, ?>) rows.get(row)).entrySet()) {
                Object expected =
                        switch (column.getKey().toString().replaceAll(" .*", "")) {
                            case "double" -> (double) number;
                            case "text" -> Long.toString(number);
                            case "bool" -> number > 0;
                            default -> number;
                        };
                assertThat(column.getValue())
                        .as("%s, row %s", column.getKey(), row)
                        .isEqualTo(row % 7 == 3 ? null : expected);
            }
        }
    }

    @Test
    void listsServeEveryListOperation() {
        assertThat(values(TYPES + "UNWIND row.lists AS inner UNWIND inner AS x RETURN x"))
                .containsExactly("a", "b", "c");
        assertThat(values(TYPES + "RETURN row.structs[0].x + size(row.list)")).containsExactly(4L, null, 2L);
        assertThat(values(MANY + "CREATE (n {list: row.list}) RETURN sum(size(n.list))")).containsExactly(99_999L);
    }

    @Test
    void namesMatchAsInCsv() {
        assertThat(values(TYPES + "RETURN row.padded")).containsExactly(1L, null, 2L);
        assertThat(notices(TYPES + "RETURN row.padded, row.gone"))
                .anyMatch(text -> text.endsWith("the query reads 'padded' from the column ' Padded '."))
                .anyMatch(text -> text.contains("the schema lacks 'gone'"));
        assertThat(failure(TYPES + "RETURN row.gone")).contains("has none of the columns", "'bool', 'int8'");
    }

    @Test
    void aWholeRowKeepsItsOrderAndCanBeStored() {
        assertThat(values(MANY + "RETURN keys(row) LIMIT 1"))
                .containsExactly(List.of("id", "list", "snappy", "gzip", "zstd", "lz4", "brotli"));
        rows(MANY + "CREATE (n:N) SET n = row");
        assertThat(rows("MATCH (n:N {id: 99998}) RETURN n.list, n.gzip"))
                .containsExactly(List.of(List.of(0L, 0L), "v2"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"snappy", "gzip", "zstd", "lz4", "brotli"})
    void threadsShareAFileAndKeepItsOrder(String codec) {
        List<List<Object>> rows = rows(MANY + "RETURN row.id, row.list, row." + codec);
        assertThat(rows).hasSize(100_000);
        for (long id = 0; id < rows.size(); id++) {
            List<Long> list = Collections.nCopies((int) id % 3, id % 2);
            assertThat(rows.get((int) id)).isEqualTo(Arrays.asList(id, list, id % 5 == 0 ? null : "v" + id % 3));
        }
    }

    @Test
    void countsNumbersAndUnwindsOverFiles() {
        assertThat(values(MANY + "RETURN count(*)")).containsExactly(100_000L);
        assertThat(values(MANY + "RETURN collect(DISTINCT linenumber() - row.id)")).containsExactly(List.of(1L));
        assertThat(
                        rows(
                                "UNWIND range(1, 4) AS i UNWIND ['many', 'empty'] AS name LOAD PARQUET FROM name + '.parquet' AS row RETURN count(*), sum(row.id), max(right(file(), 12))"))
                .containsExactly(List.of(400_000L, 4 * 4_999_950_000L, "many.parquet"));
    }

    @Test
    void errorsNameTheRow() {
        assertThat(failure(MANY + "RETURN 1 / (row.id - 70500)")).startsWith("'many.parquet', row 70501: ");
        assertThat(failure("LOAD PARQUET FROM 'bad-text.parquet' AS row RETURN row.text"))
                .startsWith("'bad-text.parquet', row 2: the column 'text'")
                .contains("UTF-8");
    }

    /// The fourth byte of a page's header is the start of its unpacked size.
    @Test
    void refusesAPageThatWouldOverrunItsBuffer() throws IOException {
        byte[] bytes = Files.readAllBytes(folder.resolve("old.parquet"));
        bytes["PAR1".length() + 3] = 2;
        Files.write(folder.resolve("lying"), bytes);
        assertThat(failure("LOAD PARQUET FROM 'lying' AS row RETURN row.local"))
                .contains("the size that its header gives");
    }

    /// Damage that no checksum covers may go unnoticed, but it must give nothing worse than an error about the file.
    @Test
    void survivesAnyDamagedByte() throws IOException {
        byte[] sound = Files.readAllBytes(folder.resolve("second.parquet"));
        for (int at = 0; at < sound.length; at++) {
            byte[] bytes = sound.clone();
            bytes[at] ^= (byte) (1 << (at % 7));
            Files.write(folder.resolve("damaged"), bytes);
            try {
                assertThat(rows("LOAD PARQUET FROM 'damaged' AS row RETURN row")).as("byte " + at).hasSize(3);
            } catch (WeftException failure) {
                assertThat(failure).as("byte " + at).hasMessageContaining("'damaged'");
            }
        }
    }

    /// A field of 2 GB, as a string and as a list, at the start of the first page's header and of the footer.
    @Test
    void believesNoDeclaredSize() throws IOException {
        byte[] sound = Files.readAllBytes(folder.resolve("second.parquet"));
        int footer = sound.length - 8 - ByteBuffer.wrap(sound).order(ByteOrder.LITTLE_ENDIAN).getInt(sound.length - 8);
        for (int at : new int[] {4, footer}) {
            for (String field : List.of("f8ffffffff07", "29fcffffffff07")) {
                Files.write(
                        folder.resolve("damaged"),
                        ByteBuffer.wrap(sound.clone()).put(at, HexFormat.of().parseHex(field)).array());
                assertThat(failure("LOAD PARQUET FROM 'damaged' AS row RETURN row"))
                        .contains("can't be read as Parquet");
            }
        }
    }

    /// The first page's header starts with its type, and then its unpacked size, which is made 1 GB.
    @Test
    void aPageCountsAgainstTheMemoryLimitBeforeItIsUnpacked() throws IOException {
        byte[] sound = Files.readAllBytes(folder.resolve("second.parquet"));
        int after = 8;
        while (sound[after - 1] < 0) {
            after++;
        }
        byte[] size = HexFormat.of().parseHex("8080808008");
        ByteBuffer forged = ByteBuffer.wrap(sound.clone()).put(7, size).put(7 + size.length, sound, after, 64);
        Files.write(folder.resolve("damaged"), forged.array());

        try (Database small =
                Weft.inMemory(Settings.defaults().withImportDirectory(folder).withMemoryLimit(64 << 20))) {
            assertThatThrownBy(() -> small.query("LOAD PARQUET FROM 'damaged' AS row RETURN row").rows())
                    .hasMessageContaining("--memory-limit");
        }
    }

    @Test
    void refusesWhatItCannotRead() throws IOException {
        byte[] bytes = Files.readAllBytes(folder.resolve("many.parquet"));
        Files.write(folder.resolve("cut"), Arrays.copyOf(bytes, bytes.length / 2));
        bytes[bytes.length / 4] ^= 1;
        Files.write(folder.resolve("flipped"), bytes);
        write("text", "PAR1,b\n1,2\n");
        assertThat(failure("LOAD PARQUET FROM 'cut' AS row RETURN row.id")).contains("'cut'", "cut short");
        assertThat(failure("LOAD PARQUET FROM 'flipped' AS row RETURN count(row)")).contains("'flipped'", "damaged");
        assertThat(failure("LOAD PARQUET FROM 'text' AS row RETURN row.id")).contains("no Parquet file");
        assertThat(failure("LOAD PARQUET FROM '../x' AS row RETURN row.id")).contains("outside the import directory");
        assertThat(failure("LOAD CSV WITH HEADERS FROM 'many.parquet' AS row RETURN row.id"))
                .endsWith("Use LOAD PARQUET.");
        assertThat(failure("LOAD PARQUET FROM 'deep.parquet' AS row RETURN row")).contains("'deep'", "64 levels");
        assertThat(values("LOAD PARQUET FROM 'deep.parquet' AS row RETURN row.id")).containsExactly(1L);
        assertThat(failure(MANY + "IGNORE BAD RETURN 1")).contains("LOAD PARQUET does not take this option");
    }
}
