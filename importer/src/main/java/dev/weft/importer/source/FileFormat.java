package dev.weft.importer.source;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;

/// What a file holds once it is unpacked. A sheet of a workbook counts as CSV.
public enum FileFormat {
    CSV,
    PARQUET,
    /// An object on each line. By its first bytes, a file that is one object counts as this too.
    JSONL,
    /// One array of objects, by itself or within an object.
    JSON;

    private static final int LOOK_BYTES = 4096;

    /// Tells the format from the first bytes. Text that merely starts with a bracket, as in `[id],[name]`, is CSV.
    public static FileFormat of(TextFile file) {
        ByteBuffer head = ByteBuffer.allocate(LOOK_BYTES);
        try (TextInput input = file.open()) {
            input.read(file.start(), head);
        } catch (IOException e) {
            throw file.unreadable(e);
        }
        String text = StandardCharsets.ISO_8859_1.decode(head.flip()).toString();
        if ((text.startsWith("PAR1") || text.startsWith("PARE")) && text.chars().anyMatch(FileFormat::isBinary)) {
            return PARQUET;
        }
        String first = text.stripLeading();
        String second = first.isEmpty() ? "" : first.substring(1).stripLeading();
        if (first.startsWith("{") && (second.startsWith("\"") || second.startsWith("}"))) {
            return JSONL;
        }
        return first.startsWith("[") && (second.startsWith("{") || second.strip().equals("]")) ? JSON : CSV;
    }

    /// Refuses a file that plainly has another format, and says how to load it. Faulty JSON is for its reader to judge.
    public void require(TextFile file) {
        FileFormat found = of(file);
        boolean fits = found == this || (found == CSV && this != PARQUET) || (found == JSONL && this == JSON);
        if (!fits) {
            throw file.unreadable(
                    found == CSV
                            ? "it is no Parquet file, as it does not start with PAR1. If it is text, use LOAD CSV."
                            : "its format is %s, not %s. Use LOAD %s.".formatted(found, this, found));
        }
    }

    private static boolean isBinary(int character) {
        return character < '\t';
    }
}
