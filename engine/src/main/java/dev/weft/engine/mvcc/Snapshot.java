package dev.weft.engine.mvcc;

import java.util.Arrays;

/// The writing transactions that had ended at one moment.
final class Snapshot {
    static final Snapshot NOTHING = new Snapshot(new long[0], 0, 0, Counts.NONE);

    /// Every transaction before this one had ended.
    final long firstOpen;

    final long writersEnded;
    final Counts counts;

    private final long firstUnborn;
    private final long[] open;

    Snapshot(long[] openAscending, long firstUnborn, long writersEnded, Counts counts) {
        this.counts = counts;
        this.writersEnded = writersEnded;
        this.open = openAscending;
        this.firstUnborn = firstUnborn;
        this.firstOpen = open.length == 0 ? firstUnborn : open[0];
    }

    /// How many of the transactions before one had not ended.
    long countUnended(long before) {
        return Arrays.stream(open).filter(id -> id < before).count() + Math.max(0, before - firstUnborn);
    }

    boolean hadEnded(long transaction) {
        return transaction < firstOpen || (transaction < firstUnborn && Arrays.binarySearch(open, transaction) < 0);
    }
}
