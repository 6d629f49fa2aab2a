package dev.weft.engine.memory;

import java.util.Arrays;
import java.util.function.LongConsumer;

/// Fixed-size records that are appended by one thread, never move, and are freed together.
///
/// Its blocks grow from a few records to whole chunks, so a small transaction takes little, and a large one gives back
/// chunks that anything can reuse at once.
public final class RecordArena implements AutoCloseable {
    private static final int[] FIRST_BLOCK_BYTES = {128, 1024, 8000, 8000, 8000};
    private static final long[] NO_BLOCKS = {};

    private final BlockPool pool;
    private final int recordBytes;
    private long[] blocks = NO_BLOCKS;
    private int blockCount;
    private long next;
    private long end;

    public RecordArena(BlockPool pool, int recordBytes) {
        this.pool = pool;
        this.recordBytes = recordBytes;
    }

    /// The address of a new record, for the caller to fill.
    public long append() {
        if (next == end) {
            addBlock();
        }
        long record = next;
        next += recordBytes;
        return record;
    }

    public boolean isEmpty() {
        return blockCount == 0;
    }

    public long count() {
        long bytes = 0;
        for (int block = 0; block < blockCount; block++) {
            bytes += blockEnd(block) - blockStart(block);
        }
        return bytes / recordBytes;
    }

    public int blockCount() {
        return blockCount;
    }

    public long blockStart(int block) {
        return blocks[block];
    }

    /// The address after a block's last record.
    public long blockEnd(int block) {
        return block == blockCount - 1 ? next : blocks[block] + usableBytes(block);
    }

    /// Visits the records, oldest first.
    public void forEach(LongConsumer visitor) {
        for (int block = 0; block < blockCount; block++) {
            for (long record = blockStart(block); record < blockEnd(block); record += recordBytes) {
                visitor.accept(record);
            }
        }
    }

    public void forEachNewestFirst(LongConsumer visitor) {
        for (int block = blockCount - 1; block >= 0; block--) {
            for (long record = blockEnd(block) - recordBytes; record >= blockStart(block); record -= recordBytes) {
                visitor.accept(record);
            }
        }
    }

    /// Frees the records. The arena can be used again.
    @Override
    public void close() {
        for (int block = 0; block < blockCount; block++) {
            pool.free(blocks[block]);
        }
        blockCount = 0;
        next = 0;
        end = 0;
    }

    private void addBlock() {
        if (blockCount == blocks.length) {
            blocks = Arrays.copyOf(blocks, Math.max(2, blockCount * 4));
        }
        next = pool.allocate(blockBytes(blockCount));
        end = next + usableBytes(blockCount);
        blocks[blockCount++] = next;
    }

    private int usableBytes(int block) {
        return blockBytes(block) / recordBytes * recordBytes;
    }

    private static int blockBytes(int block) {
        return block < FIRST_BLOCK_BYTES.length ? FIRST_BLOCK_BYTES[block] : MemoryAccountant.CHUNK_BYTES;
    }
}
