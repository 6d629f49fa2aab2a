package dev.weft.cypher.pipeline;

import dev.weft.engine.graph.GraphTransaction;

/// Decides how many batches of IN TRANSACTIONS to commit together.
///
/// A commit links its relationships and waits for the disk, both of which cost far less per row in bulk. Batches that
/// commit at one instant leave what they would one by one, and a group that fails is run again one by one. So groups
/// grow for as long as nothing fails and nobody else writes, up to a moment's work.
final class BatchGroups {
    private static final int BATCHES_BEFORE_GROUPING = 8;
    private static final long MOST_NANOS = 1_000_000_000;

    private final GraphTransaction statement;
    private boolean allowed;
    private long streak;
    private long nanosPerBatch = 1;
    private long writersEnded;

    /// `statement` is the transaction that the statement itself has.
    BatchGroups(GraphTransaction statement, boolean allowed) {
        this.statement = statement;
        this.allowed = allowed;
        this.writersEnded = statement.writersEndedIfAllHave();
    }

    /// How many batches to run next.
    long size() {
        boolean alone = writersEnded >= 0 && statement.writersEndedIfAllHave() == writersEnded;
        return allowed && alone && streak >= BATCHES_BEFORE_GROUPING
                ? Math.max(1, Math.min(streak, MOST_NANOS / nanosPerBatch))
                : 1;
    }

    void committed(long batches, long nanos) {
        long before = writersEnded;
        writersEnded = statement.writersEndedIfAllHave();
        streak = before >= 0 && writersEnded == before + 1 ? streak + batches : 0;
        nanosPerBatch = Math.max(1, nanos / batches);
    }

    void failed() {
        streak = 0;
    }

    /// For batches of which, in a group, a later one could put right what an earlier one broke.
    void forbid() {
        allowed = false;
    }
}
