package dev.weft.engine.heap;

import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.memory.MemoryAccountant;
import dev.weft.engine.memory.MemoryUse;

import org.jspecify.annotations.Nullable;

import java.util.concurrent.atomic.AtomicLong;

/// The heap that one statement holds, on all its threads. Its operators say how much through a [Holding] each.
///
/// It is reserved in coarse steps, against the database's limit and against the heap, which all databases share. The
/// first step is free, so a small statement takes no lock, and runs even when memory is full.
public final class WorkingMemory implements AutoCloseable {
    private static final long STEP_BYTES = 1 << 20;

    /// A statement must leave an eighth of what it could have. So the largest is refused first, while others find room.
    private static final int HELD_PER_BYTE_LEFT = 7;

    /// The other half is for garbage, for the old copy of an array that grows, and for what no statement holds.
    private static final long HEAP_BYTES = Runtime.getRuntime().maxMemory() / 2;

    private static final AtomicLong HEAP_RESERVED = new AtomicLong();

    private final MemoryAccountant accountant;
    private final MemoryUse use;
    private final String refusal;
    private long held;
    private long reserved;
    private boolean closed;
    private @Nullable Recycler recycler;

    public WorkingMemory(MemoryAccountant accountant) {
        this(
                accountant,
                MemoryUse.QUERIES,
                "The statement needs at least %d MB of working memory, which %s has no room for, so it was rolled back. Collect, sort or group fewer rows at a time, or %s.");
    }

    /// For heap that the database itself holds. `refusal` is a format for the megabytes, the bound and how to raise it.
    public WorkingMemory(MemoryAccountant accountant, MemoryUse use, String refusal) {
        this.accountant = accountant;
        this.use = use;
        this.refusal = refusal;
    }

    /// For work outside any database. It is held to `limit`, and to the heap.
    public static WorkingMemory within(long limit) {
        return new WorkingMemory(new MemoryAccountant(limit));
    }

    public synchronized Recycler recycler() {
        if (recycler == null) {
            recycler = new Recycler(accountant);
        }
        return recycler;
    }

    /// Gives back everything, whatever the holdings still say.
    @Override
    public synchronized void close() {
        closed = true;
        shrinkTo(0);
        if (recycler != null) {
            recycler.takeAllBack();
        }
    }

    /// For a holder that many threads share; any other has a [Holding]. After a refusal nothing has changed.
    public synchronized void change(long bytes) {
        if (closed) {
            return;
        }
        long wanted = (held + bytes) / STEP_BYTES * STEP_BYTES;
        if (wanted > reserved) {
            growTo(wanted);
        } else {
            shrinkTo(wanted);
        }
        held += bytes;
    }

    private void growTo(long wanted) {
        long more = wanted - reserved;
        long spare = wanted / HELD_PER_BYTE_LEFT;
        if (!accountant.tryReserve(use, more, spare)) {
            throw refusal(wanted, "the memory limit", "raise --memory-limit");
        }
        if (HEAP_RESERVED.addAndGet(more) + spare > HEAP_BYTES) {
            giveBack(more);
            throw refusal(wanted, "the Java heap", "raise -Xmx in WEFT_JAVA_OPTIONS");
        }
        reserved = wanted;
    }

    private void shrinkTo(long wanted) {
        if (wanted < reserved) {
            giveBack(reserved - wanted);
            reserved = wanted;
        }
    }

    private void giveBack(long bytes) {
        HEAP_RESERVED.addAndGet(-bytes);
        accountant.unreserve(use, bytes);
    }

    private WeftException refusal(long wanted, String bound, String remedy) {
        return new WeftException(ErrorCode.MEMORY_LIMIT, refusal.formatted(wanted >> 20, bound, remedy));
    }
}
