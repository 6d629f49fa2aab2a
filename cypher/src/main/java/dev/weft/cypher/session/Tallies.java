package dev.weft.cypher.session;

import dev.weft.api.Status;
import dev.weft.engine.error.ErrorCode;

import java.time.Duration;
import java.util.Arrays;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;

/// A database's running totals. Each is striped, so that threads that count at once share no cache line.
final class Tallies {
    /// The bounds of the classes of latency, from a lookup by key to a large import.
    private static final long[] BOUND_MICROS = {
        10,
        30,
        100,
        300,
        1000,
        3000,
        10_000,
        30_000,
        100_000,
        300_000,
        1_000_000,
        3_000_000,
        10_000_000,
        30_000_000,
        100_000_000
    };

    final LongAdder commits = new LongAdder();
    final LongAdder rollbacks = new LongAdder();
    final LongAdder conflicts = new LongAdder();
    final LongAdder rowsImported = new LongAdder();

    /// One for each bound, and one for the statements beyond the last.
    private final LongAdder[] statements = new LongAdder[BOUND_MICROS.length + 1];

    private final LongAdder statementNanos = new LongAdder();
    private final Map<ErrorCode, Long> failures = new ConcurrentHashMap<>();

    Tallies() {
        Arrays.setAll(statements, _ -> new LongAdder());
    }

    void countStatement(long nanos) {
        int index = 0;
        while (index < BOUND_MICROS.length && nanos > BOUND_MICROS[index] * 1000) {
            index++;
        }
        statements[index].increment();
        statementNanos.add(nanos);
    }

    void countFailure(ErrorCode code) {
        failures.merge(code, 1L, Long::sum);
    }

    Status.Totals read() {
        SortedMap<Duration, Long> within = new TreeMap<>();
        long count = 0;
        for (int i = 0; i < BOUND_MICROS.length; i++) {
            count += statements[i].sum();
            within.put(Duration.ofNanos(BOUND_MICROS[i] * 1000), count);
        }
        count += statements[BOUND_MICROS.length].sum();
        return new Status.Totals(
                commits.sum(),
                rollbacks.sum(),
                conflicts.sum(),
                rowsImported.sum(),
                new Status.Statements(count, Duration.ofNanos(statementNanos.sum()), within),
                Map.copyOf(failures));
    }
}
