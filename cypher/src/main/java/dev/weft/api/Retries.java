package dev.weft.api;

import dev.weft.engine.error.WeftException;

import org.jspecify.annotations.Nullable;

import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;

/// Runs a transaction again after a transient failure. The pauses are random and grow, so that rivals drift apart.
final class Retries {
    private static final Duration PATIENCE = Duration.ofSeconds(30);
    private static final long FIRST_PAUSE_NANOS = 100_000;
    private static final long LONGEST_PAUSE_NANOS = 100_000_000;

    private Retries() {}

    static <T extends @Nullable Object> T run(
            Database database, TransactionOptions options, Function<? super Transaction, T> work) {
        long firstFailure = 0;
        for (long pause = FIRST_PAUSE_NANOS; ; pause = Math.min(2 * pause, LONGEST_PAUSE_NANOS)) {
            try (Transaction transaction = database.begin(options)) {
                T outcome = work.apply(transaction);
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
