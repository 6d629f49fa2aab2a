package dev.weft.server.export;

import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.QuoteMode;
import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/// The columns of one exported file. It surveys every row before it prints the header, and then each row again.
final class CsvTable {
    /// Quotes tell an empty text from a null.
    private static final CSVFormat DIALECT =
            CSVFormat.RFC4180.builder().setRecordSeparator('\n').setQuoteMode(QuoteMode.NON_NUMERIC).get();

    private final Part part;
    private final boolean raw;
    private final CsvColumn names;

    /// By key, and then by type.
    private final Map<String, Map<String, CsvColumn>> columns = new HashMap<>();

    /// Most rows have the labels or the type of the row before.
    private List<String> latestNames = List.of();

    private String latestField = "";
    private @Nullable Object[] fields = {};

    CsvTable(Part part, boolean raw) {
        this.part = part;
        this.raw = raw;
        names = new CsvColumn("", part.ofNodes() ? "LABEL" : "TYPE", raw);
    }

    void survey(Entity entity) {
        if (hasNewNames(entity)) {
            names.survey(namesOf(entity));
        }
        for (int i = 0; i < entity.keys.size(); i++) {
            columnOf(entity, i).survey(entity.values.get(i));
        }
    }

    void printHeader(StringBuilder out) throws IOException {
        List<String> header =
                new ArrayList<>(part.ofNodes() ? List.of(":ID{id-type:long}") : List.of(":START_ID", ":END_ID"));
        header.add(names.heading());
        int first = header.size();
        for (Map<String, CsvColumn> byType : new TreeMap<>(columns).values()) {
            for (CsvColumn column : new TreeMap<>(byType).values()) {
                column.place = header.size() - first;
                header.add(column.heading());
            }
        }
        DIALECT.printRecord(out, header.toArray());
        fields = new Object[header.size() - first];
        latestNames = List.of();
    }

    void print(Entity entity, StringBuilder out) throws IOException {
        for (long id : entity.ids) {
            out.append(id).append(DIALECT.getDelimiterString());
        }
        if (hasNewNames(entity)) {
            latestField = DIALECT.format(names.field(namesOf(entity)));
        }
        out.append(entity.names.isEmpty() ? "" : latestField);
        for (int i = 0; i < entity.keys.size(); i++) {
            CsvColumn column = columnOf(entity, i);
            fields[column.place] = column.field(entity.values.get(i));
        }
        for (Object field : fields) {
            DIALECT.print(field, out, false);
        }
        Arrays.fill(fields, null);
        out.append(DIALECT.getRecordSeparator());
    }

    private CsvColumn columnOf(Entity entity, int property) {
        String key = entity.keys.get(property);
        return columns.computeIfAbsent(key, _ -> new HashMap<>())
                .computeIfAbsent(CsvColumn.typeOf(entity.values.get(property)), type -> new CsvColumn(key, type, raw));
    }

    private boolean hasNewNames(Entity entity) {
        boolean changed = !latestNames.equals(entity.names);
        latestNames = changed ? List.copyOf(entity.names) : latestNames;
        return changed;
    }

    private Object namesOf(Entity entity) {
        return part.ofNodes() ? entity.names : part.name();
    }
}
