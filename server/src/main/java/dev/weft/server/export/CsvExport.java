package dev.weft.server.export;

import dev.weft.api.Transaction;

import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.apache.commons.csv.QuoteMode;
import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/// A folder with a CSV file for each [Part], and the schema.
public final class CsvExport {
    public static final String NODE_FILES = "nodes-*.csv";
    public static final String RELATIONSHIP_FILES = "relationships-*.csv";

    /// It is written last, so an export that was cut short lacks it.
    public static final String SCHEMA_FILE = "schema.cypher";

    /// Quotes tell an empty text from a null.
    private static final CSVFormat DIALECT =
            CSVFormat.RFC4180.builder().setRecordSeparator('\n').setQuoteMode(QuoteMode.NON_NUMERIC).get();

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
            try (var out = new CSVPrinter(Files.newBufferedWriter(file, StandardOpenOption.CREATE_NEW), DIALECT)) {
                total = total.plus(part, write(part, out));
            }
        }
        Files.writeString(folder.resolve(SCHEMA_FILE), SchemaScript.of(snapshot), StandardOpenOption.CREATE_NEW);
        return total;
    }

    private long write(Part part, CSVPrinter out) throws IOException {
        CsvColumn names = new CsvColumn("", part.ofNodes() ? "LABEL" : "TYPE", raw);
        Map<String, Map<String, CsvColumn>> columns = new TreeMap<>();
        part.forEach(
                snapshot,
                entity -> {
                    names.survey(namesOf(part, entity));
                    entity.properties()
                            .forEach(
                                    (key, value) ->
                                            columns.computeIfAbsent(key, _ -> new TreeMap<>())
                                                    .computeIfAbsent(
                                                            CsvColumn.typeOf(value),
                                                            type -> new CsvColumn(key, type, raw))
                                                    .survey(value));
                });
        List<String> header = new ArrayList<>(part.ofNodes() ? List.of(":ID") : List.of(":START_ID", ":END_ID"));
        header.add(names.heading());
        columns.values().forEach(byType -> byType.values().forEach(column -> header.add(column.heading())));
        out.printRecord(header);
        return part.forEach(
                snapshot,
                entity -> {
                    List<@Nullable Object> row = new ArrayList<>(entity.ids());
                    row.add(names.field(namesOf(part, entity)));
                    columns.forEach(
                            (key, byType) -> {
                                Object value = entity.properties().get(key);
                                String own = value == null ? "" : CsvColumn.typeOf(value);
                                byType.forEach(
                                        (type, column) -> row.add(type.equals(own) ? column.field(value) : null));
                            });
                    out.printRecord(row);
                });
    }

    private static Object namesOf(Part part, Part.Entity entity) {
        return part.ofNodes() ? entity.names() : part.name();
    }
}
