package dev.weft.cypher.function.entity;

import static java.util.Objects.requireNonNull;

import dev.weft.cypher.batch.Cells;
import dev.weft.cypher.batch.RowNumbers;
import dev.weft.cypher.function.Columns;
import dev.weft.cypher.function.TypedKernel;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.column.Copying;
import dev.weft.engine.graph.GraphReader;

import org.agrona.collections.Long2LongHashMap;

/// The kernel of `target[key]`, for entities and the rows of files. It reads all the rows that have one key together.
public final class KeyedReads implements TypedKernel {
    private static final int NONE = -1;

    private final PropertyReader reader;

    /// The hash of each key leads to a chain of rows, from its last back to its first.
    private final Long2LongHashMap lastRows = new Long2LongHashMap(NONE);

    private int[] earlierRows = RowNumbers.none();
    private int[] chosen = RowNumbers.none();
    private int[] pieceOfRow = RowNumbers.none();
    private final Column someTargets = new Column();
    private final Column someValues = new Column();
    private final Column pieces = new Column();

    public KeyedReads(GraphReader graph) {
        reader = new PropertyReader(graph);
    }

    @Override
    public boolean tryApply(Column[] arguments, int rows, Column out) {
        Column targets = arguments[0];
        Column keys = arguments[1];
        boolean readable = targets.kind().isEntity() || targets.elementNames() != null;
        if (!readable || keys.kind() != ColumnKind.TEXT || keys.hasNulls() || targets.size() != rows) {
            return false;
        }
        if (rows > 0 && Columns.isOneText(keys, rows)) {
            return reader.tryRead(targets, (String) requireNonNull(keys.get(0)), rows, out);
        }
        if (!tryChainRows(keys, rows)) {
            return false;
        }
        chosen = RowNumbers.reserve(chosen, rows);
        pieceOfRow = RowNumbers.reserve(pieceOfRow, rows);
        pieces.clear();
        for (long last : lastRows.values()) {
            if (!tryReadChain((int) last, targets, (String) requireNonNull(keys.get((int) last)))) {
                return false;
            }
        }
        out.gather(pieces, pieceOfRow, rows);
        return true;
    }

    /// Declines two keys with one hash.
    private boolean tryChainRows(Column keys, int rows) {
        lastRows.clear();
        earlierRows = RowNumbers.reserve(earlierRows, rows);
        for (int row = 0; row < rows; row++) {
            earlierRows[row] = (int) lastRows.put(Cells.hash(keys, row), row);
            if (earlierRows[row] != NONE && !Cells.equivalent(keys, row, keys, earlierRows[row])) {
                return false;
            }
        }
        return true;
    }

    private boolean tryReadChain(int last, Column targets, String key) {
        int count = 0;
        for (int row = last; row != NONE; row = earlierRows[row]) {
            pieceOfRow[row] = pieces.size() + count;
            chosen[count++] = row;
        }
        someTargets.gather(targets, chosen, count);
        boolean read = reader.tryRead(someTargets, key, count, someValues);
        if (read) {
            Copying.appendAll(someValues, pieces);
        }
        return read;
    }
}
