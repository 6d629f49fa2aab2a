package dev.weft.bulk;

import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.importer.survey.RowCursor;

import java.util.ArrayList;
import java.util.List;

/// What an import would make of its first file, for a program to show.
///
/// @param rows how many the file has
/// @param notes what was taken for granted about the files
/// @param script the Cypher that would import them
public record Preview(long rows, List<Column> columns, List<String> notes, String script) {
    /// One column of the file.
    ///
    /// @param property the key that it is stored under, or the empty text
    /// @param use its type, and what else it is for, such as `integer, the key`
    public record Column(String property, String use) {}

    /// The start of a file as it stands, which can be read even where the import has questions about the rest.
    ///
    /// @param rows empty unless the file is text
    public record Sample(List<String> titles, List<List<String>> rows) {
        static Sample of(Table table, int count) {
            List<List<String>> rows = new ArrayList<>();
            if (table.text != null) {
                try (RowCursor cursor = new RowCursor(table.text)) {
                    while (rows.size() < count && cursor.next()) {
                        rows.add(cursor.cells());
                    }
                }
            }
            return new Sample(table.fields.stream().map(field -> field.title.strip()).toList(), rows);
        }
    }

    static Preview of(ImportPlan plan) {
        Table table = first(plan.nodes().isEmpty() ? plan.relationships() : plan.nodes());
        List<Column> columns =
                table.fields.stream().map(field -> new Column(field.property, ImportPlan.useOf(table, field))).toList();
        return new Preview(table.rows, columns, plan.notes(), plan.describe());
    }

    static Table first(List<Table> tables) {
        if (tables.isEmpty()) {
            throw new WeftException(ErrorCode.ARGUMENT, "The file is empty: it has not even a header.");
        }
        return tables.getFirst();
    }
}
