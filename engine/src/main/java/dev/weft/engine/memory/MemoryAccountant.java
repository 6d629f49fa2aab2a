package dev.weft.engine.memory;

import static java.util.Objects.requireNonNull;

import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;

import org.agrona.BitUtil;
import org.agrona.collections.Long2LongHashMap;
import org.agrona.collections.LongArrayList;

import java.util.EnumMap;
import java.util.Map;

/// Hands out all of one database's off-heap memory, counts it by use, and enforces the limit.
public final class MemoryAccountant implements AutoCloseable {
    /// The size and the alignment of a chunk.
    public static final int CHUNK_BYTES = 1 << 16;

    static final int PAGE_BYTES = 1 << 12;

    private static final long REGION_BYTES = 64L << 20;

    /// Freed chunks that stay resident, so that a steady churn makes no system calls.
    private static final int WARM_CHUNKS = 256;

    /// What only saves time may use the limit's last sixteenth, uncounted, until that is needed.
    private static final int LIMIT_PER_SPARE_BYTE = 16;

    private final long limit;
    private final long[] usedBy = new long[MemoryUse.values().length];
    private final Map<MemoryUse, BlockPool> pools = new EnumMap<>(MemoryUse.class);
    private final Long2LongHashMap mappedBytes = new Long2LongHashMap(-1);
    private final LongArrayList warmChunks = new LongArrayList();
    private final LongArrayList coldChunks = new LongArrayList();
    private long used;
    private Runnable spareRoomRelease = () -> {};

    public MemoryAccountant(long limit) {
        this.limit = limit;
        for (MemoryUse use : MemoryUse.values()) {
            pools.put(use, new BlockPool(this, use));
        }
    }

    public BlockPool pool(MemoryUse use) {
        return requireNonNull(pools.get(use));
    }

    @SuppressWarnings("EnumOrdinal")
    public synchronized long used(MemoryUse use) {
        return usedBy[use.ordinal()];
    }

    /// How many bytes are left under the limit.
    public synchronized long room() {
        return limit - used;
    }

    /// Counts heap against the limit, unless that would leave less than `spare` bytes.
    public synchronized boolean tryReserve(MemoryUse use, long bytes, long spare) {
        boolean fits = bytes + spare <= limit - used;
        if (fits) {
            charge(use, bytes);
        }
        return fits;
    }

    public synchronized void unreserve(MemoryUse use, long bytes) {
        charge(use, -bytes);
    }

    public long limit() {
        return limit;
    }

    /// How many bytes a cache may hold now.
    public synchronized long spareRoom() {
        long spare = limit / LIMIT_PER_SPARE_BYTE;
        return room() >= spare ? spare : 0;
    }

    /// `release` must take no lock.
    public synchronized void whenSpareRoomIsNeeded(Runnable release) {
        spareRoomRelease = release;
    }

    /// Gives the free chunks that are still resident back to the operating system.
    public synchronized void trim() {
        warmChunks.forEachOrderedLong(chunk -> VirtualMemory.discard(chunk, CHUNK_BYTES));
        coldChunks.addAll(warmChunks);
        warmChunks.clear();
    }

    synchronized long takeChunk(MemoryUse use, boolean limited) {
        if (limited) {
            requireRoom(CHUNK_BYTES);
        }
        if (warmChunks.isEmpty() && coldChunks.isEmpty()) {
            mapRegion();
        }
        charge(use, CHUNK_BYTES);
        LongArrayList free = warmChunks.isEmpty() ? coldChunks : warmChunks;
        return free.removeAt(free.size() - 1);
    }

    synchronized void returnChunk(MemoryUse use, long chunk) {
        charge(use, -CHUNK_BYTES);
        if (warmChunks.size() < WARM_CHUNKS) {
            warmChunks.addLong(chunk);
        } else {
            VirtualMemory.discard(chunk, CHUNK_BYTES);
            coldChunks.addLong(chunk);
        }
    }

    /// Maps a block of its own, for a size that chunks would waste too much on.
    synchronized long mapBlock(MemoryUse use, long bytes, boolean limited) {
        long whole = BitUtil.align(bytes + Long.BYTES, (long) PAGE_BYTES);
        if (limited) {
            requireRoom(whole);
        }
        long address = map(whole);
        charge(use, whole);
        return address;
    }

    synchronized void unmapBlock(MemoryUse use, long address) {
        long bytes = mappedBytes.remove(address);
        charge(use, -bytes);
        VirtualMemory.unmap(address, bytes);
    }

    /// The usable size of a block from [#mapBlock], or a negative number for any other address.
    synchronized long mappedBlockBytes(long address) {
        return mappedBytes.get(address) - Long.BYTES;
    }

    /// Gives everything back, whether it was freed or not.
    @Override
    public synchronized void close() {
        mappedBytes.forEachLong(VirtualMemory::unmap);
        mappedBytes.clear();
        warmChunks.clear();
        coldChunks.clear();
    }

    private void mapRegion() {
        // No chunk starts where the mapping does, which is how mappedBlockBytes tells them from blocks.
        long start = map(REGION_BYTES + CHUNK_BYTES + PAGE_BYTES);
        long first = BitUtil.align(start + 1, (long) CHUNK_BYTES);
        for (long chunk = first + REGION_BYTES - CHUNK_BYTES; chunk >= first; chunk -= CHUNK_BYTES) {
            coldChunks.addLong(chunk);
        }
    }

    private long map(long bytes) {
        long address = VirtualMemory.map(bytes);
        mappedBytes.put(address, bytes);
        return address;
    }

    private void requireRoom(long bytes) {
        if (used + bytes > limit) {
            throw new WeftException(
                    ErrorCode.MEMORY_LIMIT,
                    "The database needs more than its memory limit of %d MB, so the transaction was rolled back. Raise the limit with --memory-limit, or store less."
                            .formatted(limit >> 20));
        }
    }

    @SuppressWarnings("EnumOrdinal")
    private void charge(MemoryUse use, long bytes) {
        used += bytes;
        usedBy[use.ordinal()] += bytes;
        if (spareRoom() == 0) {
            spareRoomRelease.run();
        }
    }
}
