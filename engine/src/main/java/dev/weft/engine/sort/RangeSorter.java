package dev.weft.engine.sort;

import dev.weft.engine.column.Column;
import dev.weft.engine.column.Pair;
import dev.weft.engine.work.Cancellation;

import org.agrona.collections.LongArrayList;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/// Sorts ranges to the end, on one thread. It keeps its own stack, since long texts may tie for any number of levels.
final class RangeSorter {
    static final int INSERTION_ITEMS = 24;
    private static final int MOST_BITS = 11;

    private final Digits digits;
    private final Cancellation cancellation;
    private int[] counts = {};

    /// Ranges whose words are filled in, and their levels.
    private final LongArrayList ranges = new LongArrayList(0, -1);

    private final List<SortLevel> levels = new ArrayList<>();

    RangeSorter(Digits digits, Cancellation cancellation) {
        this.digits = digits;
        this.cancellation = cancellation;
    }

    /// The range has its words for `level`.
    void sort(int from, int to, SortLevel level) {
        ranges.clear();
        levels.clear();
        push(from, to, level);
        while (!levels.isEmpty()) {
            long range = ranges.removeAt(ranges.size() - 1);
            split(Pair.high(range), Pair.low(range), levels.removeLast());
        }
    }

    private void push(int from, int to, SortLevel level) {
        ranges.addLong(Pair.of(from, to));
        levels.add(level);
    }

    private void split(int from, int to, SortLevel level) {
        if (to - from <= INSERTION_ITEMS) {
            finish(from, to, level);
            return;
        }
        if (to - from >= Column.BATCH_ROWS) {
            cancellation.check();
        }
        long lowest = digits.lowest(from, to);
        long highest = digits.highest(from, to);
        if (lowest == highest) {
            breakTie(from, to, level);
            return;
        }
        int bits = Math.min(MOST_BITS, Integer.SIZE - Integer.numberOfLeadingZeros(to - from));
        int shift = Digits.shift(lowest, highest, bits);
        int buckets = (int) ((highest - lowest) >>> shift) + 1;
        if (counts.length < buckets) {
            counts = new int[1 << bits];
        }
        Arrays.fill(counts, 0, buckets, 0);
        digits.count(from, to, lowest, shift, counts);
        boolean crowded = toPlaces(from, buckets);
        digits.deal(from, to, lowest, shift, counts);
        digits.takeBack(from, to);

        // Neighbouring small buckets take one insertion sort together.
        int unsorted = from;
        for (int bucket = 0, start = from; crowded && bucket < buckets; start = counts[bucket++]) {
            if (counts[bucket] - start > INSERTION_ITEMS) {
                finish(unsorted, start, level);
                push(start, counts[bucket], level);
                unsorted = counts[bucket];
            }
        }
        finish(unsorted, to, level);
    }

    /// Turns the counts into the places where their buckets start. Returns whether any is too large for insertion.
    private boolean toPlaces(int from, int buckets) {
        int most = 0;
        for (int bucket = 0, place = from; bucket < buckets; bucket++) {
            int count = counts[bucket];
            counts[bucket] = place;
            place += count;
            most = Math.max(most, count);
        }
        return most > INSERTION_ITEMS;
    }

    /// For a range in which no item is far from its place.
    private void finish(int from, int to, SortLevel level) {
        digits.sortByInsertion(from, to);
        long[] words = digits.words;
        for (int start = from, end; start < to; start = end) {
            end = start + 1;
            while (end < to && words[end] == words[start]) {
                end++;
            }
            if (end - start > 1) {
                breakTie(start, end, level);
            }
        }
    }

    private void breakTie(int from, int to, SortLevel level) {
        SortLevel next = level.after(digits.words[from]);
        if (next != null) {
            next = next.pastShared(digits.items, from, to);
            next.fill(digits.items, from, to, digits.words);
            push(from, to, next);
        }
    }
}
