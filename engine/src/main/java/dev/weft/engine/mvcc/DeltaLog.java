package dev.weft.engine.mvcc;

import dev.weft.engine.memory.BlockPool;
import dev.weft.engine.memory.RecordArena;

import org.jspecify.annotations.Nullable;

import java.util.function.LongConsumer;

/// The deltas that one transaction has made in one table. Those of an id are all in the arena of its stripe, in the
/// order of their making, so its latch is all that an append needs.
final class DeltaLog {
    private static final @Nullable RecordArena[] NO_ARENAS = {};

    private final BlockPool pool;
    private volatile @Nullable RecordArena[] arenas = NO_ARENAS;

    DeltaLog(BlockPool pool) {
        this.pool = pool;
    }

    /// Room for a delta. The caller holds the id's latch.
    long append(int id) {
        @Nullable RecordArena[] byStripe = arenas.length > 0 ? arenas : open();
        RecordArena arena = byStripe[RecordTable.stripeOf(id)];
        if (arena == null) {
            arena = new RecordArena(pool, Delta.BYTES);
            byStripe[RecordTable.stripeOf(id)] = arena;
        }
        return arena.append();
    }

    int arenasInUse() {
        int count = 0;
        for (RecordArena arena : arenas) {
            count += arena == null ? 0 : 1;
        }
        return count;
    }

    /// Those that are in use.
    RecordArena[] arenas() {
        int count = 0;
        RecordArena[] used = new RecordArena[arenasInUse()];
        for (RecordArena arena : arenas) {
            if (arena != null) {
                used[count++] = arena;
            }
        }
        return used;
    }

    void forEachNewestFirst(LongConsumer visitor) {
        for (RecordArena arena : arenas()) {
            arena.forEachNewestFirst(visitor);
        }
    }

    private synchronized @Nullable RecordArena[] open() {
        if (arenas.length == 0) {
            arenas = new RecordArena[RecordTable.STRIPES];
        }
        return arenas;
    }
}
