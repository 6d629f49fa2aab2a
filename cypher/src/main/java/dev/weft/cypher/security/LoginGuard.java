package dev.weft.cypher.security;

import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;

import org.jspecify.annotations.Nullable;

import java.net.InetAddress;
import java.time.Duration;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SequencedMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

/// Checks passwords, at a pace that makes guessing useless and leaves the cores to the queries.
///
/// All is counted by the client's address, so nobody elsewhere can lock a user out. An address has an [Allowance] of
/// wrong guesses for each name, and one of slow hashes for all names. While the first is spent even the right password
/// is refused: its answer is quick, so a guesser could otherwise tell without waiting. Such a refusal costs nothing,
/// and neither does the same wrong password again, which is what a pool with an outdated one sends.
final class LoginGuard {
    static final int GUESSES_AT_ONCE = 5;
    static final int HASHES_AT_ONCE = 20;
    static final Duration INTERVAL = Duration.ofSeconds(2);

    private static final int ADDRESSES_KEPT = 10_000;
    private static final int VERDICTS_KEPT = 16;
    private static final int NAME_SLOTS = 61;
    private static final long LONGEST_WAIT_SECONDS = 10;

    /// An IPv6 host commonly owns a whole /64.
    private static final int NETWORK_BYTES = 8;

    private final LongSupplier clock;
    private final Semaphore hashing = new Semaphore(Math.max(1, Runtime.getRuntime().availableProcessors() / 4), true);
    private final SequencedMap<String, Origin> origins = new LinkedHashMap<>();

    /// What is remembered of one address.
    private static final class Origin {
        final Allowance hashes;

        /// Names share a fixed number of slots, so that a flood of other names can't push one out.
        final Map<Integer, Allowance> guesses = new HashMap<>();

        /// Of the attempts that were wrong, or are being hashed. Null stands for one that never got its turn.
        final SequencedMap<String, CompletableFuture<@Nullable Boolean>> verdicts = new LinkedHashMap<>();

        Origin(long now) {
            hashes = new Allowance(HASHES_AT_ONCE, INTERVAL, now);
        }
    }

    /// @param clock in nanoseconds
    LoginGuard(LongSupplier clock) {
        this.clock = clock;
    }

    /// Whether the password is right. It fails if the address has to wait.
    boolean verify(InetAddress from, String name, String password, PasswordHash hash) {
        byte[] digest = hash.digest(password);
        // With the name, or a quick verdict would show that two names share the decoy.
        String attempt = HexFormat.of().formatHex(hash.digest(name.length() + ":" + name + password));
        var mine = new CompletableFuture<@Nullable Boolean>();
        CompletableFuture<@Nullable Boolean> earlier;
        Origin origin;
        Allowance guesses;
        synchronized (this) {
            long now = clock.getAsLong();
            origin = origin(from, now);
            guesses =
                    origin.guesses.computeIfAbsent(
                            Math.floorMod(name.hashCode(), NAME_SLOTS),
                            _ -> new Allowance(GUESSES_AT_ONCE, INTERVAL, now));
            earlier = origin.verdicts.get(attempt);
            if (earlier == null) {
                requireLeft(guesses, now);
                if (hash.knows(digest)) {
                    return true;
                }
                // Spent before the verdict is known, or any number of guesses could be made side by side.
                guesses.spend(now);
                requireLeft(origin.hashes, now);
                origin.hashes.spend(now);
                remember(origin.verdicts, attempt, mine, VERDICTS_KEPT);
            }
        }
        Boolean right = null;
        if (earlier != null) {
            right = earlier.join();
        } else {
            try {
                right = matchInTurn(password, hash);
            } finally {
                if (right == null || right) {
                    forgive(origin, guesses, attempt);
                }
                mine.complete(right);
            }
        }
        if (right == null) {
            throw new WeftException(
                    ErrorCode.TOO_MANY_LOGINS, "The server is checking too many passwords. Try again shortly.");
        }
        return right;
    }

    private Origin origin(InetAddress from, long now) {
        byte[] address = from.getAddress();
        String network = HexFormat.of().formatHex(address, 0, Math.min(address.length, NETWORK_BYTES));
        Origin known = origins.get(network);
        Origin origin = known != null ? known : new Origin(now);
        remember(origins, network, origin, ADDRESSES_KEPT);
        return origin;
    }

    private synchronized void forgive(Origin origin, Allowance guesses, String attempt) {
        origin.verdicts.remove(attempt);
        origin.hashes.refund();
        guesses.refund();
    }

    /// Null if the turn did not come in time.
    private @Nullable Boolean matchInTurn(String password, PasswordHash hash) {
        try {
            if (!hashing.tryAcquire(LONGEST_WAIT_SECONDS, TimeUnit.SECONDS)) {
                return null;
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            return null;
        }
        try {
            return hash.matches(password);
        } finally {
            hashing.release();
        }
    }

    private static void requireLeft(Allowance allowance, long now) {
        if (allowance.isSpent(now)) {
            throw new WeftException(
                    ErrorCode.TOO_MANY_LOGINS,
                    "The client has provided incorrect authentication details too many times in a row. Wait %d seconds."
                            .formatted(INTERVAL.toSeconds()));
        }
    }

    private static <V> void remember(SequencedMap<String, V> recent, String key, V value, int most) {
        recent.putLast(key, value);
        if (recent.size() > most) {
            recent.pollFirstEntry();
        }
    }
}
