package dev.weft.engine.work;

import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;

import org.jspecify.annotations.Nullable;

import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;

/// Stops a transaction's work from another thread, or at a deadline. Loops call [#check] about once a batch.
public final class Cancellation {
    private static final long POLL_MILLIS = 20;

    private final long timeoutNanos;
    private final long startedAt;
    private final @Nullable Cancellation parent;
    private volatile boolean cancelled;
    private volatile @Nullable String expiry;

    public Cancellation() {
        this(Duration.ZERO);
    }

    /// The timeout counts from now. Zero means none.
    public Cancellation(Duration timeout) {
        this(timeout, null);
    }

    /// One that also stops with its parent, but leaves the parent alone when it is stopped itself.
    public Cancellation(Duration timeout, @Nullable Cancellation parent) {
        timeoutNanos = TimeUnit.NANOSECONDS.convert(timeout);
        startedAt = timeoutNanos > 0 ? System.nanoTime() : 0;
        this.parent = parent;
    }

    public void cancel() {
        cancelled = true;
    }

    /// Times out now, for a reason other than the deadline.
    public void expire(String message) {
        expiry = message;
    }

    public boolean isStopped() {
        return cancelled || expiry != null || isOverdue() || (parent != null && parent.isStopped());
    }

    public void check() {
        String expired = expiry;
        if (expired != null) {
            throw new WeftException(ErrorCode.TIMED_OUT, expired);
        }
        if (cancelled) {
            throw new WeftException(
                    ErrorCode.TERMINATED, "The transaction has been terminated. What it had not committed is gone.");
        }
        if (isOverdue()) {
            throw new WeftException(
                    ErrorCode.TIMED_OUT,
                    "The transaction has not completed within its timeout of %d ms. Retry with a longer timeout."
                            .formatted(TimeUnit.NANOSECONDS.toMillis(timeoutNanos)));
        }
        if (parent != null) {
            parent.check();
        }
    }

    /// Waits for a lock, unless this is stopped first. The caller unlocks the result.
    public Lock acquire(Lock lock) {
        while (true) {
            check();
            try {
                if (lock.tryLock(POLL_MILLIS, TimeUnit.MILLISECONDS)) {
                    return lock;
                }
            } catch (InterruptedException _) {
                Thread.currentThread().interrupt();
                cancel();
            }
        }
    }

    private boolean isOverdue() {
        return timeoutNanos > 0 && System.nanoTime() - startedAt > timeoutNanos;
    }
}
