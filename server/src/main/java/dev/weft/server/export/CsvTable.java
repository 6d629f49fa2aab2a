package dev.weft.server.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.api.Transaction;
import dev.weft.engine.column.Column;

import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;

/// The file of one [Part]. It surveys every row before it prints the header, and then reads each row again.
final class CsvTable {
    private static final int BUFFER_CHARACTERS = 1 << 15;

    private final Part part;
    private final CsvColumn names;

    /// For each of the part's keys.
    private final CsvProperty[] properties;

    CsvTable(Part part, boolean raw) {
        this.part = part;
        names = new CsvColumn("", part.ofNodes() ? "LABEL" : "TYPE", raw);
        properties = part.keys().stream().map(key -> new CsvProperty(key, raw)).toArray(CsvProperty[]::new);
    }

    /// Returns the number of rows.
    long write(Transaction snapshot, OutputStream out) throws IOException {
        List<String> soleNames = part.soleNames();
        if (soleNames != null && part.keys().isEmpty()) {
            names.survey(valueOf(soleNames));
        } else {
            part.forEach(snapshot, new Survey());
        }
        var printer = new Printer(out);
        long count = part.forEach(snapshot, printer);
        printer.flush();
        return count;
    }

    private Object valueOf(List<String> labelsOrType) {
        return part.ofNodes() ? labelsOrType : part.name();
    }

    private final class Survey implements EntityVisitor {
        private List<String> latestNames = List.of();

        @Override
        public void begin(long[] ids, List<String> own) {
            if (!own.equals(latestNames)) {
                latestNames = own;
                names.survey(valueOf(own));
            }
        }

        @Override
        public void property(int key, Column values, int row) {
            properties[key].columnFor(values, row).survey(values, row);
        }

        @Override
        public void end() {}
    }

    private final class Printer implements EntityVisitor {
        private final OutputStream out;
        private final StringBuilder text = new StringBuilder();
        private final StringBuilder namesField = new StringBuilder();
        private final int width;

        /// Most rows have the labels or the type of the row before.
        private List<String> latestNames = List.of();

        /// How many of the row's properties' fields have been written.
        private int fields;

        /// It starts with the header.
        Printer(OutputStream out) {
            this.out = out;
            List<CsvColumn> columns = new ArrayList<>();
            for (CsvProperty property : properties) {
                columns.addAll(property.columns());
            }
            text.append(part.ofNodes() ? "\":ID{id-type:long}\"," : "\":START_ID\",\":END_ID\",");
            names.printHeading(text);
            for (CsvColumn column : columns) {
                column.place = fields++;
                column.printHeading(text.append(','));
            }
            text.append('\n');
            width = columns.size();
        }

        @Override
        public void begin(long[] ids, List<String> own) {
            for (long id : ids) {
                text.append(id).append(',');
            }
            if (!own.equals(latestNames)) {
                latestNames = own;
                namesField.setLength(0);
                names.print(valueOf(own), namesField);
            }
            text.append(namesField);
            fields = 0;
        }

        @Override
        public void property(int key, Column values, int row) {
            CsvColumn column = properties[key].columnFor(values, row);
            column.print(values, row, text.repeat(',', column.place + 1 - fields));
            fields = column.place + 1;
        }

        @Override
        public void end() throws IOException {
            text.repeat(',', width - fields).append('\n');
            if (text.length() > BUFFER_CHARACTERS) {
                flush();
            }
        }

        void flush() throws IOException {
            out.write(text.toString().getBytes(UTF_8));
            text.setLength(0);
        }
    }
}
