package dev.weft.engine.log;

import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;

/// Lets one thread at a time write. One that waits may find its work done for it, and then needs no turn.
final class Turns {
    private final ReentrantLock lock = new ReentrantLock();
    private final Condition freed = lock.newCondition();
    private boolean taken;

    /// Waits for the turn, which the caller must then [#end], or returns false as soon as it is not `needed`.
    boolean takeIf(BooleanSupplier needed) {
        lock.lock();
        try {
            while (needed.getAsBoolean()) {
                if (!taken) {
                    taken = true;
                    return true;
                }
                freed.awaitUninterruptibly();
            }
            return false;
        } finally {
            lock.unlock();
        }
    }

    void take() {
        takeIf(() -> true);
    }

    void end() {
        lock.lock();
        try {
            taken = false;
            freed.signalAll();
        } finally {
            lock.unlock();
        }
    }
}
