package dev.weft.engine.heap;

import org.jspecify.annotations.Nullable;

import java.lang.reflect.Array;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/// Large arrays that no statement is using, kept for a few seconds.
final class IdleArrays {
    private static final long MOST_BYTES = Math.min(256L << 20, Runtime.getRuntime().maxMemory() / 16);

    private static final long KEPT_SECONDS = 3;

    private record Size(Class<?> type, int length) {}

    private final Map<Size, Deque<Object>> idle = new HashMap<>();
    private long bytes;

    /// Whether any has come back since the last look, and whether another look is due.
    private boolean used;

    private boolean watched;

    synchronized <T> @Nullable T take(Class<T> type, int length) {
        Deque<Object> arrays = idle.get(new Size(type, length));
        Object array = arrays == null ? null : arrays.poll();
        bytes -= array == null ? 0 : bytesOf(array);
        return type.cast(array);
    }

    /// Keeps the array unless all together would then be over `allowance` bytes.
    synchronized void add(Object array, long allowance) {
        if (bytes + bytesOf(array) <= Math.min(MOST_BYTES, allowance)) {
            bytes += bytesOf(array);
            idle.computeIfAbsent(new Size(array.getClass(), Array.getLength(array)), _ -> new ArrayDeque<>())
                    .push(array);
            used = true;
            if (!watched) {
                dropIfUnused();
            }
        }
    }

    private synchronized void dropIfUnused() {
        watched = used;
        used = false;
        if (watched) {
            CompletableFuture.delayedExecutor(KEPT_SECONDS, TimeUnit.SECONDS).execute(this::dropIfUnused);
        } else {
            idle.clear();
            bytes = 0;
        }
    }

    private static long bytesOf(Object array) {
        return (long) Array.getLength(array)
                * (array instanceof long[] ? Long.BYTES : array instanceof int[] ? Integer.BYTES : 1);
    }
}
