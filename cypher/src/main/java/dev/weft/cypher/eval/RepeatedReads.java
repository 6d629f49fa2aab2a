package dev.weft.cypher.eval;

import dev.weft.cypher.batch.RowNumbers;
import dev.weft.engine.column.Column;
import dev.weft.engine.graph.GraphReader;

/// Reads a property once for each run of rows with the same entity, as they come after UNWIND or an expansion. A long
/// list or text would otherwise be copied for every row of a batch.
final class RepeatedReads {
    private static final int FEWEST_ROWS = 8;
    private static final int LEAST_ROWS_PER_RUN = 4;

    private final Column entities = new Column();
    private final Column values = new Column();
    private int[] firstRows = RowNumbers.none();
    private int[] runOfRow = RowNumbers.none();

    /// Whether a look at the middle rows suggests runs.
    static boolean areLikely(Column targets) {
        long[] words = targets.words();
        int middle = targets.size() / 2;
        return targets.size() >= FEWEST_ROWS
                && (words[middle] == words[middle - 1] || words[middle] == words[middle + 1]);
    }

    /// Returns false, having read nothing, if the runs are short. Otherwise `out` borrows from this until the next
    /// call.
    boolean tryRead(GraphReader graph, Column targets, String key, Column out) {
        int rows = targets.size();
        firstRows = RowNumbers.reserve(firstRows, rows);
        runOfRow = RowNumbers.reserve(runOfRow, rows);
        long[] words = targets.words();
        int runs = 0;
        for (int row = 0; row < rows; row++) {
            firstRows[runs] = row;
            runs += row == 0 || words[row] != words[row - 1] || targets.isNull(row) != targets.isNull(row - 1) ? 1 : 0;
            runOfRow[row] = runs - 1;
        }
        if (runs * LEAST_ROWS_PER_RUN > rows) {
            return false;
        }
        entities.gather(targets, firstRows, runs);
        graph.readProperty(entities, key, values);
        out.gather(values, runOfRow, rows);
        return true;
    }
}
