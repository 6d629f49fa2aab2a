package dev.weft.engine.search;

import org.jspecify.annotations.Nullable;

import java.util.BitSet;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/// Ids, in order, as a sparse bitmap. Dense ones take half a byte each.
final class IdSet {
    private static final int PAGE_SHIFT = 8;
    private static final int PAGE_IDS = 1 << PAGE_SHIFT;

    private final NavigableMap<Integer, BitSet> pages = new TreeMap<>();
    private int size;
    private @Nullable BitSet lastPage;
    private int lastNumber;

    int size() {
        return size;
    }

    boolean isEmpty() {
        return size == 0;
    }

    void add(int id) {
        BitSet page = page(id >>> PAGE_SHIFT);
        if (!page.get(id % PAGE_IDS)) {
            page.set(id % PAGE_IDS);
            size++;
        }
    }

    void addAll(IdSet other) {
        other.pages.forEach(
                (number, ids) -> {
                    BitSet page = page(number);
                    size -= page.cardinality();
                    page.or(ids);
                    size += page.cardinality();
                });
    }

    IntStream stream() {
        return pages.entrySet().stream().flatMapToInt(IdSet::idsOf);
    }

    /// Removes a few of the lowest ids, and returns them. There are none only if it is empty.
    int[] takeFirst() {
        Map.Entry<Integer, BitSet> first = pages.pollFirstEntry();
        int[] taken = first == null ? new int[0] : idsOf(first).toArray();
        lastPage = null;
        size -= taken.length;
        return taken;
    }

    private BitSet page(int number) {
        if (lastPage == null || lastNumber != number) {
            lastNumber = number;
            lastPage = pages.computeIfAbsent(number, _ -> new BitSet(PAGE_IDS));
        }
        return lastPage;
    }

    private static IntStream idsOf(Map.Entry<Integer, BitSet> page) {
        int first = page.getKey() << PAGE_SHIFT;
        return page.getValue().stream().map(offset -> first + offset);
    }
}
