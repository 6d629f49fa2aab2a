package dev.weft.engine.memory;

import java.lang.invoke.VarHandle;
import java.util.Arrays;

/// A sparse array of fixed-size slots, indexed by id. A chunk of slots exists only once one of them is needed.
///
/// Readers take no lock. A slot starts as zeros, and a slot that doesn't exist reads as zeros.
public final class SlotArray {
    private final BlockPool pool;
    private final int slotShift;
    private final int chunkShift;
    private volatile long[] chunks = {};

    /// `slotBytes` is a power of two.
    public SlotArray(BlockPool pool, int slotBytes) {
        this.pool = pool;
        this.slotShift = Integer.numberOfTrailingZeros(slotBytes);
        this.chunkShift = Integer.numberOfTrailingZeros(MemoryAccountant.CHUNK_BYTES / slotBytes);
    }

    /// The address of a slot, or 0 if it doesn't exist.
    public long find(int id) {
        long slot = slotIn(chunks, id);
        VarHandle.acquireFence();
        return slot;
    }

    /// Like [#find], for the first `count` ids.
    public void findAll(int[] ids, int count, long[] slots) {
        long[] known = chunks;
        for (int i = 0; i < count; i++) {
            slots[i] = slotIn(known, ids[i]);
        }
        VarHandle.acquireFence();
    }

    /// The highest first word among the slots of `count` ids, each shifted right by `shift`.
    public long highest(int[] ids, int count, int shift) {
        long[] known = chunks;
        long highest = 0;
        for (int i = 0, end = known.length == 0 ? 0 : count; i < end; i++) {
            long slot = slotIn(known, ids[i] >>> shift);
            highest = Math.max(highest, slot == 0 ? 0 : Memory.getLong(slot));
        }
        return highest;
    }

    /// The first word of a slot.
    public long get(int id) {
        long slot = find(id);
        return slot == 0 ? 0 : Memory.getLongAcquire(slot);
    }

    /// The address of a slot, which is made to exist.
    public long ensure(int id) {
        long slot = find(id);
        return slot != 0 ? slot : addChunk(id);
    }

    /// Takes away the chunks for the ids from `from` up to `to`, both on chunk boundaries. Readers may still be in
    /// them, so the caller runs the returned action to free them once those are gone.
    public synchronized Runnable detach(int from, int to) {
        long[] known = chunks;
        int first = Math.min(from >>> chunkShift, known.length);
        int last = Math.min(to >>> chunkShift, known.length);
        long[] detached = Arrays.copyOfRange(known, first, last);
        Arrays.fill(known, first, last, 0);
        return () -> {
            for (long chunk : detached) {
                pool.free(chunk);
            }
        };
    }

    /// Frees every slot. Nobody may be reading.
    public synchronized void clear() {
        Arrays.stream(chunks).forEach(pool::free);
        chunks = new long[0];
    }

    private long slotIn(long[] known, int id) {
        int index = id >>> chunkShift;
        long chunk = index < known.length ? known[index] : 0;
        return chunk == 0 ? 0 : chunk + ((id << slotShift) & (MemoryAccountant.CHUNK_BYTES - 1));
    }

    private synchronized long addChunk(int id) {
        int index = id >>> chunkShift;
        long[] known = chunks;
        if (index >= known.length) {
            known = Arrays.copyOf(known, Math.max(index + 1, 2 * known.length));
        }
        if (known[index] == 0) {
            long chunk = pool.allocateZeroed(MemoryAccountant.CHUNK_BYTES);
            VarHandle.releaseFence();
            known[index] = chunk;
        }
        chunks = known;
        return find(id);
    }
}
