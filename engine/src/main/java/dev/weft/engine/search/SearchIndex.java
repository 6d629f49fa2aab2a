package dev.weft.engine.search;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.log.IndexFiles;
import dev.weft.engine.mvcc.Intent;
import dev.weft.engine.mvcc.TransactionManager;
import dev.weft.engine.mvcc.TransactionState;
import dev.weft.engine.mvcc.View;
import dev.weft.engine.schema.Definition;
import dev.weft.engine.work.Cancellation;

import org.apache.lucene.index.DirectoryReader;
import org.jspecify.annotations.Nullable;

import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;

/// One vector or full-text index, whose shared segments follow the commits. Safe for any number of threads.
public final class SearchIndex implements AutoCloseable {
    /// A shorter backlog costs the next query too little to wake a thread for.
    private static final int LONG_BACKLOG = 2048;

    private static final long POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(5);

    final Store store;
    final Definition definition;
    final Scope scope;
    final Backlog backlog = new Backlog();

    private final SavedSegments saved;
    private final Runnable wakeUpkeep;
    private final int firstSize;

    /// Held for one round of work at a time. It is fair, so that the upkeep takes turns with the readers.
    private final Lock maintenance = new ReentrantLock(true);

    /// Null until the first round, so that start-up does not wait for Lucene.
    private volatile @Nullable Segments segments;

    /// What has been taken from the backlog and is not in the segments yet.
    private IdSet taken = new IdSet();

    /// What was committed when it left the schema, or null until then.
    private volatile @Nullable View lastView;

    private volatile int left;
    private volatile String failure = "";
    private boolean closed;

    SearchIndex(
            Store store,
            Definition definition,
            Supplier<@Nullable IndexFiles> files,
            Runnable wakeUpkeep,
            Cancellation cancellation) {
        this.store = store;
        this.definition = definition;
        this.saved = new SavedSegments(definition, files);
        this.wakeUpkeep = wakeUpkeep;
        this.scope = new Scope(store, definition.subject());
        try {
            // To a snapshot from before now, it is as if a later commit had touched everything.
            IdSet all = scope.findAll(cancellation);
            this.firstSize = all.size();
            this.left = firstSize;
            remember(store.transactions().writersEndedIfAllHave(), all);
        } catch (RuntimeException | Error failed) {
            scope.close();
            throw failed;
        }
    }

    /// From 0, until it has been filled for the first time and is 100.
    public double populationPercent() {
        return backlog.isPopulating() ? Math.clamp(100 - 100.0 * left / Math.max(1, firstSize), 0, 99) : 100;
    }

    /// Why the last attempt to catch up failed, or empty if it did not. The next query tries again.
    public String failure() {
        return failure;
    }

    /// Returns once the index has every commit so far and has finished merging, or false after `patience`. The caller
    /// has a transaction open.
    public boolean awaitRest(Duration patience, Cancellation cancellation) {
        long start = System.nanoTime();
        while (advance(cancellation) || isMerging()) {
            do {
                cancellation.check();
                if (System.nanoTime() - start > TimeUnit.NANOSECONDS.convert(patience)) {
                    return false;
                }
                LockSupport.parkNanos(POLL_NANOS);
            } while (isMerging());
        }
        return true;
    }

    /// Frees it. No transaction that has used it may be open.
    @Override
    public void close() {
        maintenance.lock();
        try (scope) {
            closed = true;
            Segments open = segments;
            segments = null;
            if (open != null) {
                open.close();
            }
        } finally {
            maintenance.unlock();
        }
    }

    /// From now on it hears of no commits, so its readers could not make up for them: it must not take them in.
    void retire() {
        lastView = store.transactions().committed();
    }

    /// Comes after [#retire], and before any later commit is reclaimed.
    void drop() {
        close();
        saved.delete();
    }

    void committed(long number, IdSet ids) {
        if (remember(number, ids) >= LONG_BACKLOG) {
            wakeUpkeep.run();
        }
    }

    /// The segments, with at least the commits that a snapshot sees. The caller releases the result.
    DirectoryReader acquire(long snapshot, Cancellation cancellation) {
        while (backlog.holdsUp(snapshot)) {
            advance(cancellation);
        }
        return requireNonNull(segments).acquire();
    }

    /// Does a round of work in a transaction of its own, and returns whether there is more.
    boolean tend(Cancellation closing) {
        if (!failure.isEmpty()) {
            return false; // It would only take what memory is left from the writers, again and again.
        }
        TransactionManager transactions = store.transactions();
        try {
            TransactionState transaction = transactions.begin(Intent.READ, closing);
            try {
                if (advance(closing)) {
                    return true;
                }
            } finally {
                transactions.end(transaction, null, false);
                transactions.reclaimIfDue();
            }
            if (!isMerging()) {
                saveIfWorthwhile();
            }
        } catch (RuntimeException | OutOfMemoryError failed) {
            if (!closing.isStopped()) {
                warn("could not be brought up to date, which its next query will try again", failed);
            }
        }
        return false;
    }

    void saveIfWorthwhile() {
        SavedSegments.Pinned files;
        maintenance.lock();
        try {
            Segments open = segments;
            files = open == null ? null : saved.pinIfWorthwhile(open);
        } finally {
            maintenance.unlock();
        }
        try (files) {
            if (files != null) {
                saved.save(files);
                if (lastView != null) {
                    saved.delete(); // It was dropped meanwhile.
                }
            }
        } catch (WeftException failed) {
            warn("could not be saved, so the next start has more of it to build", failed);
        }
    }

    private boolean isMerging() {
        Segments open = segments;
        return open != null && open.isMerging();
    }

    private int remember(long commit, IdSet ids) {
        store.transactions().defer(() -> backlog.forget(commit));
        return backlog.add(commit, ids);
    }

    /// Does a round of work, and returns whether any of what was taken is left. The caller has a transaction open.
    private boolean advance(Cancellation cancellation) {
        cancellation.acquire(maintenance);
        try {
            if (closed) {
                return false;
            }
            if (taken.isEmpty()) {
                taken = backlog.take();
            }
            // The view comes after the ids, so it has all their commits.
            View view = store.transactions().committed();
            open(cancellation).update(taken, requireNonNullElse(lastView, view), cancellation);
            failure = "";
            left = taken.size();
            if (taken.isEmpty()) {
                backlog.finishTaken();
            }
            return !taken.isEmpty();
        } catch (RuntimeException | OutOfMemoryError failed) {
            if (failed instanceof WeftException known && known.code() == ErrorCode.MEMORY_LIMIT) {
                failure =
                        "The index `%s` does not fit in the memory limit of %d MB. Raise that with --memory-limit, store less, or drop the index."
                                .formatted(definition.name(), store.memory().limit() >> 20);
                throw new WeftException(ErrorCode.MEMORY_LIMIT, failure, null, known);
            }
            if (!cancellation.isStopped()) {
                failure = String.valueOf(failed.getMessage());
            }
            throw failed;
        } finally {
            maintenance.unlock();
        }
    }

    private Segments open(Cancellation cancellation) {
        Segments open = segments;
        if (open == null) {
            open = new Segments(this, saved.load(store.memory(), cancellation), wakeUpkeep);
            segments = open;
            open.forEachId(taken::add); // Some may have been deleted since they were saved.
        }
        return open;
    }

    private void warn(String problem, Throwable cause) {
        System.getLogger(SearchIndex.class.getName())
                .log(
                        System.Logger.Level.WARNING,
                        "The index `%s` %s. %s".formatted(definition.name(), problem, cause.getMessage()));
    }
}
