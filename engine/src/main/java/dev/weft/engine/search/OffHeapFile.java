package dev.weft.engine.search;

import dev.weft.engine.memory.BlockPool;
import dev.weft.engine.memory.Memory;
import dev.weft.engine.memory.MemoryAccountant;

import org.agrona.collections.LongArrayList;

import java.io.OutputStream;
import java.lang.foreign.MemorySegment;

/// A file that is written once, into chunks, and then becomes one block. It is freed when it has been deleted and its
/// last reader has closed.
final class OffHeapFile extends OutputStream {
    private static final int CHUNK_BYTES = MemoryAccountant.CHUNK_BYTES;

    private final BlockPool pool;
    private final LongArrayList chunks = new LongArrayList();
    private long length;
    private long block;
    private int holders = 1;

    OffHeapFile(BlockPool pool) {
        this.pool = pool;
    }

    @Override
    public void write(int value) {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public synchronized void write(byte[] bytes, int start, int count) {
        for (int done = 0, part; done < count && holders > 0; done += part, length += part) {
            int used = (int) (length % CHUNK_BYTES);
            if (used == 0) {
                chunks.addLong(pool.allocate(CHUNK_BYTES));
            }
            part = Math.min(count - done, CHUNK_BYTES - used);
            Memory.write(bytes, start + done, chunks.getLong(chunks.size() - 1) + used, part);
        }
    }

    /// Each chunk is freed as soon as it is copied, so the process does not grow.
    @Override
    public synchronized void close() {
        if (block == 0 && holders > 0) {
            block = pool.allocateToShrink(Math.max(1, length));
            for (int i = 0; i < chunks.size(); i++) {
                long offset = (long) i * CHUNK_BYTES;
                Memory.copy(chunks.getLong(i), block + offset, Math.min(CHUNK_BYTES, length - offset));
                pool.free(chunks.getLong(i));
            }
            chunks.clear();
            chunks.trimToSize();
        }
    }

    synchronized long length() {
        return length;
    }

    /// The contents of a file that has been closed, until [#release].
    synchronized MemorySegment retain() {
        holders++;
        return Memory.segment(block, length);
    }

    synchronized void release() {
        if (--holders == 0) {
            chunks.forEachOrderedLong(pool::free);
            pool.free(block);
        }
    }
}
