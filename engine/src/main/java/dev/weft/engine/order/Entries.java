package dev.weft.engine.order;

import java.util.Arrays;

/// A reusable list of entries on the heap. Each is the words of a key, padded with zeros to one width, and an id.
final class Entries {
    int[] ids = {};
    long[] words = {};
    int width;
    int size;

    /// Starts over with `count` entries, whose words and ids the caller fills in.
    Entries reset(int count, int newWidth) {
        size = 0;
        width = newWidth;
        reserve(count);
        size = count;
        return this;
    }

    long word(int entry, int depth) {
        return depth < width ? words[entry * width + depth] : 0;
    }

    /// Appends the entries of `source` from `from` up to `to`.
    Entries append(Entries source, int from, int to) {
        if (source.width > width) {
            widen(source.width);
        }
        reserve(size + to - from);
        System.arraycopy(source.ids, from, ids, size, to - from);
        if (source.width == width) {
            System.arraycopy(source.words, from * width, words, size * width, (to - from) * width);
        } else {
            for (int i = 0; i < (to - from) * width; i++) {
                words[size * width + i] = source.word(from + i / width, i % width);
            }
        }
        size += to - from;
        return this;
    }

    void move(int from, int to) {
        ids[to] = ids[from];
        System.arraycopy(words, from * width, words, to * width, width);
    }

    /// By key, and then by id. No whole key is the start of another, so only a bound can tie with a longer key.
    int compare(int entry, Entries other, int otherEntry) {
        int byKey = compareKeys(entry, other, otherEntry);
        return byKey != 0 ? byKey : Integer.compare(ids[entry], other.ids[otherEntry]);
    }

    int compareKeys(int entry, Entries other, int otherEntry) {
        for (int depth = 0, shared = Math.min(width, other.width); depth < shared; depth++) {
            int comparison =
                    Long.compareUnsigned(words[entry * width + depth], other.words[otherEntry * other.width + depth]);
            if (comparison != 0) {
                return comparison;
            }
        }
        return 0;
    }

    /// In a sorted list, how many entries come before one of `other`; with `orEqual`, counting one that equals it.
    int countBefore(Entries other, int otherEntry, boolean orEqual) {
        int low = 0;
        int high = size;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (compare(middle, other, otherEntry) < (orEqual ? 1 : 0)) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    private void reserve(int count) {
        if (ids.length < count) {
            ids = Arrays.copyOf(ids, Math.max(count, 2 * ids.length));
        }
        if (words.length < count * width) {
            words = Arrays.copyOf(words, Math.max(count * width, 2 * words.length));
        }
    }

    private void widen(int newWidth) {
        long[] narrow = size == 0 ? words : Arrays.copyOf(words, size * width);
        int oldWidth = width;
        width = newWidth;
        reserve(size);
        Arrays.fill(words, 0, size * width, 0);
        for (int entry = 0; entry < size; entry++) {
            System.arraycopy(narrow, entry * oldWidth, words, entry * width, oldWidth);
        }
    }
}
