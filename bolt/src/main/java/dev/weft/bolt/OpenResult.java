package dev.weft.bolt;

import dev.weft.api.Result;
import dev.weft.api.Summary;
import dev.weft.api.wire.RowSource;
import dev.weft.bolt.transport.Outbox;
import dev.weft.bolt.transport.ProtocolVersion;

import java.util.Map;
import java.util.concurrent.TimeUnit;

/// A result that the client has not yet read to its end.
final class OpenResult {
    /// As a number of rows: all that remain.
    static final long ALL = -1;

    private final Result result;
    private final int columns;
    private final long openedAt = System.nanoTime();
    private Outcome outcome = Outcome.UNREAD;

    OpenResult(Result result) {
        this.result = result;
        this.columns = result.columns().size();
    }

    /// Sends up to `count` rows, and tells whether more may follow.
    ///
    /// @param whenFull makes room in the outbox
    boolean pull(long count, Outbox outbox, Runnable whenFull) {
        for (long row = 0; row != count; row++) {
            if (!noteOutcome(outbox.record((RowSource) result, columns))) {
                return false;
            }
            if (outbox.isFull()) {
                whenFull.run();
            }
        }
        return true;
    }

    /// Drops up to `count` rows, and tells whether more may follow.
    boolean discard(long count) {
        for (long row = 0; row < count; row++) {
            if (!noteOutcome(result.next())) {
                return false;
            }
        }
        return count != ALL;
    }

    /// Drops the remaining rows, commits an auto-commit statement, and describes what it did.
    Map<String, Object> finish(NotificationFilter filter, ProtocolVersion version) {
        Summary summary = result.consume();
        boolean omitted = columns == 0 || summary.isExplanation();
        Map<String, Object> metadata =
                Metadata.ofSummary(summary, omitted ? Outcome.NO_COLUMNS : outcome, filter, version);
        metadata.put("t_last", millisSince(openedAt));
        return metadata;
    }

    void abort() {
        result.abort();
    }

    static long millisSince(long nanoTime) {
        return TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - nanoTime);
    }

    private boolean noteOutcome(boolean found) {
        if (outcome == Outcome.UNREAD) {
            outcome = found ? Outcome.ROWS : Outcome.NO_ROWS;
        }
        return found;
    }
}
