package dev.weft.cypher.eval;

import dev.weft.cypher.batch.RowNumbers;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.Copying;

import java.util.Arrays;

/// Puts a column together from results that arrive out of row order.
final class Patchwork {
    private final Column pieces = new Column();
    private final Column out = new Column();
    private int[] pieceOfRow = RowNumbers.none();
    private int rows;

    /// Every row is null until it is set.
    void start(int rowCount) {
        rows = rowCount;
        pieces.clear();
        pieces.appendNull();
        pieceOfRow = RowNumbers.reserve(pieceOfRow, rows);
        Arrays.fill(pieceOfRow, 0, rows, 0);
    }

    void set(int row, Column source, int sourceRow) {
        pieceOfRow[row] = pieces.size();
        pieces.appendRow(source, sourceRow);
    }

    /// Sets each selected row to the value at its position.
    void setAll(Selection selection, Column values) {
        for (int position = 0; position < selection.size(); position++) {
            pieceOfRow[selection.row(position)] = pieces.size() + position;
        }
        Copying.appendRange(values, 0, selection.size(), pieces);
    }

    Column finish() {
        out.gather(pieces, pieceOfRow, rows);
        return out;
    }
}
