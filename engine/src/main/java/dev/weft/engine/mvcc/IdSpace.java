package dev.weft.engine.mvcc;

import static java.util.Objects.requireNonNull;

import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;

import java.util.BitSet;
import java.util.NavigableMap;
import java.util.TreeMap;

/// Which ids are free: whole pages, and single slots in pages that are in use. The lowest go first, so ids stay dense.
///
/// [Pages] does the locking.
final class IdSpace {
    static final int PAGE_SHIFT = 10;
    static final int PAGE_IDS = 1 << PAGE_SHIFT;

    /// Pages whose memory comes and goes together.
    static final int GROUP_PAGES = 8;

    /// Ids are non-negative ints throughout the engine. This is the only place that knows their limit.
    private static final int MOST_IDS = Integer.MAX_VALUE & -(GROUP_PAGES * PAGE_IDS);

    private final String entities;
    private final BitSet usedPages = new BitSet();
    private final NavigableMap<Integer, BitSet> freeSlotsByPage = new TreeMap<>();
    private int lowestFreePage;
    private int pagesInUse;
    private int freeSlots;

    IdSpace(String entities) {
        this.entities = entities;
    }

    /// No id in use is this high.
    int limit() {
        return usedPages.length() << PAGE_SHIFT;
    }

    /// How many of `count` ids from `id` on are in its page.
    static int inPage(int id, int count) {
        return Math.min(count, PAGE_IDS - (id & (PAGE_IDS - 1)));
    }

    /// The first id from `from` on whose page is in use, or -1.
    int firstInUsedPage(int from) {
        int page = usedPages.nextSetBit(from >>> PAGE_SHIFT);
        return page < 0 ? -1 : Math.max(from, page << PAGE_SHIFT);
    }

    int inUse() {
        return (pagesInUse << PAGE_SHIFT) - freeSlots;
    }

    boolean hasFreeSlots() {
        return freeSlots > 0;
    }

    /// Whether so many single slots are free that even a bulk write should fill them.
    boolean isFragmented() {
        return freeSlots > Math.max(GROUP_PAGES * PAGE_IDS, inUse() / 16);
    }

    int nextPage() {
        lowestFreePage = usedPages.nextClearBit(lowestFreePage);
        if (lowestFreePage >= MOST_IDS >> PAGE_SHIFT) {
            throw new WeftException(
                    ErrorCode.STORE_LIMIT,
                    "A database holds at most %,d %s. Delete some, or use another database."
                            .formatted(MOST_IDS, entities));
        }
        return lowestFreePage;
    }

    void takePage(int page) {
        usedPages.set(page);
        pagesInUse++;
    }

    int takeSlot() {
        int page = freeSlotsByPage.firstKey();
        BitSet free = requireNonNull(freeSlotsByPage.get(page));
        int slot = free.nextSetBit(0);
        free.clear(slot);
        if (free.isEmpty()) {
            freeSlotsByPage.remove(page);
        }
        freeSlots--;
        return page << PAGE_SHIFT | slot;
    }

    /// Frees a run of a page's slots, and returns whether all of them are free now.
    boolean freeSlots(int page, int from, int to) {
        BitSet free = freeSlotsByPage.computeIfAbsent(page, _ -> new BitSet(PAGE_IDS));
        free.set(from, to);
        freeSlots += to - from;
        return free.cardinality() == PAGE_IDS;
    }

    /// Frees a page, whose slots are all free or all in use, and returns whether its whole group is free now.
    boolean freePage(int page) {
        freeSlots -= freeSlotsByPage.remove(page) == null ? 0 : PAGE_IDS;
        usedPages.clear(page);
        pagesInUse--;
        lowestFreePage = Math.min(lowestFreePage, page);
        int first = page & -GROUP_PAGES;
        return usedPages.nextSetBit(first) < 0 || usedPages.nextSetBit(first) >= first + GROUP_PAGES;
    }
}
