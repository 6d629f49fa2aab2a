package dev.weft.server.output;

import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;

/// Aligned columns. The first rows set the widths; a later cell that is wider pushes its own line out.
final class TableRows implements RowWriter {
    private static final int MEASURED_ROWS = 1000;

    /// One long text must not pad every other row to its length.
    private static final int MAX_PADDED_WIDTH = 80;

    private final Writer out;
    private final int[] widths;
    private final List<List<String>> held = new ArrayList<>();
    private boolean measuring = true;

    TableRows(List<String> columns, Writer out) throws IOException {
        this.out = out;
        this.widths = new int[columns.size()];
        add(columns);
    }

    @Override
    public void write(List<@Nullable Object> row) throws IOException {
        add(row.stream().map(CellText::of).toList());
    }

    @Override
    public void end() throws IOException {
        if (measuring) {
            release();
        }
        writeRule();
    }

    private void add(List<String> texts) throws IOException {
        List<String> cells = texts.stream().map(TerminalText::oneLine).toList();
        if (!measuring) {
            writeLine(cells);
            return;
        }
        held.add(cells);
        for (int column = 0; column < widths.length; column++) {
            widths[column] = Math.clamp(TerminalText.width(cells.get(column)), widths[column], MAX_PADDED_WIDTH);
        }
        if (held.size() > MEASURED_ROWS) {
            release();
        }
    }

    private void release() throws IOException {
        measuring = false;
        writeRule();
        writeLine(held.removeFirst());
        if (!held.isEmpty()) {
            writeRule();
        }
        for (List<String> cells : held) {
            writeLine(cells);
        }
        held.clear();
    }

    private void writeLine(List<String> cells) throws IOException {
        for (int column = 0; column < widths.length; column++) {
            String cell = cells.get(column);
            out.append("| ")
                    .append(cell)
                    .append(" ".repeat(Math.max(0, widths[column] - TerminalText.width(cell)) + 1));
        }
        out.write("|\n");
    }

    private void writeRule() throws IOException {
        for (int width : widths) {
            out.append('+').append("-".repeat(width + 2));
        }
        out.write("+\n");
    }
}
