package dev.weft.engine.mvcc;

import dev.weft.engine.memory.BlockPool;
import dev.weft.engine.memory.Memory;
import dev.weft.engine.memory.SlotArray;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;

/// The ids of one [RecordTable]. It gives them out a page or a slot at a time, and takes them back with their memory.
final class Pages {
    /// For each page, the stamp that a reader must see for any of its ids to exist.
    final SlotArray stamps;

    final SlotArray records;

    /// The head of each chain: a delta, the stamp of the creation, or nothing. Most never exist.
    final SlotArray chains;

    private final TransactionManager transactions;
    private final IdSpace ids;
    private final List<SlotArray> arraysById = new ArrayList<>();
    private IntConsumer watcher = _ -> {};

    Pages(String entities, BlockPool pool, TransactionManager transactions) {
        this.stamps = new SlotArray(pool, Long.BYTES);
        this.records = attach(new SlotArray(pool, RecordTable.RECORD_BYTES));
        this.chains = attach(new SlotArray(pool, Long.BYTES));
        this.transactions = transactions;
        this.ids = new IdSpace(entities);
    }

    SlotArray attach(SlotArray array) {
        arraysById.add(array);
        return array;
    }

    void watch(IntConsumer newWatcher) {
        watcher = newWatcher;
    }

    void announceChange(int id) {
        watcher.accept(id >>> IdSpace.PAGE_SHIFT);
    }

    synchronized int idLimit() {
        return ids.limit();
    }

    synchronized int idsInUse() {
        return ids.inUse();
    }

    int idsAfter(int after, int[] out) {
        int count = 0;
        for (int id = after + 1; count < out.length && (id = firstInUsedPage(id)) >= 0; ) {
            int some = IdSpace.inPage(id, out.length - count);
            for (int i = 0; i < some; i++) {
                out[count + i] = id + i;
            }
            count += some;
            id += some;
        }
        return count;
    }

    /// The first of a page of ids that exist only for those who see `stamp`.
    synchronized int takePage(long stamp) {
        int page = ids.nextPage();
        Memory.putLongRelease(stamps.ensure(page), stamp);
        ids.takePage(page);
        watcher.accept(page);
        return page << IdSpace.PAGE_SHIFT;
    }

    synchronized int takeSlot() {
        if (!ids.hasFreeSlots()) {
            ids.freeSlots(takePage(Stamps.ALWAYS) >>> IdSpace.PAGE_SHIFT, 0, IdSpace.PAGE_IDS);
        }
        return ids.takeSlot();
    }

    synchronized boolean isFragmented() {
        return ids.isFragmented();
    }

    void hide(int from, int to) {
        for (int id = from; id < to; id += IdSpace.PAGE_IDS) {
            Memory.putLongRelease(stamps.find(id >>> IdSpace.PAGE_SHIFT), Stamps.NEVER);
        }
    }

    /// Takes the lock for one run at a time, since a mass deletion frees millions while others want ids.
    void release(IdRanges unused) {
        unused.forEach(this::release);
    }

    private synchronized void release(int from, int to) {
        for (int page = from >>> IdSpace.PAGE_SHIFT; page << IdSpace.PAGE_SHIFT < to; page++) {
            int first = page << IdSpace.PAGE_SHIFT;
            int start = Math.max(from - first, 0);
            int end = Math.min(to - first, IdSpace.PAGE_IDS);
            if (end - start == IdSpace.PAGE_IDS || ids.freeSlots(page, start, end)) {
                recycle(page);
            }
        }
    }

    private synchronized int firstInUsedPage(int from) {
        return ids.firstInUsedPage(from);
    }

    private void recycle(int page) {
        int first = page << IdSpace.PAGE_SHIFT;
        hide(first, first + IdSpace.PAGE_IDS);
        watcher.accept(page);
        zero(records.find(first), RecordTable.RECORD_BYTES);
        zero(chains.find(first), Long.BYTES);
        if (ids.freePage(page)) {
            int groupIds = IdSpace.GROUP_PAGES << IdSpace.PAGE_SHIFT;
            int groupStart = first & -groupIds;
            arraysById.forEach(array -> transactions.defer(array.detach(groupStart, groupStart + groupIds)));
        }
    }

    private static void zero(long pageOfSlots, int slotBytes) {
        if (pageOfSlots != 0) {
            Memory.fill(pageOfSlots, (long) slotBytes * IdSpace.PAGE_IDS, (byte) 0);
        }
    }
}
