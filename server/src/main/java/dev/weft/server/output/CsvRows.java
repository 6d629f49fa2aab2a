package dev.weft.server.output;

import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;

/// RFC 4180 with a header, and line feeds. Null is an empty field.
public final class CsvRows implements RowWriter {
    private static final CSVFormat DIALECT = CSVFormat.RFC4180.builder().setRecordSeparator('\n').get();

    private final CSVPrinter printer;
    private final boolean raw;

    /// If it is `raw`, text that a spreadsheet would run is written as it is.
    public CsvRows(List<String> columns, Writer out, boolean raw) throws IOException {
        this.raw = raw;
        printer = new CSVPrinter(out, DIALECT);
        write(new ArrayList<>(columns));
    }

    @Override
    public void write(List<@Nullable Object> row) throws IOException {
        for (Object value : row) {
            printer.print(
                    switch (value) {
                        case null ->
                                row.size() == 1 ? "" : null; // Alone it needs quotes, as readers skip an empty line.
                        case String text -> !raw && Formulas.isFormula(text) ? Formulas.GUARD + text : text;
                        default -> CellText.of(value);
                    });
        }
        printer.println();
    }

    @Override
    public void end() throws IOException {
        printer.flush();
    }
}
