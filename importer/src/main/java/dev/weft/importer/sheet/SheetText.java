package dev.weft.importer.sheet;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.importer.rows.RefilledStream;

import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;

/// A sheet as RFC 4180 text: a record for each row, and an empty line for each empty one.
///
/// A sheet does not store the empty cells that end a row, so each record is filled up to the widest one so far.
final class SheetText extends RefilledStream {
    private static final int MOST_ROWS = 1 << 20;
    private static final int MOST_COLUMNS = 1 << 14;
    private static final int LETTERS = 26;

    /// Many cells can name one long text. This stops them, and a reader's own limit for a record is no greater.
    private static final int MOST_ROW_CHARACTERS = 32 << 20;

    /// A cell is quoted if it has any separator that a reader may try.
    private static final String SPECIAL = "\",;|\t\r\n";

    private final Part sheet;
    private final List<String> strings;
    private final CellText spelling;
    private final boolean calculated;
    private final StringBuilder text = new StringBuilder();

    /// Of the present cell, from 1.
    private int row;

    private int column;
    private int widest;
    private boolean ended;

    /// Unless it is `calculated`, the workbook asks to be when it is next opened.
    SheetText(Part sheet, List<String> strings, CellText spelling, boolean calculated) {
        this.sheet = sheet;
        this.strings = strings;
        this.spelling = spelling;
        this.calculated = calculated;
    }

    @Override
    protected @Nullable ByteBuffer next() throws IOException {
        ended = ended || !sheet.find("row", "sheetData");
        if (ended) {
            sheet.finish();
            return null;
        }
        text.setLength(0);
        try {
            readRow();
        } catch (NumberFormatException | IndexOutOfBoundsException _) {
            throw Part.damaged("the cell " + cellName() + " has no value of its type");
        }
        return ByteBuffer.wrap(text.toString().getBytes(UTF_8));
    }

    @Override
    public void close() throws IOException {
        sheet.close();
    }

    private void readRow() throws IOException {
        String given = sheet.attribute("r");
        long number = Math.max(given.isEmpty() ? 0 : Long.parseLong(given), row + 1);
        if (number > MOST_ROWS) {
            throw Part.damaged("a sheet has at most " + MOST_ROWS + " rows, and this has row " + number);
        }
        text.repeat('\n', (int) number - row - 1);
        row = (int) number;
        column = 0;
        int width = 0;
        while (sheet.find("c", "row")) {
            moveTo(sheet.attribute("r"));
            String field = readCell();
            if (!field.isEmpty()) {
                text.repeat(',', column - Math.max(width, 1)).append(quoted(field));
                width = column;
            }
            if (text.length() > MOST_ROW_CHARACTERS) {
                throw new IOException(
                        "row %s is longer than the limit of %s MB".formatted(row, MOST_ROW_CHARACTERS >> 20));
            }
        }
        widest = Math.max(widest, width);
        text.repeat(',', width == 0 ? 0 : widest - width).append('\n');
    }

    /// A cell without a reference such as `AB7` follows the one before.
    private void moveTo(String reference) throws IOException {
        int given = 0;
        for (int at = 0; at < reference.length() && reference.charAt(at) > '9' && given <= MOST_COLUMNS; at++) {
            given = given * LETTERS + Character.toUpperCase(reference.charAt(at)) - 'A' + 1;
        }
        int next = given == 0 ? column + 1 : given;
        if (next > MOST_COLUMNS) {
            throw Part.damaged("a sheet has at most " + MOST_COLUMNS + " columns, and row " + row + " has more");
        }
        if (next <= column) {
            throw Part.damaged("the cells after " + cellName() + " are out of order");
        }
        column = next;
    }

    /// A formula has the value that was saved with it, and an error its text.
    private String readCell() throws IOException {
        String type = sheet.attribute("t");
        String styleNumber = sheet.attribute("s");
        int style = styleNumber.isEmpty() ? 0 : Integer.parseInt(styleNumber);
        boolean formula = false;
        String stored = null;
        for (String name = sheet.nextIn("c"); name != null; name = sheet.nextIn("c")) {
            switch (name) {
                case "f" -> formula = true;
                case "v" -> stored = sheet.text();
                case "is" -> stored = sheet.richText();
                default -> {}
            }
        }
        boolean isText = type.equals("str") || type.equals("inlineStr");
        if (formula && lacksResult(stored, isText)) {
            throw new IOException(
                    "the cell %s has a formula whose result was never saved. Open the workbook in a spreadsheet, recalculate it and save it"
                            .formatted(cellName()));
        }
        if (stored == null || isText || stored.isBlank()) {
            return isText && stored != null ? stored : "";
        }
        String bare = stored.strip();
        return switch (type) {
            case "", "n" -> spelling.ofNumber(bare, style);
            case "s" -> strings.get(Integer.parseInt(bare));
            case "b" -> String.valueOf(bare.equals("1") || bare.equalsIgnoreCase("true"));
            case "d" -> spelling.ofDate(bare, style);
            case "e" -> bare;
            default -> throw Part.damaged("the cell " + cellName() + " is of an unknown type");
        };
    }

    /// A program that can't calculate saves no result, or saves 0 and marks the workbook.
    private boolean lacksResult(@Nullable String stored, boolean isText) {
        return stored == null
                || (stored.isEmpty() && !isText)
                || (!calculated && (stored.isEmpty() || stored.equals("0")));
    }

    private String cellName() {
        var name = new StringBuilder();
        for (int rest = Math.max(column, 1); rest > 0; rest = (rest - 1) / LETTERS) {
            name.insert(0, (char) ('A' + (rest - 1) % LETTERS));
        }
        return name.append(row).toString();
    }

    private static String quoted(String field) {
        for (int at = 0; at < field.length(); at++) {
            if (!Character.isLetterOrDigit(field.charAt(at)) && SPECIAL.indexOf(field.charAt(at)) >= 0) {
                return '"' + field.replace("\"", "\"\"") + '"';
            }
        }
        return field;
    }
}
