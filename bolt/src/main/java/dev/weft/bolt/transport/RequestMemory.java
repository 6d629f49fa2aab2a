package dev.weft.bolt.transport;

import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;

import java.util.concurrent.atomic.AtomicLong;

/// One connection's part of the heap that a server's requests take, from their first byte until they are done with.
/// Netty's thread and the connection's own both use it.
final class RequestMemory implements AutoCloseable {
    private final AtomicLong total;
    private final long limit;
    private long held;
    private long decoded;
    private boolean closed;

    /// `total` is shared by the server's connections, and `limit` bounds it.
    RequestMemory(AtomicLong total, long limit) {
        this.total = total;
        this.limit = limit;
    }

    /// Counts a little that is not to be refused, so that small requests are served whatever the large ones hold.
    synchronized void take(long bytes) {
        if (!closed) {
            held += bytes;
            total.addAndGet(bytes);
        }
    }

    synchronized boolean tryTake(long bytes) {
        take(bytes);
        boolean fits = !isFull();
        if (!fits) {
            give(bytes);
        }
        return fits;
    }

    void give(long bytes) {
        take(-bytes);
    }

    /// Counts decoded values, or throws what the client is to be told.
    synchronized void require(long bytes) {
        if (held + bytes > limit) {
            throw new WeftException(
                    ErrorCode.MEMORY_LIMIT,
                    "Decoded, the request needs more than the %d MB of memory that the server has for requests. Send the data in smaller batches."
                            .formatted(limit >> 20));
        }
        if (!tryTake(bytes)) {
            throw busy();
        }
        decoded += bytes;
    }

    /// Gives back all that was [#require]d.
    synchronized void forgetDecoded() {
        give(decoded);
        decoded = 0;
    }

    boolean isFull() {
        return total.get() > limit;
    }

    static WeftException busy() {
        return new WeftException(
                ErrorCode.MEMORY_BUSY,
                "Other large requests hold the memory that the server has for them. Try again, or send smaller batches.");
    }

    @Override
    public synchronized void close() {
        give(held);
        closed = true;
    }
}
