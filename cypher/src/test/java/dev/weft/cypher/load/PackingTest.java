package dev.weft.cypher.load;

import static org.assertj.core.api.Assertions.assertThat;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.luben.zstd.ZstdOutputStream;

import dev.weft.importer.source.FileFormat;
import dev.weft.importer.source.ImportDirectory;
import dev.weft.importer.source.TextFile;

import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;

class PackingTest extends LoadFixture {
    @ParameterizedTest
    @ValueSource(strings = {"bzip2", "zstd"})
    void unpacksEveryStreamOfAFileAndNoticesACut(String codec) throws IOException {
        Files.write(folder.resolve("csv"), pack(codec, "v\n1\n", "2\n"));
        assertThat(values("LOAD CSV WITH HEADERS FROM 'csv' AS row RETURN row.v")).containsExactly("1", "2");
        byte[] json = pack(codec, "[{\"v\": 1},", "{\"v\": 2}]");
        Files.write(folder.resolve("json"), json);
        assertThat(values("LOAD JSON FROM 'json' AS row RETURN row.v")).containsExactly(1L, 2L);
        byte[] lines = pack(codec, "{\"v\": 1}\n".repeat(1000), "{\"v\": 2}\n");
        Files.write(folder.resolve("cut"), Arrays.copyOf(lines, lines.length - 6));
        assertThat(failure("LOAD JSONL FROM 'cut' AS row RETURN row.v")).startsWith("Cannot load 'cut': ");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '~',
            textBlock =
                    """
                    ~~ | CSV
                    BZh9,b | CSV
                    PAR1,PAR2 | CSV
                    [id],[name] | CSV
                    {id},{name} | CSV
                    { "a": 1} | JSONL
                    ~ [ {}]~ | JSON
                    [] | JSON
                    """)
    void tellsTheFormatFromTheContent(String text, FileFormat format) throws IOException {
        write("plain", text);
        Files.write(folder.resolve("packed"), pack("zstd", "\uFEFF" + text));
        for (String name : List.of("plain", "packed")) {
            try (TextFile file = new ImportDirectory(folder).find(name, null)) {
                assertThat(FileFormat.of(file)).isEqualTo(format);
            }
        }
    }

    private static byte[] pack(String codec, String... parts) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        for (String part : parts) {
            try (OutputStream out =
                    codec.equals("zstd") ? new ZstdOutputStream(bytes) : new BZip2CompressorOutputStream(bytes)) {
                out.write(part.getBytes(UTF_8));
            }
        }
        return bytes.toByteArray();
    }
}
