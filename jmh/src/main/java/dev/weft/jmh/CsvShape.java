package dev.weft.jmh;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;

/// The kinds of file that the benchmarks read.
public enum CsvShape {
    /// A tag, four integers and a price, as [FeedBenchmark] reads.
    NUMBERS("tiiiif"),
    /// A key that counts the rows, and an integer.
    NODES("ki"),
    /// Two node ids.
    EDGES("ii"),
    /// A hundred words of ten letters.
    WIDE("t".repeat(100)),
    /// An id and two quoted texts, some with commas, quotes, line breaks or letters beyond ASCII.
    QUOTED("iqq");

    /// Integers are drawn from below this.
    static final int INTEGERS = 2_000_000;

    private static final List<String> QUOTED_JOINTS = List.of(" ", " ", " ", ", ", "\"\"", "\n", "é");

    /// A letter for each field: key, text, integer, float or quoted text.
    final String fields;

    CsvShape(String fields) {
        this.fields = fields;
    }

    /// Writes a temporary file with no header.
    Path write(int rows) throws IOException {
        SplittableRandom random = new SplittableRandom(1);
        Path path = Files.createTempFile("weft-", ".csv");
        try (Writer out = Files.newBufferedWriter(path)) {
            for (int row = 0; row < rows; row++) {
                for (int field = 0; field < fields.length(); field++) {
                    out.write(value(fields.charAt(field), row, random));
                    out.write(field + 1 < fields.length() ? ',' : '\n');
                }
            }
        }
        return path;
    }

    private static String value(char kind, int row, SplittableRandom random) {
        return switch (kind) {
            case 'k' -> Integer.toString(row);
            case 'i' -> Integer.toString(random.nextInt(INTEGERS));
            case 'f' -> Double.toString(random.nextInt(100_000) / 100.0);
            case 'q' ->
                    '"' + word(random) + QUOTED_JOINTS.get(random.nextInt(QUOTED_JOINTS.size())) + word(random) + '"';
            default -> word(random);
        };
    }

    private static String word(SplittableRandom random) {
        char[] letters = new char[10];
        for (int at = 0; at < letters.length; at++) {
            letters[at] = (char) random.nextInt('a', 'z' + 1);
        }
        return new String(letters);
    }
}
