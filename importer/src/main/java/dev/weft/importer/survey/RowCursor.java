package dev.weft.importer.survey;

import dev.weft.importer.csv.CsvFile;
import dev.weft.importer.csv.CsvScanner;

import java.util.List;

/// Steps through a file's records one at a time, for when they are few or something has gone wrong.
public final class RowCursor implements AutoCloseable {
    private final CsvFile file;
    private final CsvScanner scanner;
    private int size;
    private int row = -1;

    public RowCursor(TextTable table) {
        this.file = table.open();
        this.scanner = file.newScanner();
    }

    public boolean next() {
        for (row++; row >= size; row = 0) {
            size = scanner.nextBatch();
            if (size == 0 && scanner.claim() == CsvScanner.NONE) {
                return false;
            }
        }
        return true;
    }

    /// What `linenumber()` gives for the record.
    public long number() {
        return scanner.recordNumber(row);
    }

    public long position() {
        return scanner.positionOf(row);
    }

    /// A null is the empty text here.
    public List<String> cells() {
        return scanner.cells(row);
    }

    @Override
    public void close() {
        try (file) {
            scanner.close();
        }
    }
}
