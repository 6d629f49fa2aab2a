package dev.weft.cypher.aggregate;

import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;

import org.agrona.BitUtil;

/// A stretch of integers, dates or ids that lie so close together that each can have a place of its own in an array.
final class DenseRange {
    private static final int MOST_PLACES = 1 << 30;

    private ColumnKind kind = ColumnKind.NULL;
    private long base;

    /// A power of two, or 0 if no stretch is chosen.
    private int places;

    /// Of all the words that have been noted. They are in order only once there are some.
    private long lowest = Long.MAX_VALUE;

    private long highest = Long.MIN_VALUE;

    ColumnKind kind() {
        return kind;
    }

    /// The word at place 0.
    long base() {
        return base;
    }

    /// How many places there are for words. The one after them is for null.
    int places() {
        return places;
    }

    /// For a row that has one.
    int placeOf(Column column, int row) {
        return column.isNull(row) ? places : (int) (column.words()[row] - base);
    }

    /// Finds the place of each row, or returns false if one has none.
    boolean locate(Column column, int rows, int[] out) {
        if (places == 0 || (column.kind() != kind && column.kind() != ColumnKind.NULL)) {
            return false;
        }
        long bits = column.hasNulls() ? locateWithNulls(column, rows, out) : locate(column.words(), base, rows, out);
        return Long.compareUnsigned(bits, places) < 0;
    }

    /// Takes account of more words, for the next [#choose].
    void note(Column column, int rows) {
        if (column.kind() == ColumnKind.NULL) {
            return;
        }
        kind = kind == ColumnKind.NULL || kind == column.kind() ? column.kind() : ColumnKind.OBJECT;
        if (!isDenseKind()) {
            return;
        }
        long[] words = column.words();
        for (int row = 0; row < rows; row++) {
            if (!column.isNull(row)) {
                lowest = Math.min(lowest, words[row]);
                highest = Math.max(highest, words[row]);
            }
        }
    }

    /// Takes account of every word that has a place now, without looking which of them have occurred.
    void noteAllPlaces() {
        lowest = Math.min(lowest, base);
        highest = Math.max(highest, base + places - 1);
    }

    /// Chooses a stretch around the words noted, or returns false if they are further apart than `most`. The places of
    /// the new stretch and the old are a multiple of 64 apart.
    boolean choose(long most) {
        places = 0;
        long span = highest - lowest;
        if (!isDenseKind()
                || lowest > highest
                || lowest < -(1L << 62)
                || highest > 1L << 62
                || Long.compareUnsigned(span, Math.min(most, MOST_PLACES / 2)) > 0) {
            return false;
        }
        // Room on both sides, so that words which creep in either direction rarely need another.
        places = BitUtil.findNextPositivePowerOfTwo((int) (span + span / 8) + 2 * Long.SIZE);
        long centred = (lowest - (places - span) / 2) & -Long.SIZE;
        base = lowest >= 0 ? Math.max(0, centred) : centred;
        return true;
    }

    void clear() {
        kind = ColumnKind.NULL;
        places = 0;
        lowest = Long.MAX_VALUE;
        highest = Long.MIN_VALUE;
    }

    private boolean isDenseKind() {
        return switch (kind) {
            case BOOLEAN, INTEGER, DATE, NODE, RELATIONSHIP -> true;
            default -> false;
        };
    }

    /// Returns every bit that is set in some place.
    private static long locate(long[] words, long base, int rows, int[] out) {
        long bits = 0;
        for (int row = 0; row < rows; row++) {
            bits |= words[row] - base;
        }
        for (int row = 0; row < rows; row++) {
            out[row] = (int) (words[row] - base);
        }
        return bits;
    }

    private long locateWithNulls(Column column, int rows, int[] out) {
        long[] words = column.words();
        long bits = 0;
        for (int row = 0; row < rows; row++) {
            long place = column.isNull(row) ? 0 : words[row] - base;
            bits |= place;
            out[row] = column.isNull(row) ? places : (int) place;
        }
        return bits;
    }
}
