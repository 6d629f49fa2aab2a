package dev.weft.engine.sort;

/// The arrays of a radix sort, and the loops that deal a range of them into buckets by a digit.
///
/// A digit is the leading bits of a word's distance from the lowest in its range, so bits that don't vary cost nothing.
final class Digits {
    int[] items = {};
    long[] words = {};
    int[] spareItems = {};
    long[] spareWords = {};

    /// How far to shift a distance, so that it has `bits` bits at most.
    static int shift(long lowest, long highest, int bits) {
        return Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(highest - lowest) - bits);
    }

    long lowest(int from, int to) {
        long[] all = words;
        long lowest = Long.MAX_VALUE;
        for (int i = from; i < to; i++) {
            lowest = Math.min(lowest, all[i]);
        }
        return lowest;
    }

    long highest(int from, int to) {
        long[] all = words;
        long highest = Long.MIN_VALUE;
        for (int i = from; i < to; i++) {
            highest = Math.max(highest, all[i]);
        }
        return highest;
    }

    void count(int from, int to, long lowest, int shift, int[] counts) {
        long[] all = words;
        for (int i = from; i < to; i++) {
            counts[(int) ((all[i] - lowest) >>> shift)]++;
        }
    }

    /// Moves each item to the next of its digit's `places` in the spare arrays.
    void deal(int from, int to, long lowest, int shift, int[] places) {
        for (int i = from; i < to; i++) {
            long word = words[i];
            int place = places[(int) ((word - lowest) >>> shift)]++;
            spareWords[place] = word;
            spareItems[place] = items[i];
        }
    }

    void takeBack(int from, int to) {
        System.arraycopy(spareWords, from, words, from, to - from);
        System.arraycopy(spareItems, from, items, from, to - from);
    }

    void sortByInsertion(int from, int to) {
        long[] keys = words;
        int[] moved = items;
        for (int next = from + 1; next < to; next++) {
            long word = keys[next];
            int item = moved[next];
            int at = next;
            for (; at > from && word < keys[at - 1]; at--) {
                keys[at] = keys[at - 1];
                moved[at] = moved[at - 1];
            }
            keys[at] = word;
            moved[at] = item;
        }
    }
}
