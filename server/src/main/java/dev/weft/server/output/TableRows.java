package dev.weft.server.output;

import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/// Aligned columns. The first rows set the widths; a later cell that is wider pushes its own line out.
final class TableRows implements RowWriter {
    private static final int MEASURED_ROWS = 1000;

    /// One long text must not pad every other row to its length.
    private static final int MAX_PADDED_WIDTH = 80;

    private static final String SPACES = " ".repeat(MAX_PADDED_WIDTH + 1);

    private final Writer out;
    private final int[] widths;
    private final List<String[]> held = new ArrayList<>();
    private boolean measuring = true;

    TableRows(List<String> columns, Writer out) throws IOException {
        this.out = out;
        this.widths = new int[columns.size()];
        write(new ArrayList<>(columns));
    }

    @Override
    public void write(List<@Nullable Object> row) throws IOException {
        String[] cells = new String[widths.length];
        Arrays.setAll(cells, column -> TerminalText.oneLine(CellText.of(row.get(column))));
        if (!measuring) {
            writeLine(cells);
            return;
        }
        held.add(cells);
        for (int column = 0; column < widths.length; column++) {
            widths[column] = Math.clamp(TerminalText.width(cells[column]), widths[column], MAX_PADDED_WIDTH);
        }
        if (held.size() > MEASURED_ROWS) {
            release();
        }
    }

    @Override
    public void end() throws IOException {
        if (measuring) {
            release();
        }
        writeRule();
    }

    private void release() throws IOException {
        measuring = false;
        writeRule();
        writeLine(held.removeFirst());
        if (!held.isEmpty()) {
            writeRule();
        }
        for (String[] cells : held) {
            writeLine(cells);
        }
        held.clear();
    }

    private void writeLine(String[] cells) throws IOException {
        for (int column = 0; column < widths.length; column++) {
            out.append("| ").append(cells[column]);
            out.write(SPACES, 0, Math.max(0, widths[column] - TerminalText.width(cells[column])) + 1);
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
