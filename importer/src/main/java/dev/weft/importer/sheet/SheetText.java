package dev.weft.importer.sheet;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.importer.rows.RefilledStream;

import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.Row;
import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Iterator;
import java.util.stream.Stream;

/// A sheet as RFC 4180 text: a record for each row, and an empty line for each empty one.
///
/// A sheet does not store the empty cells that end a row, so each record is filled up to the widest one so far.
final class SheetText extends RefilledStream {
    private static final int MOST_ROWS = 1 << 20;

    /// A cell is quoted if it has any separator that a reader may try.
    private static final String SPECIAL = "\",;|\t\r\n";

    private final ReadableWorkbook book;
    private final Stream<Row> stream;
    private final Iterator<Row> rows;
    private final CellText spelling = new CellText();
    private int lines;
    private int widest;

    private SheetText(ReadableWorkbook book, Stream<Row> stream) {
        this.book = book;
        this.stream = stream;
        rows = stream.iterator();
    }

    /// It owns the workbook.
    static InputStream of(ReadableWorkbook book, String sheet) throws IOException {
        try {
            return new SheetText(book, book.findSheet(sheet).orElseThrow().openStream());
        } catch (IOException | RuntimeException failure) {
            book.close();
            throw failure;
        }
    }

    @Override
    protected @Nullable ByteBuffer next() throws IOException {
        try {
            return rows.hasNext() ? ByteBuffer.wrap(record(rows.next()).getBytes(UTF_8)) : null;
        } catch (RuntimeException failure) {
            throw Workbook.damaged(failure);
        }
    }

    @Override
    public void close() throws IOException {
        try (book) {
            stream.close();
        }
    }

    private String record(Row row) {
        int number = Math.max(row.getRowNum(), lines + 1);
        if (number > MOST_ROWS) {
            throw new IllegalArgumentException(
                    "a sheet has at most " + MOST_ROWS + " rows, and this has row " + number);
        }
        StringBuilder text = new StringBuilder().repeat('\n', number - lines - 1);
        lines = number;
        int separators = 0;
        boolean empty = true;
        for (int column = 0; column < row.getCellCount(); column++) {
            Cell cell = row.getCell(column);
            String field = cell == null ? "" : spelling.of(cell);
            if (!field.isEmpty()) {
                text.repeat(',', column - separators).append(quoted(field));
                separators = column;
                empty = false;
            }
        }
        widest = Math.max(widest, separators);
        return text.repeat(',', empty ? 0 : widest - separators).append('\n').toString();
    }

    private static String quoted(String field) {
        for (int at = 0; at < field.length(); at++) {
            if (SPECIAL.indexOf(field.charAt(at)) >= 0) {
                return '"' + field.replace("\"", "\"\"") + '"';
            }
        }
        return field;
    }
}
