package dev.weft.engine.mvcc;

import org.jspecify.annotations.Nullable;

/// Decides which changes a reader sees: those in its snapshot, and its own transaction's.
public final class View {
    /// Views in equal positions see the same, but for what their transaction's current command does in between.
    public record Position(long writersEnded, long stamp, boolean seesCurrentCommand) {}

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

    public Position position() {
        return new Position(owner.snapshot.writersEnded, owner.stamp(), seesCurrentCommand);
    }

    /// The view of the same transaction that has its current command too.
    public View latest() {
        return owner.latest();
    }

    /// A view of this one's present snapshot alone.
    public View ofSnapshot() {
        return TransactionState.reading(owner.snapshot).latest();
    }

    /// Whether this one's snapshot has all that the other's has.
    public boolean includes(View other) {
        return owner.snapshot.writersEnded >= other.owner.snapshot.writersEnded;
    }

    public int nodes() {
        return count(Counts.NODES);
    }

    /// How many nodes have a label, which may be unknown.
    public int nodes(int label) {
        return label < 0 ? 0 : count(Counts.ofLabel(label));
    }

    /// How many relationships have a type, which may be unknown. Those that are not linked yet count too.
    public int relationships(int type) {
        return type < 0 ? 0 : count(Counts.ofType(type));
    }

    /// How many writing transactions its snapshot has. A later snapshot has the same ones, and perhaps more.
    public long writersEnded() {
        return owner.writersEnded();
    }

    boolean sees(long stamp) {
        return seesInSnapshot(stamp) || (isOwn(stamp) && (seesCurrentCommand || stamp != owner.stamp()));
    }

    boolean isOwn(long stamp) {
        return owner.owns(Stamps.transaction(stamp));
    }

    /// True only if the snapshot has this stamp and every lower one.
    boolean seesAllUpTo(long stamp) {
        return Stamps.transaction(stamp) < owner.snapshot.firstOpen;
    }

    boolean seesInSnapshot(long stamp) {
        return owner.snapshot.hadEnded(Stamps.transaction(stamp));
    }

    private int count(int key) {
        return owner.snapshot.counts.get(key) + owner.tally.changes(seesCurrentCommand).get(key);
    }
}
