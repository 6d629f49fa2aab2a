package dev.weft.importer.csv;

import static org.assertj.core.api.Assertions.assertThat;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.engine.bytes.Bytes;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;

/// Random files, cut into blocks of any size and read by any number of threads.
class ScannerPropertyTest {
    private static final int SEEDS = 400;
    private static final List<String> DELIMITERS = List.of(",", ",", ",", "\t", "::", "§", "\0");
    private static final List<String> LINE_BREAKS = List.of("\n", "\r\n", "\r", "\n\n");

    /// The bytes of these letters differ from a comma, a line feed and a carriage return only in the high bit.
    private static final String NEAR_MISSES = "¬Êč";

    @TempDir Path folder;
    private SplittableRandom random;

    @Test
    void readsWellFormedFilesAsCommonsCsvDoes() throws IOException {
        for (int seed = 0; seed < SEEDS; seed++) {
            random = new SplittableRandom(seed);
            String delimiter = pick(DELIMITERS);
            String text = wellFormed(delimiter);
            Reading reading = readAtRandom(text, options(delimiter, null, false));
            assertThat(reading.failure()).as("seed %d", seed).isNull();
            assertThat(reading.rows()).as("seed %d", seed).isEqualTo(Reading.byCommonsCsv(text, delimiter).rows());
        }
    }

    @Test
    void stopsAtTheSameRecordAsCommonsCsv() throws IOException {
        for (int seed = 0; seed < SEEDS; seed++) {
            random = new SplittableRandom(seed);
            String text = soup(List.of("a", "b", ",", ",", "\"", "\"", "\"\"", "\n", "\r", "é"), 60);
            Reading expected = Reading.byCommonsCsv(text, ",");
            Reading reading = readAtRandom(text, options(",", null, false));
            assertThat(reading.rows()).as("seed %d", seed).isEqualTo(expected.rows());
            assertThat(reading.failure() == null).as("seed %d", seed).isEqualTo(expected.failure() == null);
        }
    }

    @Test
    void blocksAndThreadsChangeNothingInAnyText() throws IOException {
        for (int seed = 0; seed < 2 * SEEDS; seed++) {
            random = new SplittableRandom(seed);
            String delimiter = pick(List.of(",", "::", ":,:"));
            CsvOptions options = options(delimiter, random.nextBoolean() ? "\\" : null, random.nextInt(4) > 0);
            String text = soup(List.of("a", ":", ",", delimiter, "\"", "\"", "\\", "\n", "\r\n"), 200);
            Reading inPieces = readAtRandom(text, options);
            Reading whole = Reading.of(folder.resolve("random.csv"), null, options, List.of(), 4096, 1);
            assertThat(inPieces).as("seed %d", seed).isEqualTo(whole);
        }
    }

    @Test
    void validatesUtf8AsTheJdkDoes() {
        random = new SplittableRandom(1);
        int[] edges = {
            0x41, 0x7F, 0x80, 0x8F, 0x90, 0x9F, 0xA0, 0xBF, 0xC0, 0xC1, 0xC2, 0xDF, 0xE0, 0xED, 0xEF, 0xF0, 0xF4, 0xF5,
            0xFF
        };
        for (int round = 0; round < 200_000; round++) {
            int length = random.nextInt(1, 14);
            byte[] bytes = new byte[length + Bytes.PADDING];
            for (int at = Math.max(0, length - 5); at < length - 1; at++) {
                bytes[at] = (byte) edges[random.nextInt(edges.length)];
            }
            ByteBuffer decoded = ByteBuffer.wrap(bytes, 0, length);
            UTF_8.newDecoder().decode(decoded, CharBuffer.allocate(length), true);
            assertThat(Utf8.firstInvalid(bytes, 0, length)).isEqualTo(decoded.position());
        }
    }

    private Reading readAtRandom(String text, CsvOptions options) throws IOException {
        Path path = folder.resolve("random.csv");
        try (OutputStream file = Files.newOutputStream(path);
                OutputStream out = random.nextInt(5) == 0 ? new GZIPOutputStream(file) : file) {
            out.write(text.getBytes(UTF_8));
        }
        int smallest = 1 + text.length() / 200;
        int blockBytes = random.nextInt(smallest, smallest * (random.nextBoolean() ? 16 : 300));
        return Reading.of(path, null, options, List.of(), blockBytes, random.nextInt(1, 5));
    }

    private String wellFormed(String delimiter) {
        int quotedPercent = pick(List.of(0, 0, 1, 50, 100));
        List<String> plain = new ArrayList<>(List.of("a", "12345", " ", "\\", NEAR_MISSES, "東", "🙂"));
        if (quotedPercent > 0 && random.nextInt(3) == 0) {
            plain.add("3\"");
        }
        List<String> quoted = List.of("a", "\"\"", delimiter, "\n", "\r\n", "\\", "é", "x".repeat(70));
        int width = random.nextInt(1, 6);
        boolean ragged = random.nextBoolean();
        StringJoiner text = new StringJoiner(pick(LINE_BREAKS), "", random.nextBoolean() ? "\n" : "");
        for (int row = random.nextInt(random.nextInt(20) == 0 ? 3000 : 40); row > 0; row--) {
            StringJoiner record = new StringJoiner(delimiter);
            for (int field = ragged ? random.nextInt(1, 6) : width; field > 0; field--) {
                record.add(random.nextInt(100) < quotedPercent ? '"' + soup(quoted, 5) + '"' : soup(plain, 4));
            }
            text.add(record.toString());
        }
        return text.toString();
    }

    private String soup(List<String> parts, int most) {
        return Stream.generate(() -> pick(parts)).limit(random.nextInt(most)).collect(Collectors.joining());
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static CsvOptions options(String delimiter, String escape, boolean ignoreBad) {
        return new CsvOptions(false, delimiter, null, escape, null, true, false, ignoreBad, 0);
    }
}
