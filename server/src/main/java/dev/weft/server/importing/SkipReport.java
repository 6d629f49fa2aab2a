package dev.weft.server.importing;

import dev.weft.bulk.SkippedRow;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.server.output.CsvRows;

import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/// Lists the skipped rows in a CSV file, which is made only if there are any.
final class SkipReport implements Consumer<SkippedRow>, AutoCloseable {
    private final Path file;
    private @Nullable Writer out;
    private @Nullable CsvRows rows;

    SkipReport(Path file) {
        this.file = file;
    }

    /// A failure ends the import, so that no row goes missing without a trace.
    @Override
    public void accept(SkippedRow row) {
        List<@Nullable Object> record = new ArrayList<>(List.of(row.file(), row.line(), row.reason()));
        record.addAll(row.cells());
        try {
            if (rows == null) {
                out = Files.newBufferedWriter(file);
                rows = new CsvRows(List.of("file", "line", "reason", "row"), out, false);
            }
            rows.write(record);
            rows.end();
        } catch (IOException e) {
            throw new WeftException(
                    ErrorCode.EXTERNAL_RESOURCE,
                    "Cannot write the report " + file + ". Name another with --report-file.",
                    null,
                    e);
        }
    }

    @Override
    public void close() throws IOException {
        if (out != null) {
            out.close();
        }
    }
}
