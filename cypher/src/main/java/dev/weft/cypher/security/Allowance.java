package dev.weft.cypher.security;

import java.time.Duration;

/// Lets some events happen at once, and after those one in each interval. Times are those of [System#nanoTime].
final class Allowance {
    private final int burst;
    private final long interval;

    /// When all that was spent will have been earned again.
    private long restoredAt;

    Allowance(int burst, Duration interval, long now) {
        this.burst = burst;
        this.interval = interval.toNanos();
        this.restoredAt = now;
    }

    boolean isSpent(long now) {
        return restoredAt - now > (burst - 1) * interval;
    }

    void spend(long now) {
        restoredAt = now + Math.max(0, restoredAt - now) + interval;
    }

    void refund() {
        restoredAt -= interval;
    }
}
