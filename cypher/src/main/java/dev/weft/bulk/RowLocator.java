package dev.weft.bulk;

import dev.weft.importer.source.LineCounter;
import dev.weft.importer.survey.RowCursor;

import org.jspecify.annotations.Nullable;

import java.util.List;

/// Turns the ascending numbers of a table's records into their lines and their cells, in one pass.
final class RowLocator implements AutoCloseable {
    private final Table table;
    private @Nullable RowCursor rows;
    private @Nullable LineCounter lines;

    RowLocator(Table table) {
        this.table = table;
    }

    SkippedRow skipped(long record, String reason) {
        if (table.text == null) {
            return new SkippedRow(table.file.address(), record, reason, List.of());
        }
        if (rows == null || lines == null) {
            rows = new RowCursor(table.text);
            lines = new LineCounter(table.file);
        }
        do {
            if (!rows.next()) {
                throw Loader.changed(table);
            }
        } while (rows.number() < record);
        return new SkippedRow(table.file.address(), lines.lineAt(rows.position()), reason, rows.cells());
    }

    @Override
    public void close() {
        try (RowCursor _ = rows;
                LineCounter _ = lines) {
            rows = null;
        }
    }
}
