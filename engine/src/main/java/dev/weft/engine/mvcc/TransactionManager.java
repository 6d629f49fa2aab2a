package dev.weft.engine.mvcc;

import dev.weft.engine.error.WeftException;
import dev.weft.engine.work.Cancellation;

import org.agrona.collections.Long2ObjectHashMap;
import org.agrona.collections.LongArrayList;
import org.jspecify.annotations.Nullable;

import java.util.ArrayDeque;
import java.util.LinkedHashSet;
import java.util.Queue;
import java.util.SequencedSet;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/// Begins and ends transactions, makes them wait for each other, and runs deferred work once the transactions that it
/// waits for are gone.
///
/// A transaction that changes the schema runs *exclusively*: no other writes, and nothing is reclaimed. Readers go on.
public final class TransactionManager {
    private static final long POLL_MILLIS = 20;
    private static final int MOST_IN_FOREGROUND = 256;
    private static final long PRIORITY_PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(1);

    /// `heavy` work would hold up the statement that happens to make it due, so it gets a thread of its own.
    private record Deferred(long at, boolean heavy, Runnable work) {}

    /// Oldest first.
    private final SequencedSet<TransactionState> open = new LinkedHashSet<>();

    private final LongArrayList openIds = new LongArrayList();
    private final Long2ObjectHashMap<TransactionState> writerById = new Long2ObjectHashMap<>();
    private final Queue<Deferred> deferred = new ArrayDeque<>();
    private long nextId = 1;
    private long clock;
    private Snapshot current = new Snapshot(new long[0], nextId, 0, Counts.NONE);
    private boolean reclaiming;
    private volatile boolean analytical;

    // The transactions that hold others off.
    private @Nullable TransactionState exclusive;
    private @Nullable TransactionState prioritized;
    private @Nullable TransactionState alone;

    public TransactionState begin(Intent intent, Cancellation cancellation) {
        TransactionState transaction = new TransactionState();
        try {
            admit(transaction, intent, cancellation);
            return transaction;
        } catch (WeftException cancelled) {
            end(transaction, null, false);
            reclaimIfDue();
            throw cancelled;
        }
    }

    /// Null if that would mean waiting, perhaps for the caller's own transaction.
    public synchronized @Nullable TransactionState tryBeginReading() {
        return alone == null ? begin(Intent.READ, new Cancellation()) : null;
    }

    /// From now on, whether a writer that finds nobody else open keeps it so, and updates in place, until it comes to
    /// [#letOthersIn]. It never waits for those who are open: they may be waiting for its client. The caller runs
    /// alone.
    public void setAnalytical(boolean enabled) {
        analytical = enabled;
    }

    public boolean isAnalytical() {
        return analytical;
    }

    /// Moves a transaction that has not written to a snapshot of now. With `letGo`, it no longer keeps older data.
    public void refresh(TransactionState transaction, boolean letGo) {
        synchronized (this) {
            transaction.snapshot = current;
            if (letGo) {
                transaction.beganAt = clock;
                open.addLast(transaction);
            }
        }
        reclaimIfDue();
    }

    /// Stops holding others off, by [Intent#PRIORITY] or to update in place.
    public synchronized void letOthersIn(TransactionState transaction) {
        transaction.updatesInPlace = false;
        prioritized = transaction.equals(prioritized) ? null : prioritized;
        alone = transaction.equals(alone) ? null : alone;
        notifyAll();
    }

    /// Gives a transaction the stamp that it needs to write. Waits while another holds writers off.
    public synchronized void startWriting(TransactionState transaction, Cancellation cancellation) {
        if (!transaction.isWriting()) {
            // A prioritized one would in turn be waiting for the exclusive one.
            await(
                    () -> transaction.equals(exclusive) || (exclusive == null && isFreeFor(prioritized, transaction)),
                    cancellation);
            assignId(transaction);
        }
    }

    /// Waits for the open writers, and holds off new ones until `transaction`, which has not written, ends.
    public synchronized void startExclusive(TransactionState transaction, Cancellation cancellation) {
        await(() -> isFreeFor(exclusive, transaction), cancellation);
        exclusive = transaction;
        await(() -> openIds.isEmpty() && !reclaiming, cancellation);
    }

    /// Everything committed so far. It is kept only for as long as a transaction that is open now stays open.
    public View committed() {
        return committedState().latest();
    }

    /// The reader of [#committed].
    public synchronized TransactionState committedState() {
        return TransactionState.reading(current);
    }

    /// No transaction that has started to write has an id this high.
    public synchronized long nextWriter() {
        return nextId;
    }

    /// -1 while one is open.
    public synchronized long writersEndedIfAllHave() {
        return openIds.isEmpty() ? current.writersEnded : -1;
    }

    public void nextCommand(TransactionState transaction) {
        transaction.tally.endCommand();
        if (transaction.isWriting() && !transaction.advanceCommand()) {
            assignId(transaction);
        }
    }

