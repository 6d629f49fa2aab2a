package dev.weft.cypher.aggregate;

import dev.weft.cypher.batch.RowNumbers;
import dev.weft.cypher.eval.EvalContext;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.heap.Holding;

import java.util.Arrays;

/// A set of keys, which picks out the rows that bring a new one.
///
/// It is a bitmap while there is one key and its values are dense enough, and otherwise a [GroupTable].
final class SeenRows {
    // A bitmap may be sparse while it fits in the cache, and otherwise not much larger than a table.
    private static final long PLACES_IN_CACHE = 1 << 22;
    private static final long PLACES_PER_KEY_IN_CACHE = 2048;
    private static final long PLACES_PER_KEY = 256;

    private final GroupTable table;
    private final Holding holding;
    private final DenseRange range = new DenseRange();

    /// A bit for each place of the range, and then a word for null.
    private long[] bits = {};

    private int size;

    /// How many keys the table may have before a bitmap is thought of again.
    private long reviewAt;

    private int[] places = RowNumbers.none();
    private int[] newRows = RowNumbers.none();

    SeenRows(int keyCount, EvalContext context) {
        table = new GroupTable(keyCount, true, context);
        holding = new Holding(context.memory());
    }

    /// Returns how many of the rows are the first with their keys.
    int add(Column[] keys, int rows) {
        places = RowNumbers.reserve(places, rows);
        newRows = RowNumbers.reserve(newRows, rows);
        int count;
        if (keys.length == 1 && (range.locate(keys[0], rows, places) || reorganize(keys[0], rows))) {
            count = mark(rows);
        } else {
            table.assign(keys, rows);
            count = table.newCount();
            System.arraycopy(table.newRows(), 0, newRows, 0, count);
        }
        size += count;
        return count;
    }

    /// Those rows, ascending.
    int[] newRows() {
        return newRows;
    }

    int size() {
        return size;
    }

    boolean isBitmap() {
        return range.places() > 0;
    }

    void clear() {
        table.clear();
        range.clear();
        size = 0;
        reviewAt = 0;
    }

    private int mark(int rows) {
        int count = 0;
        for (int row = 0; row < rows; row++) {
            int place = places[row];
            long before = bits[place >>> 6];
            bits[place >>> 6] = before | 1L << place;
            newRows[count] = row;
            count += (int) (~before >>> place) & 1;
        }
        return count;
    }

    /// Returns true, with the batch's places found, if the set is a bitmap from now on.
    private boolean reorganize(Column key, int rows) {
        long most = (long) size + rows;
        if (!isBitmap() && most < reviewAt) {
            return false;
        }
        reviewAt = 2 * most;
        ColumnKind oldKind = range.kind();
        long oldBase = range.base();
        long[] old = isBitmap() ? Arrays.copyOf(bits, range.places() / Long.SIZE + 1) : null;
        if (old != null) {
            range.noteAllPlaces();
        } else {
            range.note(table.keys()[0], size);
        }
        range.note(key, rows);
        if (!range.choose(Math.max(Math.min(PLACES_IN_CACHE, PLACES_PER_KEY_IN_CACHE * most), PLACES_PER_KEY * most))) {
            if (old != null) {
                moveToTable(old, oldKind, oldBase);
            }
            return false;
        }
        int nullWord = range.places() / Long.SIZE;
        if (bits.length <= nullWord) {
            holding.grow((long) (nullWord + 1 - bits.length) * Long.BYTES);
            bits = new long[nullWord + 1];
        } else {
            Arrays.fill(bits, 0, nullWord + 1, 0);
        }
        if (old != null) {
            System.arraycopy(old, 0, bits, (int) (oldBase - range.base()) / Long.SIZE, old.length - 1);
            bits[nullWord] = old[old.length - 1];
        } else {
            moveFromTable();
        }
        return range.locate(key, rows, places);
    }

    private void moveFromTable() {
        Column held = table.keys()[0];
        for (int row = 0; row < size; row++) {
            int place = range.placeOf(held, row);
            bits[place >>> 6] |= 1L << place;
        }
        table.clear();
    }

    /// A relationship is known by its first word alone.
    private void moveToTable(long[] old, ColumnKind kind, long base) {
        Column[] batch = {new Column()};
        for (int word = 0; word < old.length - 1; word++) {
            for (long left = old[word]; left != 0; left &= left - 1) {
                batch[0].appendWords(kind, base + (long) word * Long.SIZE + Long.numberOfTrailingZeros(left), 0);
            }
            if (batch[0].size() >= Column.BATCH_ROWS) {
                table.assign(batch, batch[0].size());
                batch[0].clear();
            }
        }
        if (old[old.length - 1] != 0) {
            batch[0].appendNull();
        }
        table.assign(batch, batch[0].size());
    }
}
