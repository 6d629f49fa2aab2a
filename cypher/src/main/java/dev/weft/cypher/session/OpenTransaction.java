package dev.weft.cypher.session;

import dev.weft.api.Result;
import dev.weft.api.Summary;
import dev.weft.api.Transaction;
import dev.weft.api.TransactionOptions;
import dev.weft.cypher.load.Progress;
import dev.weft.cypher.security.Access;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;

import org.jspecify.annotations.Nullable;

import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.locks.ReentrantLock;

/// A transaction of the API: an explicit one, or the one behind an auto-commit statement. This is its life and its
/// lock; a [StatementRunner] does the work.
final class OpenTransaction implements Transaction {
    /// A statement as its client sent it.
    record Request(long number, String text, Map<String, ? extends @Nullable Object> parameters) {}

    private enum State {
        OPEN,
        COMMITTED,
        ROLLED_BACK
    }

    final long number;
    final TransactionOptions options;
    final Instant startTime = Instant.now();
    final Progress progress;
    final Access access;

    private final Instance database;
    private final boolean autoCommit;
    private final StatementRunner statements;
    private final ReentrantLock lock = new ReentrantLock();
    private volatile State state = State.OPEN;

    private volatile @Nullable Request request;

    // Idleness is measured by the thread that watches for it, so that reading a row need not read the clock.
    private boolean used = true;
    private long idleSince;

    OpenTransaction(Instance database, TransactionOptions options, boolean autoCommit) {
        this.database = database;
        this.options = options;
        this.autoCommit = autoCommit;
        this.access = new Access(database.users, options.client());
        this.number = database.transactions.nextNumber();
        this.progress = new Progress(database.tallies.rowsImported);
        this.statements = new StatementRunner(database, this, options, autoCommit);
    }

    @Override
    public Result query(String statement, Map<String, ? extends @Nullable Object> parameters) {
        enter();
        try {
            requireOpen();
            statements.bufferLast();
            Request asked =
                    new Request(autoCommit ? number : database.transactions.nextNumber(), statement, parameters);
            request = asked;
            return statements.start(asked);
        } catch (RuntimeException | Error failure) {
            throw fail(failure);
        } finally {
            leave();
        }
    }

    @Override
    public void commit() {
        enter();
        try {
            commitOrThrow();
        } catch (RuntimeException | Error failure) {
            throw fail(failure);
        } finally {
            leave();
        }
    }

    @Override
    public void close() {
        enter();
        try {
            if (state == State.OPEN) {
                statements.undo();
                end(State.ROLLED_BACK);
            }
        } finally {
            leave();
        }
    }

    /// Takes the lock that the transaction shares with its results, until [#leave].
    void enter() {
        lock.lock();
        used = true;
    }

    void leave() {
        lock.unlock();
    }

    /// Stops the transaction from another thread.
    void cancel() {
        options.cancellation().cancel();
    }

    /// Rolls back if nobody is using the transaction, and it has been stopped or has been idle for too long. It also
    /// stops one, in use or not, whose user has lost a right that it relies on.
    void endIfAbandoned() {
        if (access.isWithdrawn()) {
            cancel();
        }
        if (!lock.tryLock()) {
            return;
        }
        try {
            if (used) {
                used = false;
                idleSince = System.nanoTime();
            } else if (Duration.ofNanos(System.nanoTime() - idleSince).compareTo(options.idleLimit()) > 0) {
                options.cancellation()
                        .expire(
                                "The transaction was rolled back after %d seconds without being used. Run it again."
                                        .formatted(options.idleLimit().toSeconds()));
            }
            if (options.cancellation().isStopped()) {
                close();
            }
        } finally {
            lock.unlock();
        }
    }

    /// Empty if no user has logged in.
    String userName() {
        return options.client() == null ? "" : options.client().userName();
    }

    /// The statement whose result has not ended, if any.
    @Nullable Request request() {
        return request;
    }

    void requireOpen() {
        options.cancellation().check();
        if (state != State.OPEN) {
            throw new WeftException(
                    ErrorCode.TRANSACTION_CLOSED,
                    "The transaction has been %s. Begin a new one."
                            .formatted(state == State.COMMITTED ? "committed" : "rolled back"));
        }
    }

    boolean isRolledBack() {
        return state == State.ROLLED_BACK;
    }

    void resultEnded(StreamingResult result) {
        if (!statements.runsOtherThan(result)) {
            request = null;
            progress.clear();
        }
        if (autoCommit && state != State.COMMITTED) {
            commit();
        }
    }

    void resultAborted() {
        if (autoCommit) {
            close();
        }
    }

    /// Rolls back, and returns what to throw.
    RuntimeException fail(Throwable failure) {
        WeftException explained = Failures.explain(failure);
        if (state == State.OPEN && explained.code() == ErrorCode.WRITE_CONFLICT) {
            database.countConflict();
        }
        close();
        return explained;
    }

    /// Commits an auto-commit statement that has written, unless that is to wait until its result has been read.
    Result finish(Compiled compiled, StreamingResult result) {
        if (autoCommit && compiled.effect() != Summary.Effect.READ && !options.commitsWhenRead()) {
            commitOrThrow();
        }
        return result;
    }

    private void commitOrThrow() {
        requireOpen();
        statements.commit();
        end(State.COMMITTED);
    }

    private void end(State outcome) {
        state = outcome;
        (outcome == State.COMMITTED ? database.tallies.commits : database.tallies.rollbacks).increment();
        database.transactions.remove(this);
    }
}
