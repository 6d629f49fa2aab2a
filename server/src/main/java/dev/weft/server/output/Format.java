package dev.weft.server.output;

import java.io.IOException;
import java.io.Writer;
import java.util.List;

public enum Format {
    TABLE,
    CSV,
    JSON;

    RowWriter begin(List<String> columns, Writer out, boolean raw) throws IOException {
        return switch (this) {
            case TABLE -> new TableRows(columns, out);
            case CSV -> new CsvRows(columns, out, raw);
            case JSON -> new JsonRows(columns, out);
        };
    }
}
