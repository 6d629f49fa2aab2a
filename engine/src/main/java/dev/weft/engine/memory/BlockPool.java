package dev.weft.engine.memory;

import dev.weft.engine.work.Spares;

/// Blocks of any size for one use, aligned to 8 bytes and not zeroed. Safe for any number of threads.
///
/// Small blocks come from [Slab]s, and a slab goes back to the accountant as soon as it is empty. A block of exactly
/// [MemoryAccountant#CHUNK_BYTES] is a chunk. Any other size is mapped by itself.
public final class BlockPool {
    private static final int CHUNK_BYTES = MemoryAccountant.CHUNK_BYTES;

    private static final Spares<BlockRuns> RUNS = new Spares<>(BlockRuns::new);

    private final MemoryAccountant accountant;
    private final MemoryUse use;

    /// For each size class, the first of the slabs that have room.
    private final long[] withRoom = new long[SizeClasses.COUNT];

    BlockPool(MemoryAccountant accountant, MemoryUse use) {
        this.accountant = accountant;
        this.use = use;
    }

    public synchronized long allocate(long bytes) {
        return take(bytes, true);
    }

    public long allocateZeroed(long bytes) {
        long block = allocate(bytes);
        Memory.fill(block, bytes, (byte) 0);
        return block;
    }

    /// Ignores the limit, for a copy whose purpose is to free something larger.
    public synchronized long allocateToShrink(long bytes) {
        return take(bytes, false);
    }

    /// Replaces each size with a block of that size, all or none. A size of 0 stays 0.
    public void allocateEach(long[] sizes, int count) {
        BlockRuns runs = RUNS.take();
        runs.allocateEach(this, sizes, count);
        RUNS.giveBack(runs);
    }

    /// How many bytes of a block may be used, which may be more than were asked for.
    public long capacity(long block) {
        long mapped = mappedBytes(block);
        if (mapped >= 0) {
            return mapped;
        }
        return Slab.of(block) == block ? CHUNK_BYTES : SizeClasses.bytes(Slab.sizeClass(Slab.of(block)));
    }

    /// Does nothing for 0.
    public synchronized void free(long block) {
        if (block == 0) {
            return;
        }
        Sanitizer.freed(block);
        if (mappedBytes(block) >= 0) {
            accountant.unmapBlock(use, block);
        } else if (Slab.of(block) == block) {
            accountant.returnChunk(use, block);
        } else {
            giveToSlab(Slab.of(block), block);
        }
    }

    /// Gives `runs` from one to `most` blocks that lie side by side.
    synchronized void takeRun(int sizeClass, int most, BlockRuns runs) {
        long slab = slabWithRoom(sizeClass, true);
        int blocks = Math.min(most, Slab.longestRun(slab));
        runs.setRun(sizeClass, takeFromSlab(slab, blocks), blocks);
    }

    private long take(long bytes, boolean limited) {
        if (bytes > SizeClasses.LARGEST) {
            long block =
                    bytes == CHUNK_BYTES
                            ? accountant.takeChunk(use, limited)
                            : accountant.mapBlock(use, bytes, limited);
            if (Sanitizer.ENABLED) {
                Sanitizer.allocated(block, capacity(block));
            }
            return block;
        }
        return takeFromSlab(slabWithRoom(SizeClasses.of(bytes), limited), 1);
    }

    private long slabWithRoom(int sizeClass, boolean limited) {
        if (withRoom[sizeClass] == 0) {
            withRoom[sizeClass] = Slab.link(Slab.format(accountant.takeChunk(use, limited), sizeClass), 0);
        }
        return withRoom[sizeClass];
    }

    private long takeFromSlab(long slab, int blocks) {
        long first = Slab.take(slab, blocks);
        if (Slab.isFull(slab)) {
            withRoom[Slab.sizeClass(slab)] = Slab.unlink(slab, slab);
        }
        return first;
    }

    private void giveToSlab(long slab, long block) {
        int sizeClass = Slab.sizeClass(slab);
        if (Slab.isFull(slab)) {
            withRoom[sizeClass] = Slab.link(slab, withRoom[sizeClass]);
        }
        Slab.give(slab, block);
        if (Slab.isEmpty(slab)) {
            withRoom[sizeClass] = Slab.unlink(slab, withRoom[sizeClass]);
            Sanitizer.freed(slab);
            accountant.returnChunk(use, slab);
        }
    }

    /// Negative unless the block is mapped by itself, which only one at the start of a page can be.
    private long mappedBytes(long block) {
        return (block & (MemoryAccountant.PAGE_BYTES - 1)) == 0 ? accountant.mappedBlockBytes(block) : -1;
    }
}
