package dev.weft.api;

import dev.weft.engine.error.WeftException;

import org.jspecify.annotations.Nullable;

import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;

/// Runs a transaction again after a transient failure. The pauses are random and grow, so that rivals drift apart.
final class Retries {
    private static final Duration PATIENCE = Duration.ofSeconds(30);
    private static final long FIRST_PAUSE_NANOS = 100_000;
    private static final long LONGEST_PAUSE_NANOS = 100_000_000;

    /// Work that committed by itself and then failed would be done twice.
    private record Lent(Transaction transaction) implements Transaction {
        @Override
        public Result query(String statement, Map<String, ? extends @Nullable Object> parameters) {
            return transaction.query(statement, parameters);
        }

        @Override
        public void commit() {
            throw new IllegalStateException(
                    "This transaction commits when its function returns. To commit it yourself, use Database.begin.");
        }

        @Override
        public void close() {
            transaction.close();
        }
    }

    private Retries() {}

    static <T extends @Nullable Object> T run(
            Database database, TransactionOptions options, Function<? super Transaction, T> work) {
        long firstFailure = 0;
        for (long pause = FIRST_PAUSE_NANOS; ; pause = Math.min(2 * pause, LONGEST_PAUSE_NANOS)) {
            try (Transaction transaction = database.begin(options)) {
                T outcome = work.apply(new Lent(transaction));
                transaction.commit();
                return outcome;
            } catch (WeftException failure) {
                if (pause == FIRST_PAUSE_NANOS) {
                    firstFailure = System.nanoTime();
                }
                if (!failure.code().isTransient()
                        || System.nanoTime() - firstFailure > PATIENCE.toNanos()
                        || Thread.currentThread().isInterrupted()) {
                    throw failure;
                }
            }
            LockSupport.parkNanos(ThreadLocalRandom.current().nextLong(pause));
        }
    }
}
