package dev.weft.server.export;

import dev.weft.api.Transaction;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.value.ValueText;

import java.io.IOException;
import java.io.Writer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/// A script that builds the graph in batches. Nodes wear a label and an id of the script's own until it ends.
public final class CypherExport {
    private static final int BATCH_ROWS = 1000;
    private static final int BATCH_CHARACTERS = 1 << 18;

    /// Of label sets, whose batches are filled side by side.
    private static final int MOST_OPEN_BATCHES = 64;

    private static final String LABEL = "`weft export`";
    private static final String KEY = "`weft export id`";

    private static final class Batch {
        final StringBuilder rows = new StringBuilder("UNWIND [");
        int count;
    }

    private final Transaction snapshot;
    private final Writer out;

    /// By the labels, or the type, that the rows share.
    private final Map<List<String>, Batch> batches = new LinkedHashMap<>();

    public CypherExport(Transaction snapshot, Writer out) {
        this.snapshot = snapshot;
        this.out = out;
    }

    public Exported write() throws IOException {
        out.write(requirePortable(SchemaScript.of(snapshot)));
        out.write("CREATE CONSTRAINT %1$s FOR (n:%1$s) REQUIRE n.%2$s IS UNIQUE;\n".formatted(LABEL, KEY));
        Exported total = new Exported(0, 0);
        for (Part part : Part.allOf(snapshot)) {
            total = total.plus(part, part.forEach(snapshot, new Rows(part)));
            flushAll(part);
        }
        out.write("DROP CONSTRAINT " + LABEL + ";\n");
        out.write(
                "MATCH (n:%1$s) CALL (n) { REMOVE n:%1$s, n.%2$s } IN TRANSACTIONS OF 10000 ROWS;\n"
                        .formatted(LABEL, KEY));
        out.flush();
        return total;
    }

    /// Adds each node or relationship to the batch for its labels or its type.
    private final class Rows implements EntityVisitor {
        private final Part part;
        private final List<String> keys;
        private List<String> names = List.of();
        private Batch batch = new Batch();
        private String separator = "";

        Rows(Part part) {
            this.part = part;
            keys = part.keys().stream().map(key -> spell(key) + ": ").toList();
        }

        @Override
        public void begin(long[] ids, List<String> own) {
            names = own;
            batch = batches.computeIfAbsent(names, _ -> new Batch());
            batch.rows.append(batch.count == 0 ? "\n  [" : ",\n  [");
            for (long id : ids) {
                batch.rows.append(id).append(", ");
            }
            batch.rows.append('{');
            separator = "";
        }

        @Override
        public void property(int key, Column values, int row) {
            batch.rows.append(separator).append(keys.get(key));
            separator = ", ";
            if (values.kind() == ColumnKind.INTEGER) {
                batch.rows.append(values.words()[row]);
            } else {
                batch.rows.append(ValueText.literal(values.get(row)));
            }
        }

        @Override
        public void end() throws IOException {
            batch.rows.append("}]");
            if (++batch.count == BATCH_ROWS || batch.rows.length() > BATCH_CHARACTERS) {
                flush(part, names, batch);
                batches.remove(names);
            } else if (batches.size() > MOST_OPEN_BATCHES) {
                flushAll(part);
            }
        }
    }

    private void flushAll(Part part) throws IOException {
        for (Map.Entry<List<String>, Batch> batch : batches.entrySet()) {
            flush(part, batch.getKey(), batch.getValue());
        }
        batches.clear();
    }

    private void flush(Part part, List<String> names, Batch batch) throws IOException {
        String clauses =
                part.ofNodes()
                        ? "CREATE (n%3$s:%1$s {%2$s: row[0]}) SET n += row[1];\n"
                        : "MATCH (a:%1$s {%2$s: row[0]}), (b:%1$s {%2$s: row[1]})\nCREATE (a)-[r%3$s]->(b) SET r += row[2];\n";
        String spelled = names.stream().map(name -> ":" + spell(name)).collect(Collectors.joining());
        out.append(batch.rows).append("\n] AS row\n").append(clauses.formatted(LABEL, KEY, spelled));
    }

    private static String spell(String name) {
        return ValueText.name(requirePortable(name));
    }

    /// Neo4j reads a backslash and a `u` as an escape even between backticks, where it could end the name.
    private static String requirePortable(String names) {
        if (names.contains("\\u")) {
            throw new WeftException(
                    ErrorCode.ARGUMENT,
                    "A name in %s has a backslash before a u, which Neo4j would misread. Rename it, or export with --format csv."
                            .formatted(ValueText.brief(names)));
        }
        return names;
    }
}
