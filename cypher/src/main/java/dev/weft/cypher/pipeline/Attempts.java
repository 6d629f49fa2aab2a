package dev.weft.cypher.pipeline;

import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.mvcc.Intent;

/// The tries at one piece of work that is run again whenever it loses a write conflict.
///
/// A conflict means that some other transaction got through, but one that is slow could lose for ever. So work that has
/// lost often, or lost much time, asks for priority.
public final class Attempts {
    private static final int MOST_LOSSES = 4;
    private static final long MOST_LOST_NANOS = 200_000_000;

    private final long startedAt;
    private int losses;
    private boolean starving;

    /// For work that began at a time given by [System#nanoTime]
    public Attempts(long startedAt) {
        this.startedAt = startedAt;
    }

    /// What to begin the next attempt with.
    public Intent intent(boolean mayWrite) {
        return !mayWrite ? Intent.READ : starving ? Intent.PRIORITY : Intent.WRITE;
    }

    /// Notes a failed attempt, and tells whether to make another.
    public boolean retryAfter(WeftException failure) {
        starving = ++losses >= MOST_LOSSES || System.nanoTime() - startedAt > MOST_LOST_NANOS;
        return failure.code() == ErrorCode.WRITE_CONFLICT;
    }
}
