package dev.weft.bolt.packstream;

import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.column.MapRow;
import dev.weft.engine.column.MapTable;
import dev.weft.engine.column.Slice;

/// Decodes the maps of a long list straight into the columns of a [MapTable], which is how a batch of rows arrives.
final class TableReader {
    // Roughly what a table takes on the heap, with the slack of arrays that double.
    private static final int ROW_BYTES = 56;
    private static final int CELL_BYTES = 18;
    private static final int KEY_BYTES = 320;

    private final Cursor in;
    private final PackStreamReader values;

    TableReader(Cursor in, PackStreamReader values) {
        this.in = in;
        this.values = values;
    }

    /// Like [#readRow], and makes room for as many more like it as the list and the message can hold.
    MapRow readFirstRow(MapTable table, int size, int mostRows, int depth) {
        int before = in.remaining();
        MapRow row = readRow(table, size, depth);
        int rows = (int) Math.min(mostRows, 2L * before / (before - in.remaining() + 1));
        values.charge(Long.BYTES * table.columns() * rows);
        table.reserve(rows);
        return row;
    }

    /// Reads the entries of a map, for which the table has room.
    MapRow readRow(MapTable table, int size, int depth) {
        values.charge(ROW_BYTES + (long) CELL_BYTES * table.width());
        for (int i = 0; i < size; i++) {
            PackStreamReader.requireShallow(depth + 1);
            readEntry(table, readKey(table), depth + 1);
        }
        return table.finishRow();
    }

    private int readKey(MapTable table) {
        int size = in.readKeySize();
        int start = in.skip(size);
        int place = table.expectedPlace(in.bytes, start, size);
        if (place == MapTable.UNKNOWN) {
            int width = table.width();
            place = table.place(in.string(start, size));
            if (place == width) {
                values.charge(KEY_BYTES + 2L * size + (long) CELL_BYTES * table.rows());
            }
        }
        return place;
    }

    private void readEntry(MapTable table, int place, int depth) {
        Column column = table.addEntry(place);
        int marker = in.readByte();
        if (Cursor.isInteger(marker)) {
            column.appendWord(ColumnKind.INTEGER, in.readInteger(marker));
        } else if (marker == Marker.FLOAT) {
            column.appendWord(ColumnKind.FLOAT, in.readSigned(Double.BYTES));
        } else if (!readText(marker, column)) {
            int size = in.readMapSize(marker);
            column.append(
                    size == Cursor.OTHER_TYPE
                            ? values.readValue(marker, depth)
                            : readRow(table.inner(place, size), size, depth));
        }
        if (column.kind() == ColumnKind.OBJECT) {
            values.charge(ROW_BYTES);
        }
    }

    /// A column of text points into the message.
    private boolean readText(int marker, Column column) {
        int size = in.readStringSize(marker);
        if (size == Cursor.OTHER_TYPE) {
            return false;
        }
        int start = in.skip(size);
        if (column.kind() == ColumnKind.NULL) {
            int nulls = column.size();
            column.startText(in.bytes, nulls);
            for (int row = 0; row < nulls; row++) {
                column.setNull(row);
            }
        }
        if (column.kind() == ColumnKind.TEXT) {
            in.requireUtf8(start, size);
            column.appendWord(ColumnKind.TEXT, Slice.of(start, size));
        } else {
            values.charge(2L * size);
            column.append(in.string(start, size));
        }
        return true;
    }
}
