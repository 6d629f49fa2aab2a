package dev.weft.server;

import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/// Asks for the full collections that the serial collector puts off until the heap can grow no more. Only those free
/// what large requests and statements left behind, and give it back to the operating system.
///
/// A busy server gets one when the heap has multiplied, so their cost stays in proportion. A quiet one gets one soon.
final class HeapTrimmer implements AutoCloseable {
    private static final int PERIOD_SECONDS = 5;
    private static final int GROWTH_CHECK_MILLIS = 500;
    private static final long LEAST_GROWTH_BYTES = 256L << 20;
    private static final int MOST_GROWTH_FACTOR = 3;

    /// After a collection that found the heap still in use.
    private static final int RESTING_PERIODS = 12;

    private static final long WORTHWHILE_BYTES = 64L << 20;

    /// A heap whose use moves by less than this share of it in a period is quiet.
    private static final int QUIET_SHARE = 100;

    private final Runtime runtime = Runtime.getRuntime();
    private final ScheduledExecutorService timer =
            Executors.newSingleThreadScheduledExecutor(
                    Thread.ofPlatform().daemon().name("weft-heap-trimmer").factory());
    private final long firstSize = runtime.totalMemory();
    private int periodsToRest;
    private long lastFree;
    private long sizeAfterCollection = firstSize;

    HeapTrimmer() {
        var _ = timer.scheduleWithFixedDelay(this::trimIfQuiet, PERIOD_SECONDS, PERIOD_SECONDS, TimeUnit.SECONDS);
        var _ =
                timer.scheduleWithFixedDelay(
                        this::trimIfGrown, GROWTH_CHECK_MILLIS, GROWTH_CHECK_MILLIS, TimeUnit.MILLISECONDS);
    }

    @Override
    public void close() {
        timer.shutdownNow();
    }

    private void trimIfQuiet() {
        boolean quiet = Math.abs(runtime.freeMemory() - lastFree) < runtime.totalMemory() / QUIET_SHARE;
        if (periodsToRest > 0) {
            periodsToRest--;
        } else if (quiet && isLarge()) {
            collect();
            periodsToRest = isLarge() ? RESTING_PERIODS : 0;
        }
        lastFree = runtime.freeMemory();
    }

    private void trimIfGrown() {
        if (runtime.totalMemory() > MOST_GROWTH_FACTOR * sizeAfterCollection + LEAST_GROWTH_BYTES) {
            collect();
        }
    }

    private void collect() {
        System.gc();
        sizeAfterCollection = runtime.totalMemory();
    }

    private boolean isLarge() {
        return runtime.totalMemory() > firstSize + WORTHWHILE_BYTES;
    }
}
