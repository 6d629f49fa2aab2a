package dev.weft.cypher.aggregate;

import dev.weft.cypher.batch.RowNumbers;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;

import java.util.Arrays;

/// Finds the rows of a batch whose keys have the very words of an earlier row's, so that only the others need be hashed
/// and compared. Texts from a small dictionary do, and lists of labels, as their rows share slices.
final class Repeats {
    private static final int FEWEST_ROWS = 128;
    private static final int SLOT_BITS = 12;
    private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

    /// After a batch with few repeats, so many are not looked at.
    private static final int BATCHES_SKIPPED = 32;

    /// A place in `firstRows`, or junk. It is never cleared, since the word there tells which.
    private int[] slots = RowNumbers.none();

    /// All the keys of each row in one word.
    private long[] packed = {};

    private long[] firstWords = {};
    private int[] firstRows = RowNumbers.none();
    private int[] origins = RowNumbers.none();
    private int toSkip;

    /// Returns how many rows repeat none before them, or 0 if it is not worth it.
    int find(Column[] keys, int rows) {
        if (rows < FEWEST_ROWS || (keys.length == 1 && !hasSlices(keys[0])) || toSkip-- > 0) {
            return 0;
        }
        if (packed.length < rows) {
            slots = new int[1 << SLOT_BITS];
            packed = new long[rows];
            firstWords = new long[rows];
            firstRows = new int[rows];
            origins = new int[rows];
        }
        int count = pack(keys, rows) ? match(rows) : rows;
        toSkip = count > rows / 2 ? BATCHES_SKIPPED : 0;
        return toSkip > 0 ? 0 : count;
    }

    /// Those rows, ascending.
    int[] firstRows() {
        return firstRows;
    }

    /// For each row, the place in [#firstRows] of the one that it repeats, or its own.
    int[] origins() {
        return origins;
    }

    /// Keeps of each key the bits that are set in some row. False if they are too many.
    private boolean pack(Column[] keys, int rows) {
        Arrays.fill(packed, 0, rows, 0);
        int used = 0;
        for (Column key : keys) {
            long bits = bitsOf(key.words(), rows);
            int width = Long.bitCount(bits) + (key.hasNulls() ? 1 : 0);
            boolean boxed = key.kind() == ColumnKind.OBJECT && !hasSlices(key);
            if (boxed || key.kind().hasExtraWord() || used + width > Long.SIZE) {
                return false;
            }
            addBits(key.words(), bits, used, rows, packed);
            used += width;
            for (int row = 0; key.hasNulls() && row < rows; row++) {
                packed[row] |= (key.isNull(row) ? 1L : 0L) << (used - 1);
            }
        }
        return true;
    }

    private static boolean hasSlices(Column key) {
        return key.kind() == ColumnKind.TEXT || key.elements() != null;
    }

    private static long bitsOf(long[] words, int rows) {
        long bits = 0;
        for (int row = 0; row < rows; row++) {
            bits |= words[row];
        }
        return bits;
    }

    private static void addBits(long[] words, long bits, int shift, int rows, long[] packed) {
        for (int row = 0; row < rows; row++) {
            packed[row] |= Long.compress(words[row], bits) << shift;
        }
    }

    private int match(int rows) {
        int count = 0;
        for (int row = 0; row < rows; row++) {
            long word = packed[row];
            int slot = (int) ((word * GOLDEN_RATIO) >>> (Long.SIZE - SLOT_BITS));
            int origin = slots[slot];
            if (origin >= count || firstWords[origin] != word) {
                origin = count++;
                slots[slot] = origin;
                firstWords[origin] = word;
                firstRows[origin] = row;
            }
            origins[row] = origin;
        }
        return count;
    }
}