    /// Makes the transaction's changes visible, if it has not undone them, and defers `cleanUp`. It is quick, and may
    /// be done on the transaction's behalf. Its own thread then calls [#reclaimIfDue].
    public synchronized void end(TransactionState transaction, @Nullable Runnable cleanUp, boolean heavy) {
        open.remove(transaction);
        if (transaction.isWriting()) {
            openIds.removeAll(transaction.ids);
            transaction.ids.forEachOrderedLong(writerById::remove);
            Counts counts = current.counts.plus(transaction.tally.changes(true));
            current = new Snapshot(openIds.toLongArray(), nextId, current.writersEnded + 1, counts);
            if (transaction.onEnd != null) {
                transaction.onEnd.accept(current.writersEnded);
            }
        }
        if (cleanUp != null) {
            defer(cleanUp, heavy);
        }
        exclusive = transaction.equals(exclusive) ? null : exclusive;
        letOthersIn(transaction);
    }

    public void reclaimIfDue() {
        synchronized (this) {
            if (reclaiming || !isDue()) {
                return;
            }
            reclaiming = true;
        }
        reclaim(false);
    }

    /// Runs `work` after every transaction that is open now has ended. Work runs in order, on one thread at a time.
    public void defer(Runnable work) {
        defer(work, false);
    }

    public synchronized void defer(Runnable work, boolean heavy) {
        deferred.add(new Deferred(++clock, heavy, work));
    }

    /// Whether much deferred work has piled up, as it does behind a long transaction.
    public synchronized boolean hasBacklog() {
        return deferred.size() > MOST_IN_FOREGROUND;
    }

    /// Returns once all the deferred work that open transactions allow has been done.
    public void finishReclaiming(Cancellation cancellation) {
        reclaimIfDue();
        synchronized (this) {
            await(() -> !reclaiming, cancellation);
        }
    }

    /// Waits for a transaction to end. Returns false at once if that one is waiting, through any others, for `waiter`.
    synchronized boolean awaitEnd(TransactionState waiter, long id, Cancellation cancellation) {
        for (TransactionState next = writerById.get(id); next != null; next = writerById.get(next.waitingFor)) {
            if (next.equals(waiter)) {
                return false;
            }
        }
        waiter.waitingFor = id;
        try {
            await(() -> !writerById.containsKey(id), cancellation);
            return true;
        } finally {
            waiter.waitingFor = 0;
        }
    }

    private synchronized void admit(TransactionState transaction, Intent intent, Cancellation cancellation) {
        await(() -> alone == null && (intent != Intent.PRIORITY || prioritized == null), cancellation);
        if (intent == Intent.ALONE || (analytical && intent != Intent.READ && open.isEmpty() && prioritized == null)) {
            alone = transaction;
            await(() -> open.isEmpty() && prioritized == null && !reclaiming && deferred.isEmpty(), cancellation);
            transaction.updatesInPlace = analytical;
        } else if (intent == Intent.PRIORITY) {
            prioritized = transaction;
            long start = System.nanoTime();
            await(() -> openIds.isEmpty() || System.nanoTime() - start > PRIORITY_PATIENCE_NANOS, cancellation);
        }
        transaction.snapshot = current;
        transaction.beganAt = clock;
        open.add(transaction);
    }

    private void reclaim(boolean inBackground) {
        try {
            for (Deferred next = takeDue(inBackground); next != null; next = takeDue(inBackground)) {
                next.work().run();
            }
        } catch (RuntimeException | Error failure) {
            stopReclaiming();
            throw failure;
        }
    }

    /// Null when this thread is done: nothing is due, or a background thread has taken over.
    private synchronized @Nullable Deferred takeDue(boolean inBackground) {
        if (!isDue()) {
            stopReclaiming();
        } else if (inBackground || !(deferred.element().heavy() || hasBacklog())) {
            return deferred.remove();
        } else {
            Thread.ofPlatform().daemon().name("weft-reclaimer").start(() -> reclaim(true));
        }
        return null;
    }

    private synchronized void stopReclaiming() {
        reclaiming = false;
        notifyAll();
    }

    private boolean isDue() {
        Deferred next = deferred.peek();
        return next != null && exclusive == null && (open.isEmpty() || open.getFirst().beganAt >= next.at());
    }

    /// Snapshots taken before this count the id as unborn, and `end` makes the next one, so `current` stays right.
    private synchronized void assignId(TransactionState transaction) {
        openIds.addLong(nextId);
        writerById.put(nextId, transaction);
        transaction.addId(nextId++);
    }

    private static boolean isFreeFor(@Nullable TransactionState holder, TransactionState transaction) {
        return holder == null || holder.equals(transaction);
    }

    private void await(BooleanSupplier condition, Cancellation cancellation) {
        while (!condition.getAsBoolean()) {
            cancellation.check();
            try {
                wait(POLL_MILLIS);
            } catch (InterruptedException _) {
                Thread.currentThread().interrupt();
                cancellation.cancel();
                cancellation.check();
            }
        }
    }
}
