package dev.weft.engine.property;

import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.memory.MemoryAccountant;
import dev.weft.engine.memory.MemoryUse;
import dev.weft.engine.mvcc.RecordTable;
import dev.weft.engine.mvcc.View;
import dev.weft.engine.record.Records;

import org.jspecify.annotations.Nullable;

import java.util.Arrays;
import java.util.concurrent.atomic.AtomicReferenceArray;

/// Keeps, as columns, the numbers, dates and booleans of nodes that are scanned again and again. A scan then reads a
/// few bytes of each node, and neither its record nor its buffer.
///
/// An entry has one key's values for one page of ids. It answers only for nodes that have a single version, and the
/// [RecordTable] has it forgotten before a changed node is down to one again. By then every reader of the old version
/// has ended, so none can put stale values back.
///
/// The cache lives in the memory limit's spare room, and is dropped when anything else needs that.
public final class ColumnCache {
    private static final int PAGE_IDS = RecordTable.PAGE_IDS;

    /// A page is kept once it has been read this often, so that keeping it adds little to what it has already cost.
    private static final int READS_BEFORE_KEEPING = 4;

    private static final int FEWEST_ROWS = Math.min(64, Column.BATCH_ROWS);
    private static final int MOST_IDS_PER_ROW = 4;
    private static final int MOST_KEYS_PER_PAGE = 16;
    private static final int STORED_BYTES_PER_BYTE = 4;
    private static final long LEAST_ALLOWANCE = 4 << 20;
    private static final long MOST_ALLOWANCE = Runtime.getRuntime().maxMemory() / 8;

    /// A full cache starts afresh once it has turned away this many times what it holds.
    private static final int REFUSALS_BEFORE_RESTART = 16;

    private static final class Entry {
        final int key;
        final @Nullable Entry next;

        /// Only a hint, so threads may race on it.
        int rowsRead;

        volatile @Nullable CachedPage page;

        Entry(int key, @Nullable Entry next) {
            this.key = key;
            this.next = next;
        }
    }

    /// Everything in one object, so that dropping it takes no lock.
    private static final class Contents {
        volatile AtomicReferenceArray<@Nullable Entry> byPage = new AtomicReferenceArray<>(0);
        long bytes;
        long refusedBytes;

        @Nullable Entry first(int page) {
            AtomicReferenceArray<@Nullable Entry> known = byPage;
            return page < known.length() ? known.get(page) : null;
        }

        @Nullable Entry find(int page, int key) {
            Entry entry = first(page);
            while (entry != null && entry.key != key) {
                entry = entry.next;
            }
            return entry;
        }
    }

    private final RecordTable nodes;
    private final MemoryAccountant memory;
    private volatile Contents contents = new Contents();

    public ColumnCache(RecordTable nodes, MemoryAccountant memory) {
        this.nodes = nodes;
        this.memory = memory;
        nodes.whenPageChanges(this::forget);
        memory.whenSpareRoomIsNeeded(this::clear);
    }

    /// Reads a property for a view that has not written. Returns false, with junk in `out`, if the cache can't.
    ///
    /// @param scratch the caller's, as is the decoder
    public boolean tryRead(View view, Column entities, int key, Records scratch, PropertyDecoder decoder, Column out) {
        CachedPage[] pages = isLikeAScan(entities) ? pagesOf(view, entities, key, scratch, decoder, out) : null;
        if (pages == null) {
            return false;
        }
        int[] ids = scratch.setIds(entities).ids;
        int rows = entities.size();
        if (!(Records.isRun(ids, rows) || isAscending(ids, rows)) || !nodes.areFixed(view, ids, rows)) {
            return false;
        }
        // A page is right for these nodes only if it was kept all through that check. One that has been forgotten
        // since may be older than the view, and one that has taken its place may be newer.
        out.clear();
        for (int from = 0, to; from < rows; from = to) {
            int number = ids[from] / PAGE_IDS;
            int end = Arrays.binarySearch(ids, from, rows, (number + 1) * PAGE_IDS);
            to = end >= 0 ? end : ~end;
            CachedPage page = pages[number - ids[0] / PAGE_IDS];
            Entry entry = contents.find(number, key);
            if (entry == null
                    || !page.equals(entry.page)
                    || !page.tryAppend(ids, from, to, scratch.scratch(PAGE_IDS), out)) {
                return false;
            }
        }
        return true;
    }

