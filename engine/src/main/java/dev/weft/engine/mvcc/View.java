package dev.weft.engine.mvcc;

import org.jspecify.annotations.Nullable;

/// Decides which changes a reader sees: those in its snapshot, and its own transaction's.
public final class View {
    private final TransactionState owner;
    private final boolean seesCurrentCommand;

    View(TransactionState owner, boolean seesCurrentCommand) {
        this.owner = owner;
        this.seesCurrentCommand = seesCurrentCommand;
    }

    /// Whether its transaction may have changes of its own.
    public boolean isWriting() {
        return owner.isWriting();
    }

    /// Equal to an earlier result, and not null, only if this view has seen the very same versions all along.
    public @Nullable Object moment() {
        return owner.isWriting() ? null : owner.snapshot;
    }

    boolean sees(long stamp) {
        return seesInSnapshot(stamp)
                || (owner.owns(Stamps.transaction(stamp)) && (seesCurrentCommand || stamp != owner.stamp()));
    }

    /// True only if the snapshot has this stamp and every lower one.
    boolean seesAllUpTo(long stamp) {
        return Stamps.transaction(stamp) < owner.snapshot.firstOpen;
    }

    boolean seesInSnapshot(long stamp) {
        return owner.snapshot.hadEnded(Stamps.transaction(stamp));
    }
}
