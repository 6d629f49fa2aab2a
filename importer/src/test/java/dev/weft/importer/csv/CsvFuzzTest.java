package dev.weft.importer.csv;

import static org.assertj.core.api.Assertions.assertThat;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/// The target of `build/fuzz Csv`. An input is a byte of options, a byte for the size of blocks, and a file. Blocks
/// must change nothing, and where Commons CSV accepts the file too, it must find the same rows.
public final class CsvFuzzTest {
    private static final List<String> DELIMITERS = List.of(",", "\t", "::", "§");
    private static final int HEADER = 4;
    private static final int ESCAPE = 8;
    private static final int NEO4J_RULES = 16;
    private static final int IGNORE_EXTRA = 32;
    private static final int IGNORE_BAD = 64;
    private static final int ROW_ABOVE = 128;

    @TempDir static Path scratch;

    public static void fuzzerInitialize(String[] arguments) {
        scratch = Path.of(arguments[0]);
    }

    public static void fuzzerTestOneInput(byte[] input) throws IOException {
        if (input.length < 2) {
            return;
        }
        int flags = input[0] & 0xFF;
        byte[] content = Arrays.copyOfRange(input, 2, input.length);
        Path file = Files.write(scratch.resolve("input.csv"), content);
        CsvOptions options = options(flags);
        Reading whole = read(file, options, 1 << 14);
        Reading inBlocks = read(file, options, 1 + (input[1] & 0xFF));
        assertThat(inBlocks.failure() == null).isEqualTo(whole.failure() == null);
        if (whole.failure() != null) {
            return;
        }
        assertThat(inBlocks).isEqualTo(whole);
        String text = new String(content, UTF_8);
        if (flags < HEADER && Arrays.equals(text.getBytes(UTF_8), content) && !text.startsWith("\uFEFF")) {
            Reading expected = Reading.byCommonsCsv(text, options.delimiter());
            if (expected.failure() == null) {
                assertThat(whole.rows()).isEqualTo(expected.rows());
            }
        }
    }

    public static List<byte[]> seeds() throws IOException {
        String planets = Files.readString(Path.of(System.getProperty("weft.test.data"), "sample", "planets.csv"));
        List<byte[]> seeds = new ArrayList<>();
        for (String text : List.of(planets, "a,b\r\n\"x,\n\"\"y\",\"\"\r\n\n3\",é🧵\r\"\\\"\",")) {
            for (int flags : new int[] {0, 1, 2, 3, HEADER, HEADER | NEO4J_RULES, ESCAPE | IGNORE_BAD}) {
                seeds.add(((char) flags + "\7" + text.replace(",", options(flags).delimiter())).getBytes(UTF_8));
            }
        }
        return seeds;
    }

    @Test
    void seedsPass() throws IOException {
        for (byte[] seed : seeds()) {
            fuzzerTestOneInput(seed);
        }
    }

    private static CsvOptions options(int flags) {
        return new CsvOptions(
                (flags & HEADER) != 0,
                DELIMITERS.get(flags % HEADER),
                null,
                (flags & ESCAPE) != 0 ? "\\" : null,
                null,
                (flags & NEO4J_RULES) == 0,
                (flags & IGNORE_EXTRA) != 0,
                (flags & IGNORE_BAD) != 0,
                flags / ROW_ABOVE);
    }

    private static Reading read(Path file, CsvOptions options, int blockBytes) {
        try {
            return Reading.of(file, null, options, List.of(), blockBytes, 1);
        } catch (WeftException refusal) {
            assertThat(refusal.code()).isNotEqualTo(ErrorCode.INTERNAL);
            return new Reading(List.of(), refusal.getMessage(), List.of());
        }
    }
}
