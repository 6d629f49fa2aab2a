package dev.weft.server.shell;

import dev.weft.server.output.CellText;
import dev.weft.server.output.RowWriter;
import dev.weft.server.output.TerminalText;

import org.jline.utils.AttributedStyle;
import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/// A table that is no wider than the screen. The widest columns give way first, and their values wrap; if they would be
/// too narrow to read, each row becomes a list of its values. A long result is laid out a page at a time.
final class FittedTable implements RowWriter {
    /// @param text safe for a terminal
    /// @param flushRight for numbers
    record Cell(String text, AttributedStyle style, boolean flushRight) {}

    private static final int PAGE_ROWS = 1000;
    private static final int NARROWEST_COLUMN = 14;

    /// The rows of a page share this many lines, so that one row may show far more of a long value than a hundred do.
    private static final int PAGE_LINES = 100;

    private static final int FEWEST_LINES = 4;

    private final Screen screen;
    private final List<Cell> header;
    private final List<List<Cell>> page = new ArrayList<>();
    private long rowsPrinted;
    private boolean cut;

    FittedTable(Screen screen, List<String> columns) {
        this.screen = screen;
        header = columns.stream().map(name -> new Cell(TerminalText.oneLine(name), Screen.BOLD, false)).toList();
    }

    @Override
    public void write(List<@Nullable Object> row) {
        add(row.stream().map(this::cell).toList());
    }

    void add(List<Cell> row) {
        if (page.size() == PAGE_ROWS) {
            printPage();
        }
        page.add(row);
    }

    @Override
    public void end() {
        printPage();
        if (cut) {
            screen.printWrapped(Screen.WARNING, "Long values are cut", "; :format json shows them whole.");
        }
    }

    private Cell cell(@Nullable Object value) {
        int mostShown = PAGE_LINES * screen.width();
        String text = CellText.of(value, mostShown);
        if (text.length() > mostShown) {
            text = text.substring(0, mostShown) + "…";
        }
        return new Cell(
                TerminalText.oneLine(text), value == null ? Screen.FAINT : Screen.PLAIN, value instanceof Number);
    }

    private void printPage() {
        int[] widths = new int[header.size()];
        for (int column = 0; column < widths.length; column++) {
            widths[column] = TerminalText.width(header.get(column).text());
            for (List<Cell> row : page) {
                widths[column] = Math.max(widths[column], TerminalText.width(row.get(column).text()));
            }
        }
        if (narrow(widths, screen.width() - 3 * widths.length - 1)) {
            printGrid(widths);
        } else {
            printLists();
        }
        rowsPrinted += page.size();
        page.clear();
    }

    /// Gives each column, from the narrowest up, an equal share of the room that is left. False if that is too little.
    private static boolean narrow(int[] widths, int room) {
        List<Integer> columns =
                IntStream.range(0, widths.length)
                        .boxed()
                        .sorted(Comparator.comparingInt(column -> widths[column]))
                        .toList();
        int left = room;
        for (int i = 0; i < widths.length; i++) {
            int share = left / (widths.length - i);
            int column = columns.get(i);
            if (share < Math.min(widths[column], NARROWEST_COLUMN)) {
                return false;
            }
            widths[column] = Math.min(widths[column], share);
            left -= widths[column];
        }
        return true;
    }

    private void printGrid(int[] widths) {
        List<List<String>> rows = page.stream().map(row -> lines(row, widths)).toList();
        boolean wraps = rows.stream().anyMatch(lines -> lines.size() > 1);
        printRule('┌', '┬', '┐', widths);
        lines(header, widths).forEach(screen::println);
        for (int i = 0; i < rows.size(); i++) {
            if (i == 0 || wraps) {
                printRule('├', '┼', '┤', widths);
            }
            rows.get(i).forEach(screen::println);
        }
        printRule('└', '┴', '┘', widths);
    }

    private List<String> lines(List<Cell> row, int[] widths) {
        List<List<String>> wrapped =
                IntStream.range(0, widths.length).mapToObj(column -> wrap(row.get(column), widths[column])).toList();
        int height = wrapped.stream().mapToInt(List::size).max().orElse(0);
        String bar = screen.paint(Screen.FAINT, "│");
        List<String> lines = new ArrayList<>();
        for (int line = 0; line < height; line++) {
            var text = new StringJoiner(" " + bar + " ", bar + " ", " " + bar);
            for (int column = 0; column < widths.length; column++) {
                List<String> parts = wrapped.get(column);
                text.add(pad(row.get(column), line < parts.size() ? parts.get(line) : "", widths[column]));
            }
            lines.add(text.toString());
        }
        return lines;
    }

    private void printRule(char left, char cross, char right, int[] widths) {
        String rule =
                IntStream.of(widths)
                        .mapToObj(width -> "─".repeat(width + 2))
                        .collect(
                                Collectors.joining(String.valueOf(cross), String.valueOf(left), String.valueOf(right)));
        screen.println(screen.paint(Screen.FAINT, rule));
    }

    private void printLists() {
        if (page.isEmpty()) {
            screen.printWrapped(Screen.PLAIN, "", header.stream().map(Cell::text).collect(Collectors.joining(", ")));
        }
        int longestName = header.stream().mapToInt(name -> TerminalText.width(name.text())).max().orElse(0);
        int nameWidth = Math.min(longestName, screen.width() / 3);
        String bar = screen.paint(Screen.FAINT, " │ ");
        for (int i = 0; i < page.size(); i++) {
            String title = "── " + (rowsPrinted + i + 1) + " ";
            screen.println(screen.paint(Screen.FAINT, title + "─".repeat(screen.width() - title.length())));
            for (int column = 0; column < header.size(); column++) {
                Cell value = page.get(i).get(column);
                String name = TerminalText.cutEnd(header.get(column).text(), nameWidth);
                for (String part : wrap(value, screen.width() - nameWidth - 3)) {
                    screen.println(pad(header.get(column), name, nameWidth) + bar + screen.paint(value.style(), part));
                    name = "";
                }
            }
        }
    }

    private List<String> wrap(Cell cell, int width) {
        int mostLines = Math.max(FEWEST_LINES, PAGE_LINES / Math.max(1, page.size()));
        List<String> parts = TerminalText.wrap(cell.text(), width, mostLines);
        cut |= parts.size() == mostLines && parts.getLast().endsWith("…");
        return parts;
    }

    private String pad(Cell cell, String part, int width) {
        String spaces = " ".repeat(Math.max(0, width - TerminalText.width(part)));
        String painted = screen.paint(cell.style(), part);
        return cell.flushRight() ? spaces + painted : painted + spaces;
    }
}
