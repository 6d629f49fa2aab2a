package dev.weft.engine.sort;

import org.jspecify.annotations.Nullable;

/// One word of the key by which items are sorted. Any number of threads may use it.
public interface SortLevel {
    /// Sets the word of each item from `from` up to `to`.
    void fill(int[] items, int from, int to, long[] words);

    /// What decides among the items that have this word, or null if they are equal.
    @Nullable SortLevel after(long word);

    /// This level, or a later one if all the items are known to tie on those before it.
    default SortLevel pastShared(int[] items, int from, int to) {
        return this;
    }
}
