package dev.weft.engine.mvcc;

import dev.weft.engine.memory.BlockPool;
import dev.weft.engine.memory.RecordArena;

import org.jspecify.annotations.Nullable;

import java.util.function.Consumer;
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

    boolean isEmpty() {
        return arenas.length == 0;
    }

    long count() {
        long bytes = 0;
        for (RecordArena arena : arenas) {
            for (int block = 0; arena != null && block < arena.blockCount(); block++) {
                bytes += arena.blockEnd(block) - arena.blockStart(block);
            }
        }
        return bytes / Delta.BYTES;
    }

    /// Visits each id's deltas oldest first.
    void forEach(LongConsumer visitor) {
        forEachArena(arena -> arena.forEach(visitor));
    }

    void forEachNewestFirst(LongConsumer visitor) {
        forEachArena(arena -> arena.forEachNewestFirst(visitor));
    }

    void close() {
        forEachArena(RecordArena::close);
    }

    private void forEachArena(Consumer<RecordArena> visitor) {
        for (RecordArena arena : arenas) {
            if (arena != null) {
                visitor.accept(arena);
            }
        }
    }

    private synchronized @Nullable RecordArena[] open() {
        if (arenas.length == 0) {
            arenas = new RecordArena[RecordTable.STRIPES];
        }
        return arenas;
    }
}
