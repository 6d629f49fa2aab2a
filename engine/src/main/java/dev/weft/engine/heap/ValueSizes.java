package dev.weft.engine.heap;

import dev.weft.engine.value.ArrayMap;
import dev.weft.engine.value.ComputedList;
import dev.weft.engine.value.EntityRef;
import dev.weft.engine.value.MapView;
import dev.weft.engine.value.PathRef;
import dev.weft.engine.value.SharedList;

import org.jspecify.annotations.Nullable;

import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;

/// Estimates the heap that boxed values take, in a time that doesn't depend on their size.
///
/// A long list is judged by a few of its elements. A large value counts only the first time that it is met, because
/// rows often share one, as after `WITH collect(n) AS all UNWIND all AS n`.
final class ValueSizes {
    /// With the slack of a list that grows by half.
    private static final int REFERENCE_BYTES = 6;

    private static final int BOX_BYTES = 24;
    private static final int CONTAINER_BYTES = 48;
    private static final int ENTRY_BYTES = 48;
    private static final int LARGE_BYTES = 1 << 10;

    /// So that the estimate for lists of lists can't overflow.
    private static final long MOST_BYTES = 1L << 31;

    private static final int MOST_DEPTH = 5;
    private static final int SAMPLES = 4;
    private static final int ENTRIES_READ = 16;

    /// The large values that have been met. There is often just one, which then needs no set.
    private @Nullable Object first;

    private @Nullable Set<Object> counted;

    long of(@Nullable Object value) {
        return estimate(value, 0);
    }

    void forget() {
        first = null;
        counted = null;
    }

    private long estimate(@Nullable Object value, int depth) {
        if (value == null || value instanceof Boolean) {
            return REFERENCE_BYTES;
        }
        if (value instanceof Number || depth > MOST_DEPTH) {
            return REFERENCE_BYTES + BOX_BYTES;
        }
        if (value instanceof String text && text.length() < LARGE_BYTES) {
            return (long) REFERENCE_BYTES + CONTAINER_BYTES + text.length();
        }
        if (value instanceof SharedList part) {
            return REFERENCE_BYTES + CONTAINER_BYTES + Math.min(whole(part, depth + 1), MOST_BYTES);
        }
        if (isCounted(value)) {
            return REFERENCE_BYTES;
        }
        long bytes =
                switch (value) {
                    case String text -> CONTAINER_BYTES + text.length();
                    case EntityRef _ -> BOX_BYTES;
                    case ArrayMap map -> CONTAINER_BYTES + firstOf(map.values(), depth + 1);
                    case ComputedList _, MapView _ -> CONTAINER_BYTES;
                    case List<?> list -> CONTAINER_BYTES + elements(list, depth + 1);
                    case Map<?, ?> map ->
                            2 * CONTAINER_BYTES + (long) map.size() * ENTRY_BYTES + firstOf(map.values(), depth + 1);
                    case PathRef path -> CONTAINER_BYTES + estimate(path.relationships(), depth);
                    case byte[] array -> BOX_BYTES + array.length;
                    default -> 2 * CONTAINER_BYTES;
                };
        if (bytes >= LARGE_BYTES) {
            noteCounted(value);
        }
        return REFERENCE_BYTES + Math.min(bytes, MOST_BYTES);
    }

    @SuppressWarnings("ReferenceEquality") // Equal values take room each.
    private boolean isCounted(Object value) {
        return value == first || (counted != null && counted.contains(value));
    }

    private void noteCounted(Object large) {
        if (first == null) {
            first = large;
            return;
        }
        if (counted == null) {
            counted = Collections.newSetFromMap(new IdentityHashMap<>());
        }
        counted.add(large);
    }

    /// A part keeps all of its whole alive.
    private long whole(SharedList part, int depth) {
        if (isCounted(part.whole())) {
            return 0;
        }
        noteCounted(part.whole());
        return elements(part, depth) / part.size() * part.whole().size();
    }

    /// The largest sample counts once, as it may be an outlier, or the first to meet what all of them share.
    private long elements(List<?> list, int depth) {
        int size = list.size();
        int samples = Math.min(size, SAMPLES);
        long sum = 0;
        long largest = 0;
        for (int i = 0; i < samples; i++) {
            long bytes = estimate(list.get(size - 1 - i * (size / samples)), depth);
            sum += bytes;
            largest = Math.max(largest, bytes);
        }
        return size == samples ? sum : sum + (sum - largest) / (samples - 1) * (size - samples);
    }

    /// The values of a map are unlike each other, so a few can't speak for the rest.
    private long firstOf(Collection<?> values, int depth) {
        long bytes = Math.max(0L, values.size() - ENTRIES_READ) * CONTAINER_BYTES;
        Iterator<?> rest = values.iterator();
        for (int i = 0; i < ENTRIES_READ && rest.hasNext(); i++) {
            bytes += estimate(rest.next(), depth);
        }
        return bytes;
    }
}
