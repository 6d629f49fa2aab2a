package dev.weft.cypher.aggregate;

import dev.weft.cypher.batch.Cells;
import dev.weft.cypher.batch.RowNumbers;
import dev.weft.cypher.eval.EvalContext;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;

import java.util.Arrays;

/// Numbers the distinct rows of some key columns, from 0, in the order first seen. With no keys there is always one
/// group.
///
/// While there is one key and its values are words of one kind, the word itself is looked up. From the first batch that
/// breaks this, a hash of the keys is looked up instead, and the keys are then compared.
public final class GroupTable {
    /// Each group's keys, as they were first seen.
    private final Column[] keys;

    private final WordIndex index;
    private boolean hashed;
    private int size;
    private int[] groups = RowNumbers.none();
    private int[] newRows = RowNumbers.none();
    private int newCount;
    private long[] hashes = {};

    public GroupTable(int keyCount, EvalContext context) {
        index = new WordIndex(context);
        keys = new Column[keyCount];
        for (int key = 0; key < keyCount; key++) {
            keys[key] = new Column(context.memory());
        }
    }

    /// The group of each row, in an array that is valid until the next call.
    public int[] assign(Column[] columns, int rows) {
        groups = RowNumbers.reserve(groups, rows);
        newRows = RowNumbers.reserve(newRows, rows);
        newCount = 0;
        if (keys.length == 0) {
            if (size == 0 && rows > 0) {
                addGroup(columns, 0);
            }
        } else if (!hashed && keys.length == 1 && isLookedUpByWord(columns[0].kind())) {
            assignByWord(columns, rows);
        } else {
            assignByHash(columns, rows);
        }
        return groups;
    }

    /// How many rows of the last batch started a group.
    public int newCount() {
        return newCount;
    }

    /// The rows of the last batch that started a group, ascending.
    public int[] newRows() {
        return newRows;
    }

    public void clear() {
        for (Column key : keys) {
            key.clear();
        }
        index.clear();
        hashed = false;
        size = 0;
    }

    int size() {
        return keys.length == 0 ? 1 : size;
    }

    /// A column for each key, with a row for each group.
    Column[] keys() {
        return keys;
    }

    private boolean isLookedUpByWord(ColumnKind kind) {
        return switch (kind) {
            case NULL -> true;
            case BOOLEAN, INTEGER, DATE, LOCAL_TIME, NODE, RELATIONSHIP ->
                    keys[0].kind() == kind || keys[0].kind() == ColumnKind.NULL;
            case FLOAT, TEXT, LOCAL_DATE_TIME, ZONED_TIME, ZONED_DATE_TIME, OBJECT -> false;
        };
    }

    private void assignByWord(Column[] columns, int rows) {
        Column column = columns[0];
        long[] words = column.words();
        long bits = 0;
        for (int row = 0; row < rows; row++) {
            bits |= words[row];
        }
        index.reserve(rows, bits);
        for (int row = 0; row < rows; row++) {
            groups[row] = column.isNull(row) ? index.numberOfNull() : index.numberOf(words[row]);
        }
        for (int row = 0; row < rows; row++) {
            if (groups[row] == size) {
                addGroup(columns, row);
            }
        }
    }

    private void assignByHash(Column[] columns, int rows) {
        if (!hashed) {
            hashed = true;
            reindexByHash();
        }
        hashAll(columns, rows);
        for (int row = 0; row < rows; row++) {
            long hash = hashes[row];
            int group = index.numberOf(hash);
            while (group < size && !hasKeys(group, columns, row)) {
                group = index.numberOf(++hash); // Other keys have this hash, so these take the next free one.
            }
            if (group == size) {
                addGroup(columns, row);
            }
            groups[row] = group;
        }
    }

    private void reindexByHash() {
        index.clear();
        hashAll(keys, size);
        for (int group = 0; group < size; group++) {
            long hash = hashes[group];
            while (index.numberOf(hash) != group) {
                hash++;
            }
        }
    }

    private void hashAll(Column[] columns, int rows) {
        index.reserve(rows, -1);
        if (hashes.length < rows) {
            hashes = new long[Math.max(rows, 2 * hashes.length)];
        }
        Arrays.fill(hashes, 0, rows, 0);
        for (Column column : columns) {
            for (int row = 0; row < rows; row++) {
                hashes[row] = hashes[row] * 31 + Cells.hash(column, row);
            }
        }
    }

    private boolean hasKeys(int group, Column[] columns, int row) {
        for (int key = 0; key < keys.length; key++) {
            if (!Cells.equivalent(keys[key], group, columns[key], row)) {
                return false;
            }
        }
        return true;
    }

    private void addGroup(Column[] columns, int row) {
        for (int key = 0; key < keys.length; key++) {
            keys[key].appendRow(columns[key], row);
        }
        newRows[newCount++] = row;
        size++;
    }
}
