package dev.weft.engine.mvcc;

import org.agrona.collections.LongArrayList;
import org.jspecify.annotations.Nullable;

import java.util.function.LongConsumer;

/// One open transaction's place in time: its snapshot, and the stamp of the command that it is running.
public final class TransactionState {
    public final Tally tally = new Tally();

    // Set by the manager: what this sees, the clock when it began, and the id of the transaction that it waits for.
    Snapshot snapshot = Snapshot.NOTHING;
    long beganAt;
    long waitingFor;
    boolean updatesInPlace;
    @Nullable LongConsumer onEnd;

    /// Empty until the first write. It gains another id whenever it has used up the commands of one.
    final LongArrayList ids = new LongArrayList(0, -1);

    private final View beforeCommand = new View(this, false);
    private final View latest = new View(this, true);
    private int command;
    private long stamp = Stamps.NEVER;

    TransactionState() {}

    /// A reader that is no open transaction, and so keeps nothing from being reclaimed.
    static TransactionState reading(Snapshot snapshot) {
        TransactionState reader = new TransactionState();
        reader.snapshot = snapshot;
        return reader;
    }

    /// Whether this runs alone and may overwrite old versions, which it then can't go back to.
    public boolean updatesInPlace() {
        return updatesInPlace;
    }

    /// The graph as it was when the current command began.
    public View beforeCommand() {
        return beforeCommand;
    }

    /// The graph with all of this transaction's changes.
    public View latest() {
        return latest;
    }

    /// How many writing transactions had ended when the snapshot was taken.
    public long writersEnded() {
        return snapshot.writersEnded;
    }

    /// How many other transactions with lower ids than this had not ended when the snapshot was taken.
    public long unseenWritersBefore(long id) {
        return snapshot.countUnended(id) - ids.stream().filter(own -> own < id).count();
    }

    /// Has `action` told, before any snapshot can have this writer, the [#writersEnded] of the first that will. It must
    /// be quick, as nothing begins or ends meanwhile.
    public void whenEnded(LongConsumer action) {
        onEnd = action;
    }

    public boolean isWriting() {
        return !ids.isEmpty();
    }

    long stamp() {
        return stamp;
    }

    boolean owns(long transaction) {
        for (int i = ids.size() - 1; i >= 0 && ids.getLong(i) >= transaction; i--) {
            if (ids.getLong(i) == transaction) {
                return true;
            }
        }
        return false;
    }

    void addId(long id) {
        ids.addLong(id);
        command = 0;
        stamp = Stamps.of(id, 0);
    }

    /// False if this needs another id instead.
    boolean advanceCommand() {
        if (++command == Stamps.COMMANDS) {
            return false;
        }
        stamp = Stamps.of(Stamps.transaction(stamp), command);
        return true;
    }
}
