package dev.weft.engine.mvcc;

import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.work.Cancellation;

import java.util.function.LongSupplier;
import java.util.function.Supplier;

/// What a transaction does when another has written the same thing: it waits, and goes on only if that one rolls back.
///
/// A transaction's threads wait one at a time, so that a cycle of waiting transactions has one edge for each.
public final class Contention {
    private final TransactionManager manager;
    private final TransactionState transaction;
    private final Cancellation cancellation;

    public Contention(TransactionManager manager, TransactionState transaction, Cancellation cancellation) {
        this.manager = manager;
        this.transaction = transaction;
        this.cancellation = cancellation;
    }

    /// Returns once `rival` gives no stamp of a change that this transaction can't see.
    ///
    /// @param rival gives [RecordTable#NO_RIVAL] when there is none
    /// @param what names the thing in the error
    public void await(LongSupplier rival, Supplier<String> what) {
        long ended = RecordTable.NO_RIVAL;
        for (long stamp = rival.getAsLong(); stamp != RecordTable.NO_RIVAL; stamp = rival.getAsLong()) {
            // A rollback takes its changes away before it ends, so one that outlasts its transaction was committed.
            if (stamp == ended) {
                throw new WeftException(
                        ErrorCode.WRITE_CONFLICT,
                        "Another transaction has written %s since this one began, so this one was rolled back. Run it again."
                                .formatted(what.get()));
            }
            if (!awaitEnd(Stamps.transaction(stamp))) {
                throw new WeftException(
                        ErrorCode.WRITE_CONFLICT,
                        "Deadlock: this transaction needs %s, whose writer is waiting for it, so it was rolled back. Run it again."
                                .formatted(what.get()));
            }
            ended = stamp;
        }
    }

    public void awaitWriters(RecordTable table, int id, Supplier<String> what) {
        await(() -> table.rivalChange(transaction.latest(), id), what);
    }

    private synchronized boolean awaitEnd(long rival) {
        return manager.awaitEnd(transaction, rival, cancellation);
    }
}
