package dev.weft.server.export;

import dev.weft.api.Transaction;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.value.ValueText;

import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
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
        final StringJoiner rows = new StringJoiner(",\n  ", "UNWIND [\n  ", "\n] AS row\n");
        int count;
    }

    private final Transaction snapshot;
    private final Writer out;

    /// By the clauses that take the rows.
    private final Map<String, Batch> batches = new LinkedHashMap<>();

    public CypherExport(Transaction snapshot, Writer out) {
        this.snapshot = snapshot;
        this.out = out;
    }

    public Exported write() throws IOException {
        out.write(requirePortable(SchemaScript.of(snapshot)));
        out.write("CREATE CONSTRAINT %1$s FOR (n:%1$s) REQUIRE n.%2$s IS UNIQUE;\n".formatted(LABEL, KEY));
        Exported total = new Exported(0, 0);
        for (Part part : Part.allOf(snapshot)) {
            total = total.plus(part, part.forEach(snapshot, entity -> add(part, entity)));
            flushAll();
        }
        out.write("DROP CONSTRAINT " + LABEL + ";\n");
        out.write(
                "MATCH (n:%1$s) CALL (n) { REMOVE n:%1$s, n.%2$s } IN TRANSACTIONS OF 10000 ROWS;\n"
                        .formatted(LABEL, KEY));
        out.flush();
        return total;
    }

    private void add(Part part, Part.Entity entity) throws IOException {
        String names =
                entity.names().stream()
                        .map(name -> ":" + ValueText.name(requirePortable(name)))
                        .collect(Collectors.joining());
        entity.properties().keySet().forEach(CypherExport::requirePortable);
        String clauses =
                part.ofNodes()
                        ? "CREATE (n" + names + ":" + LABEL + " {" + KEY + ": row[0]}) SET n += row[1];\n"
                        : "MATCH (a:"
                                + LABEL
                                + " {"
                                + KEY
                                + ": row[0]}), (b:"
                                + LABEL
                                + " {"
                                + KEY
                                + ": row[1]})\nCREATE (a)-[r"
                                + names
                                + "]->(b) SET r += row[2];\n";
        List<Object> row = new ArrayList<>(entity.ids());
        row.add(entity.properties());
        Batch batch = batches.computeIfAbsent(clauses, _ -> new Batch());
        batch.rows.add(ValueText.literal(row));
        if (++batch.count == BATCH_ROWS || batch.rows.length() > BATCH_CHARACTERS) {
            out.write(batch.rows + clauses);
            batches.remove(clauses);
        } else if (batches.size() > MOST_OPEN_BATCHES) {
            flushAll();
        }
    }

    private void flushAll() throws IOException {
        for (Map.Entry<String, Batch> batch : batches.entrySet()) {
            out.write(batch.getValue().rows + batch.getKey());
        }
        batches.clear();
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
