package dev.weft.server.export;

import dev.weft.api.Transaction;

import org.jspecify.annotations.Nullable;

import java.util.List;

/// The statements that make a graph's indexes and constraints, and change nothing where those are there already.
final class SchemaScript {
    private SchemaScript() {}

    static String of(Transaction snapshot) {
        var script = new StringBuilder();
        List<String> listings =
                List.of(
                        "SHOW CONSTRAINTS YIELD name, createStatement",
                        "SHOW INDEXES YIELD name, createStatement, type, owningConstraint WHERE type <> 'LOOKUP' AND owningConstraint IS NULL");
        for (String listing : listings) {
            for (List<@Nullable Object> row : snapshot.query(listing).rows()) {
                String statement = String.valueOf(row.get(1));
                int afterName = statement.indexOf('`') + String.valueOf(row.get(0)).replace("`", "``").length() + 2;
                script.append(statement, 0, afterName)
                        .append(" IF NOT EXISTS")
                        .append(statement.substring(afterName))
                        .append(";\n");
            }
        }
        return script.toString();
    }
}
