package dev.weft.engine.property;

import dev.weft.engine.bytes.Bytes;
import dev.weft.engine.mvcc.RecordTable;

/// A word for each id of a page, kept as its distance from the least of them, in as few bytes as the greatest needs.
final class NarrowWords {
    private static final int PAGE_IDS = RecordTable.PAGE_IDS;

    private final long least;
    private final int width;
    private final byte[] distances;

    NarrowWords(long[] words) {
        long lowest = Long.MAX_VALUE;
        long highest = Long.MIN_VALUE;
        for (int place = 0; place < PAGE_IDS; place++) {
            lowest = Math.min(lowest, words[place]);
            highest = Math.max(highest, words[place]);
        }
        least = lowest;
        width = Math.ceilDiv(Long.SIZE - Long.numberOfLeadingZeros(highest - lowest), Byte.SIZE);
        distances = new byte[PAGE_IDS * width + Bytes.PADDING];
        for (int place = 0; place < PAGE_IDS; place++) {
            Bytes.putWord(distances, place * width, words[place] - lowest);
        }
    }

    long bytes() {
        return distances.length;
    }

    /// Puts the word of each id from `from` to `to` in the same row of `out`.
    void gather(int[] ids, int from, int to, long[] out) {
        long mask = Bytes.upTo(-1L, width);
        for (int row = from; row < to; row++) {
            out[row] = least + (Bytes.word(distances, placeOf(ids[row]) * width) & mask);
        }
    }

    static int placeOf(int id) {
        return id & (PAGE_IDS - 1);
    }
}
