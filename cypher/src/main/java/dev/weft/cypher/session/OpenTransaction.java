package dev.weft.cypher.session;

import dev.weft.api.Result;
import dev.weft.api.Summary;
import dev.weft.api.Transaction;
import dev.weft.api.TransactionOptions;
import dev.weft.cypher.load.Progress;
import dev.weft.cypher.security.Access;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.work.Cancellation;

import org.jspecify.annotations.Nullable;

import java.lang.ref.WeakReference;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.locks.ReentrantLock;

/// A transaction of the API: an explicit one, or the one behind an auto-commit statement. This is its life and its
/// lock; a [StatementRunner] does the work.
final class OpenTransaction implements Transaction {
    /// A statement as its client sent it.
    record Request(long number, String text, Map<String, ? extends @Nullable Object> parameters, long startNanos) {}

    private enum State {
        OPEN,
        COMMITTED,
        ROLLED_BACK
    }

    final long number;
    final TransactionOptions options;

    /// Its own, so that stopping it stops no other transaction with the same options.
    final Cancellation cancellation;

    final Instant startTime = Instant.now();
    final Progress progress;
    final Access access;
    final CallerSession session;

    private final Instance database;
    private final boolean autoCommit;
    private final StatementRunner statements;
    private final ReentrantLock lock = new ReentrantLock();
    private volatile State state = State.OPEN;

    private volatile @Nullable Request request;

    /// The statement that has yet to be counted as ended.
    private @Nullable Request timed;

    /// Set for an auto-commit statement whose program may forget to finish reading it.
    private @Nullable WeakReference<ResultHandle> reader;

    // Idleness is measured by the thread that watches for it, so that reading a row need not read the clock.
    private boolean used = true;
    private long idleSince;

    OpenTransaction(Instance database, TransactionOptions options, boolean autoCommit) {
        this.database = database;
        this.options = options;
        this.autoCommit = autoCommit;
        this.cancellation = new Cancellation(options.timeout(), options.cancellation());
        this.access = new Access(database.users, options.client());
        this.session = new CallerSession(database, options);
        this.number = database.transactions.nextNumber();
        this.progress = new Progress(database.tallies.rowsImported);
        this.statements = new StatementRunner(database, this, options, autoCommit);
    }

    @Override
    public Result query(String statement, Map<String, ? extends @Nullable Object> parameters) {
        enter();
        try {
            requireOpen();
            requirePresent(statement, parameters);
            statements.bufferLast();
            statementEnded(null);
            long id = autoCommit ? number : database.transactions.nextNumber();
            Request asked = new Request(id, statement, parameters, System.nanoTime());
            request = asked;
            timed = asked;
            StreamingResult result = statements.start(asked);
            return options.commitsWhenRead() ? result : readAhead(result);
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
        rollBack(null);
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
        cancellation.cancel();
    }

    /// Rolls back if nobody is using the transaction, and it has been stopped, forgotten, or idle for too long. It also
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
                cancellation.expire(
                        "The transaction was rolled back after %d seconds without being used. Run it again."
                                .formatted(options.idleLimit().toSeconds()));
            }
            if (cancellation.isStopped() || (reader != null && reader.refersTo(null))) {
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
        database.requireOpen();
        cancellation.check();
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
        if (autoCommit && state != State.COMMITTED) {
            commitOrThrow();
        }
        if (!statements.runsOtherThan(result)) {
            statementEnded(null);
            request = null;
            progress.clear();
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
        rollBack(explained);
        return explained;
    }

    /// Commits an auto-commit statement that has written, unless that is to wait until its result has been read.
    StreamingResult finish(Compiled compiled, StreamingResult result) {
        if (autoCommit && compiled.effect() != Summary.Effect.READ && !options.commitsWhenRead()) {
            commitOrThrow();
        }
        return result;
    }

    private static void requirePresent(@Nullable String statement, @Nullable Map<String, ?> parameters) {
        if (statement == null || parameters == null) {
            throw new WeftException(
                    ErrorCode.ARGUMENT, "A statement and its map of parameters cannot be null. The map may be empty.");
        }
    }

    /// Finishes a short result at once, so that it fails here if at all, and holds nothing if it is never read.
    private Result readAhead(StreamingResult result) {
        boolean whole = result.readAhead();
        if (!autoCommit) {
            if (whole) {
                statementEnded(null);
            }
            return result;
        }
        if (!whole) {
            var handle = new ResultHandle(result);
            reader = new WeakReference<>(handle);
            return handle;
        }
        resultEnded(result);
        result.detach();
        return result;
    }

    private void rollBack(@Nullable WeftException failure) {
        enter();
        try {
            if (state == State.OPEN) {
                statements.undo();
                end(State.ROLLED_BACK, failure);
            }
        } finally {
            leave();
        }
    }

    private void commitOrThrow() {
        requireOpen();
        statements.commit();
        end(State.COMMITTED, null);
    }

    private void end(State outcome, @Nullable WeftException failure) {
        state = outcome;
        (outcome == State.COMMITTED ? database.tallies.commits : database.tallies.rollbacks).increment();
        database.transactions.remove(this);
        statementEnded(failure);
        if (failure != null) {
            database.statementLog.failed(this, failure);
        }
    }

    private void statementEnded(@Nullable WeftException failure) {
        Request ended = timed;
        timed = null;
        if (ended != null) {
            database.statementLog.ended(this, ended, failure);
        }
    }
}
