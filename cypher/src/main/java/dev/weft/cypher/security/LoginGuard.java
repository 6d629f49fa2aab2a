package dev.weft.cypher.security;

import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;

import java.net.InetAddress;
import java.time.Duration;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SequencedMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/// Checks passwords, at a pace that makes guessing useless and leaves the cores to the queries.
///
/// All is counted by the client's address, so nobody elsewhere can lock a user out. An address has an [Allowance] of
/// wrong guesses for each name, and one of slow hashes for all names. While the first is spent even the right password
/// is refused: its answer is quick, so a guesser could otherwise tell without waiting. Such a refusal spends nothing,
/// and neither does the same wrong password again, which is what a pool with an outdated one sends.
final class LoginGuard {
    static final int GUESSES_AT_ONCE = 5;
    static final int HASHES_AT_ONCE = 20;
    static final Duration INTERVAL = Duration.ofSeconds(2);

    private static final int ADDRESSES_KEPT = 10_000;
    private static final int VERDICTS_KEPT = 16;
    private static final int NAME_SLOTS = 61;
    private static final long LONGEST_WAIT_SECONDS = 10;
    private static final long LONGEST_PAUSE_NANOS = 1_000_000_000;

    /// An IPv6 host commonly owns a whole /64.
    private static final int NETWORK_BYTES = 8;

    private final LongSupplier clock;
    private final Semaphore hashing = new Semaphore(Math.max(1, Runtime.getRuntime().availableProcessors() / 4), true);
    private final SequencedMap<String, Origin> origins = new LinkedHashMap<>();

    /// How long the last hash took.
    private volatile long hashNanos;

    private enum Verdict {
        RIGHT,
        WRONG,
        /// The password was not looked at.
        REFUSED
    }

    /// What is remembered of one address.
    private static final class Origin {
        final Allowance hashes;

        /// Names share a fixed number of slots, so that a flood of other names can't push one out.
        final Map<Integer, Allowance> guesses = new HashMap<>();

        /// Of the attempts that were wrong, or are being hashed.
        final SequencedMap<String, CompletableFuture<Verdict>> verdicts = new LinkedHashMap<>();

        Origin(long now) {
            hashes = new Allowance(HASHES_AT_ONCE, INTERVAL, now);
        }

        Allowance guessesFor(String name, long now) {
            return guesses.computeIfAbsent(
                    Math.floorMod(name.hashCode(), NAME_SLOTS), _ -> new Allowance(GUESSES_AT_ONCE, INTERVAL, now));
        }
    }

    /// @param clock in nanoseconds
    LoginGuard(LongSupplier clock) {
        this.clock = clock;
    }

    /// Whether the password is right. It fails if the address has to wait. A failure takes as long as a hash even if it
    /// needed none, so a client that keeps trying does not spin.
    boolean verify(InetAddress from, String name, String password, PasswordHash hash) {
        long startedAt = clock.getAsLong();
        Verdict verdict = admit(from, name, password, hash, startedAt).get();
        if (verdict != Verdict.RIGHT) {
            LockSupport.parkNanos(Math.min(hashNanos, LONGEST_PAUSE_NANOS) - (clock.getAsLong() - startedAt));
        }
        if (verdict == Verdict.REFUSED) {
            throw new WeftException(
                    ErrorCode.TOO_MANY_LOGINS,
                    "The client has provided incorrect authentication details too many times in a row. Wait %d seconds."
                            .formatted(INTERVAL.toSeconds()));
        }
        return verdict == Verdict.RIGHT;
    }

    /// Does the counting, and returns the work that remains, which may be slow.
    private synchronized Supplier<Verdict> admit(
            InetAddress from, String name, String password, PasswordHash hash, long now) {
        Origin origin = origin(from, now);
        // With the name, or a shared verdict would show that two names have the same decoy.
        String attempt = HexFormat.of().formatHex(hash.digest(name.length() + ":" + name + password));
        CompletableFuture<Verdict> earlier = origin.verdicts.get(attempt);
        if (earlier != null) {
            return earlier::join;
        }
        Allowance guesses = origin.guessesFor(name, now);
        if (guesses.isSpent(now)) {
            return () -> Verdict.REFUSED;
        }
        if (hash.knows(password)) {
            return () -> Verdict.RIGHT;
        }
        // Spent before the verdict is known, or any number of guesses could be made side by side.
        guesses.spend(now);
        if (origin.hashes.isSpent(now)) {
            return () -> Verdict.REFUSED;
        }
        origin.hashes.spend(now);
        var shared = new CompletableFuture<Verdict>();
        remember(origin.verdicts, attempt, shared, VERDICTS_KEPT);
        return () -> {
            Verdict verdict = Verdict.REFUSED;
            try {
                verdict = hashInTurn(password, hash);
                return verdict;
            } finally {
                if (verdict != Verdict.WRONG) {
                    forget(origin, attempt, verdict == Verdict.RIGHT ? List.of(guesses, origin.hashes) : List.of());
                }
                shared.complete(verdict);
            }
        };
    }

    private Origin origin(InetAddress from, long now) {
        byte[] address = from.getAddress();
        String network = HexFormat.of().formatHex(address, 0, Math.min(address.length, NETWORK_BYTES));
        Origin origin = Objects.requireNonNullElseGet(origins.get(network), () -> new Origin(now));
        remember(origins, network, origin, ADDRESSES_KEPT);
        return origin;
    }

    private synchronized void forget(Origin origin, String attempt, List<Allowance> refunded) {
        origin.verdicts.remove(attempt);
        refunded.forEach(Allowance::refund);
    }

    private Verdict hashInTurn(String password, PasswordHash hash) {
        try {
            if (!hashing.tryAcquire(LONGEST_WAIT_SECONDS, TimeUnit.SECONDS)) {
                return Verdict.REFUSED;
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            return Verdict.REFUSED;
        }
        long startedAt = clock.getAsLong();
        try {
            return hash.matches(password) ? Verdict.RIGHT : Verdict.WRONG;
        } finally {
            hashNanos = clock.getAsLong() - startedAt;
            hashing.release();
        }
    }

    private static <V> void remember(SequencedMap<String, V> recent, String key, V value, int most) {
        recent.putLast(key, value);
        if (recent.size() > most) {
            recent.pollFirstEntry();
        }
    }
}
