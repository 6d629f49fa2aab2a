package dev.weft.cypher.session;

import dev.weft.api.Status;

import java.util.concurrent.atomic.LongAdder;

/// A database's running totals. Each is striped, so that threads that count at once share no cache line.
final class Tallies {
    final LongAdder commits = new LongAdder();
    final LongAdder rollbacks = new LongAdder();
    final LongAdder conflicts = new LongAdder();
    final LongAdder rowsImported = new LongAdder();

    Status.Totals read() {
        return new Status.Totals(commits.sum(), rollbacks.sum(), conflicts.sum(), rowsImported.sum());
    }
}
