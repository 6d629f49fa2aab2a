package dev.weft.engine.mvcc;

import dev.weft.engine.memory.RecordArena;
import dev.weft.engine.record.Header;

/// What a transaction that has ended leaves in one table, until everyone sees its end. Behind a long reader there may
/// be millions, so it holds nothing else of the transaction.
public final class Remains {
    static final int BYTES = 136;
    static final int BYTES_PER_ARENA = 84;

    private static final int LARGE_DELTAS = 512;
    private static final int LARGE_IDS = 1 << 14;

    private final RecordTable table;
    private final RecordArena[] deltas;
    private final boolean rolledBack;
    private final IdRanges stampedSlots;

    /// After a commit the ends of pages that were never filled, and after a rollback all of its pages.
    private final IdRanges unused;

    /// An id's deltas are all in one arena, oldest first.
    Remains(RecordTable table, RecordArena[] deltas, boolean rolledBack, IdRanges stampedSlots, IdRanges unused) {
        this.table = table;
        this.deltas = deltas;
        this.rolledBack = rolledBack;
        this.stampedSlots = stampedSlots;
        this.unused = unused;
    }

    /// Lets go of the old versions, now that everyone sees the new ones. Adds the ids that are now gone to `gone`.
    public void reclaim(Disposal disposal, IdRanges gone) {
        for (RecordArena arena : deltas) {
            arena.forEach(delta -> reclaimDelta(delta, disposal, gone));
        }
        if (rolledBack) {
            gone.addAll(unused);
            gone.addAll(stampedSlots);
        } else {
            stampedSlots.forEachIdBackwards(this::clearCreationStamp);
            table.release(unused);
        }
    }

    /// Whether reclaiming will take long enough to be noticed.
    public boolean isLarge() {
        long count = 0;
        for (RecordArena arena : deltas) {
            count += arena.count();
        }
        return count > LARGE_DELTAS || stampedSlots.count() + (rolledBack ? unused.count() : 0) > LARGE_IDS;
    }

    public boolean hasDeltas() {
        return deltas.length > 0;
    }

    /// Comes after [#reclaim], once no reader can be in the middle of a chain.
    public void freeDeltas() {
        for (RecordArena arena : deltas) {
            arena.close();
        }
    }

    /// An id's deltas are reclaimed in the order that they were made, so this one is the last of its chain.
    private void reclaimDelta(long delta, Disposal disposal, IdRanges gone) {
        int id = Delta.id(delta);
        if (!rolledBack) {
            boolean shared;
            synchronized (table.latch(id)) {
                long newer = Delta.newer(delta);
                long successor =
                        newer != 0
                                ? Delta.buffer(newer, disposal)
                                : disposal.bufferOf(table.header(id), table.values(id));
                shared = successor == Delta.buffer(delta, disposal);
                Delta.spend(delta);
            }
            // While the chain is still there, readers check what the indexes tell them.
            disposal.dispose(id, Delta.header(delta), Delta.values(delta), shared);
        }
        if (Delta.newer(delta) == 0) {
            disposal.settle(id);
        }
        synchronized (table.latch(id)) {
            if (Delta.newer(delta) != 0) {
                Delta.cutOlder(Delta.newer(delta));
            } else if (table.chain(id) == delta) {
                if (!rolledBack && Header.isAbsent(table.header(id))) {
                    table.setChain(id, Stamps.NEVER);
                    gone.add(id, id + 1);
                } else {
                    table.dropChain(id);
                }
            }
        }
    }

    private void clearCreationStamp(int id) {
        synchronized (table.latch(id)) {
            long link = table.chain(id);
            if (!Stamps.isDelta(link) && link != Stamps.NEVER) {
                table.dropChain(id);
            }
        }
    }
}
