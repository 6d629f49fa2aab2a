package dev.weft.server.export;

import dev.weft.api.Transaction;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/// A folder with a CSV file for each [Part], and the schema.
public final class CsvExport {
    public static final String NODE_FILES = "nodes-*.csv";
    public static final String RELATIONSHIP_FILES = "relationships-*.csv";

    /// It is written last, so an export that was cut short lacks it.
    public static final String SCHEMA_FILE = "schema.cypher";

    private static final int LONGEST_NAME = 40;

    private final Transaction snapshot;
    private final boolean raw;

    /// If it is `raw`, text that a spreadsheet would run is written as it is.
    public CsvExport(Transaction snapshot, boolean raw) {
        this.snapshot = snapshot;
        this.raw = raw;
    }

    public Exported writeTo(Path folder) throws IOException {
        Exported total = new Exported(0, 0);
        int number = 0;
        for (Part part : Part.allOf(snapshot)) {
            String hint = part.name().replaceAll("\\W+", "_");
            String name =
                    ++number + (hint.isEmpty() ? "" : "-") + hint.substring(0, Math.min(hint.length(), LONGEST_NAME));
            Path file = folder.resolve((part.ofNodes() ? NODE_FILES : RELATIONSHIP_FILES).replace("*", name));
            try (OutputStream out = Files.newOutputStream(file, StandardOpenOption.CREATE_NEW)) {
                total = total.plus(part, new CsvTable(part, raw).write(snapshot, out));
            }
        }
        Files.writeString(folder.resolve(SCHEMA_FILE), SchemaScript.of(snapshot), StandardOpenOption.CREATE_NEW);
        return total;
    }
}