    public synchronized long bytes() {
        return contents.bytes;
    }

    /// The accountant calls this at each allocation near the limit.
    public void clear() {
        if (contents.byPage.length() > 0) {
            contents = new Contents();
        }
    }

    /// Many nodes with close ids, by a look at three of them.
    private static boolean isLikeAScan(Column entities) {
        int rows = entities.size();
        if (rows < FEWEST_ROWS || entities.kind() != ColumnKind.NODE || entities.hasNulls()) {
            return false;
        }
        long[] ids = entities.words();
        long span = ids[rows - 1] - ids[0];
        return span >= rows - 1 && span < MOST_IDS_PER_ROW * (long) rows && ids[rows / 2] - ids[0] <= span;
    }

    private static boolean isAscending(int[] ids, int count) {
        int steps = 0;
        for (int row = 1; row < count; row++) {
            steps |= ids[row] - ids[row - 1] - 1;
        }
        return steps >= 0;
    }

    /// Notes a read of the pages that the nodes are in, and keeps those that have earned it. Null unless all are kept.
    private CachedPage @Nullable [] pagesOf(
            View view, Column entities, int key, Records scratch, PropertyDecoder decoder, Column values) {
        int first = (int) entities.words()[0] / PAGE_IDS;
        int last = (int) entities.words()[entities.size() - 1] / PAGE_IDS;
        CachedPage[] pages = new CachedPage[last - first + 1];
        boolean all = true;
        for (int number = first; number <= last; number++) {
            Entry entry = contents.find(number, key);
            if (entry == null && (entry = add(number, key)) == null) {
                return null;
            }
            if (entry.page == null
                    && (entry.rowsRead += entities.size() / pages.length) >= READS_BEFORE_KEEPING * PAGE_IDS) {
                entry.rowsRead = 0;
                if (hasRoom() && nodes.readPage(view, number, scratch)) {
                    decoder.read(scratch, key, values);
                    keep(number, entry, CachedPage.of(values));
                }
            }
            CachedPage page = entry.page;
            if (page != null && page.isFit()) {
                pages[number - first] = page;
            } else {
                all = false;
            }
        }
        return all ? pages : null;
    }

    private @Nullable Entry add(int page, int key) {
        int keys = 0;
        for (Entry entry = contents.first(page); entry != null; entry = entry.next) {
            keys++;
        }
        if (keys >= MOST_KEYS_PER_PAGE) {
            return null;
        }
        synchronized (this) {
            Contents current = contents;
            AtomicReferenceArray<@Nullable Entry> known = current.byPage;
            if (page >= known.length()) {
                var longer = new AtomicReferenceArray<@Nullable Entry>(Math.max(page + 1, 2 * known.length()));
                for (int each = 0; each < known.length(); each++) {
                    longer.setPlain(each, known.get(each));
                }
                current.byPage = longer;
            }
            if (current.find(page, key) == null) {
                current.byPage.set(page, new Entry(key, current.first(page)));
            }
            return current.find(page, key);
        }
    }

    private synchronized boolean hasRoom() {
        Contents current = contents;
        long stored = memory.used(MemoryUse.RECORDS) + memory.used(MemoryUse.PROPERTIES);
        long allowance = Math.min(Math.max(LEAST_ALLOWANCE, stored / STORED_BYTES_PER_BYTE), MOST_ALLOWANCE);
        if (current.bytes + CachedPage.MOST_BYTES <= Math.min(allowance, memory.spareRoom())) {
            return true;
        }
        current.refusedBytes += PAGE_IDS * Long.BYTES;
        if (current.refusedBytes > REFUSALS_BEFORE_RESTART * Math.max(current.bytes, LEAST_ALLOWANCE)) {
            clear();
        }
        return false;
    }

    /// The entry was there before its values were read, so if the page has changed since, the entry is gone.
    private synchronized void keep(int number, Entry entry, CachedPage page) {
        Contents current = contents;
        if (entry.page == null && entry.equals(current.find(number, entry.key))) {
            entry.page = page;
            current.bytes += page.bytes();
        }
    }

    private void forget(int number) {
        if (contents.first(number) == null) {
            return;
        }
        synchronized (this) {
            Contents current = contents;
            for (Entry entry = current.first(number); entry != null; entry = entry.next) {
                CachedPage page = entry.page;
                current.bytes -= page == null ? 0 : page.bytes();
                current.byPage.set(number, null);
            }
        }
    }
}
