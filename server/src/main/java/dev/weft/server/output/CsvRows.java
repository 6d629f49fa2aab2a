package dev.weft.server.output;

import org.apache.commons.csv.CSVFormat;
import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;

/// RFC 4180 with a header, and line feeds. Null is an empty field.
public final class CsvRows implements RowWriter {
    private static final CSVFormat DIALECT = CSVFormat.RFC4180.builder().setRecordSeparator('\n').get();

    private final Writer out;
    private final boolean raw;

    /// If it is `raw`, text that a spreadsheet would run is written as it is.
    public CsvRows(List<String> columns, Writer out, boolean raw) throws IOException {
        this.raw = raw;
        this.out = out;
        write(new ArrayList<>(columns));
    }

    @Override
    public void write(List<@Nullable Object> row) throws IOException {
        for (int column = 0; column < row.size(); column++) {
            Object value = row.get(column);
            String text =
                    switch (value) {
                        case null ->
                                row.size() == 1 ? "" : null; // Alone it needs quotes, as readers skip an empty line.
                        case String own -> !raw && Formulas.isFormula(own) ? Formulas.GUARD + own : own;
                        default -> CellText.of(value);
                    };
            DIALECT.print(text, out, column == 0);
        }
        DIALECT.println(out);
    }

    @Override
    public void end() throws IOException {
        out.flush();
    }
}
