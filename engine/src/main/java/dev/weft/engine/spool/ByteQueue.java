package dev.weft.engine.spool;

import dev.weft.engine.memory.BlockPool;
import dev.weft.engine.memory.Memory;
import dev.weft.engine.memory.MemoryAccountant;

import org.agrona.collections.LongArrayList;

/// Bytes in off-heap chunks, appended at the end, read anywhere, and freed from the front.
final class ByteQueue {
    private static final int CHUNK_BYTES = MemoryAccountant.CHUNK_BYTES;

    private final BlockPool pool;
    private final LongArrayList chunks = new LongArrayList();
    private long written;
    private int chunksFreed;

    ByteQueue(BlockPool pool) {
        this.pool = pool;
    }

    long size() {
        return written;
    }

    void write(byte[] bytes, int length) {
        for (int done = 0; done < length; ) {
            int offset = (int) (written % CHUNK_BYTES);
            if (offset == 0) {
                chunks.addLong(pool.allocate(CHUNK_BYTES));
            }
            int count = Math.min(length - done, CHUNK_BYTES - offset);
            Memory.write(bytes, done, chunks.getLong(chunks.size() - 1) + offset, count);
            done += count;
            written += count;
        }
    }

    void read(long position, byte[] bytes, int length) {
        for (int done = 0; done < length; ) {
            long chunk = chunks.getLong((int) ((position + done) / CHUNK_BYTES));
            int offset = (int) ((position + done) % CHUNK_BYTES);
            int count = Math.min(length - done, CHUNK_BYTES - offset);
            Memory.read(chunk + offset, bytes, done, count);
            done += count;
        }
    }

    void freeBefore(long position) {
        while (chunksFreed < position / CHUNK_BYTES) {
            pool.free(chunks.getLong(chunksFreed++));
        }
    }

    void clear() {
        freeBefore((long) chunks.size() * CHUNK_BYTES);
        chunks.clear();
        written = 0;
        chunksFreed = 0;
    }
}
