package dev.weft.cypher.relational;

import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.batch.RowNumbers;
import dev.weft.cypher.bound.Variable;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;

import java.util.Arrays;
import java.util.List;

/// Finds the runs of neighbouring rows that agree on some variables, as the rows that one row has expanded into do. It
/// compares only nodes, relationships and integers: with any other key, each row is a run.
final class Runs {
    private final List<Variable> keys;
    private int[] firstRows = RowNumbers.none();

    /// For each row, whether it differs from the one before: 0 if not.
    private long[] changes = {};

    Runs(List<Variable> keys) {
        this.keys = keys;
    }

    /// Returns how many runs there are.
    int find(Batch rows) {
        findChanges(rows);
        int size = rows.size();
        firstRows = RowNumbers.reserve(firstRows, size + 1);
        int runs = 0;
        for (int row = 0; row < size; row++) {
            firstRows[runs] = row;
            runs += changes[row] == 0 ? 0 : 1;
        }
        firstRows[runs] = size;
        return runs;
    }

    /// Where each run starts, and then where the last one ends.
    int[] firstRows() {
        return firstRows;
    }

    private void findChanges(Batch rows) {
        int size = rows.size();
        if (changes.length <= size) {
            changes = new long[Math.max(size + 1, 2 * changes.length)];
        }
        Arrays.fill(changes, 0, size, 0);
        changes[0] = 1;
        for (int key = 0; key < keys.size(); key++) {
            Column column = rows.column(keys.get(key).slot());
            ColumnKind kind = column.kind();
            if (column.hasNulls()
                    || !(kind == ColumnKind.NODE || kind == ColumnKind.RELATIONSHIP || kind == ColumnKind.INTEGER)) {
                Arrays.fill(changes, 0, size, 1);
                return;
            }
            long[] words = column.words();
            for (int row = 1; row < size; row++) {
                changes[row] |= words[row] ^ words[row - 1];
            }
        }
    }
}
