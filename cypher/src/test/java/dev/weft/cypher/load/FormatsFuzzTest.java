package dev.weft.cypher.load;

import static org.assertj.core.api.Assertions.assertThat;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.Weft;
import dev.weft.api.Database;
import dev.weft.api.Result;
import dev.weft.api.Settings;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;

import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/// The target of `build/fuzz Formats`. An input is a Parquet file, or else a number format, a line break and the rows
/// of a sheet. It must load, or be refused with the file's name.
public final class FormatsFuzzTest {
    private static final String ROWS =
            """
            <row r='1'><c r='A1' s='1'><v>43831.5</v></c><c r='C1' t='s'><v>0</v></c><c t='b'><v>1</v></c></row>
            <row r='3'><c t='inlineStr'><is><t>a_x000D_"</t></is></c><c t='e'><v>#N/A</v></c><c><f>A1</f><v>1E-7</v></c>
            <c t='d' s='1'><v>2020-01-01T12:00:00</v></c></row>""";

    @TempDir static Path scratch;
    private static Database database;

    public static void fuzzerInitialize(String[] arguments) {
        scratch = Path.of(arguments[0]);
        database = Weft.inMemory(new Settings(scratch, 64 << 20, 1));
    }

    public static void fuzzerTestOneInput(byte[] input) throws IOException {
        String text = new String(input, UTF_8);
        String format = text.startsWith("PAR1") ? "PARQUET" : "CSV";
        if (format.equals("PARQUET")) {
            Files.write(scratch.resolve("input"), input);
        } else {
            Book book = new Book();
            int rows = Math.max(0, text.indexOf('\n'));
            book.format = text.substring(0, rows);
            book.write(scratch.resolve("input"), text.substring(rows));
        }
        try (Result result = database.query("LOAD " + format + " FROM 'input' AS row RETURN row LIMIT 100")) {
            result.forEach(row -> assertThat(row.toString()).isNotEmpty());
        } catch (WeftException refusal) {
            if (refusal.code() != ErrorCode.EXTERNAL_RESOURCE || !refusal.getMessage().contains("'input")) {
                throw refusal;
            }
        }
    }

    @AfterAll
    public static void fuzzerTearDown() {
        database.close();
    }

    public static List<byte[]> seeds() throws IOException {
        List<byte[]> seeds = new ArrayList<>();
        for (String name :
                List.of("bad-text", "deep", "empty", "old", "second", "types", "encodings-1.0", "encodings-2.0")) {
            seeds.add(Files.readAllBytes(Path.of(System.getProperty("weft.test.data"), "formats", name + ".parquet")));
        }
        for (String format : List.of("General", "000\\-00", "[$-409]yyyy-mm-dd hh:mm", "[h]:mm", "h:mm AM/PM")) {
            seeds.add((format + "\n" + ROWS).getBytes(UTF_8));
        }
        return seeds;
    }

    @Test
    void seedsPass() throws IOException {
        fuzzerInitialize(new String[] {scratch.toString()});
        for (byte[] seed : seeds()) {
            fuzzerTestOneInput(seed);
        }
    }
}
