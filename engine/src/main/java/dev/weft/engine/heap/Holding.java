package dev.weft.engine.heap;

import org.jspecify.annotations.Nullable;

/// The part of a [WorkingMemory] that one structure holds: arrays, by their capacity, and boxed values, by an estimate.
/// It belongs to one thread at a time, and counts by itself until it has moved by a step.
public final class Holding {
    private static final long STEP_BYTES = 1 << 16;

    /// Dropped values are mostly replaced at once by as many, so up to this much is given back only with the next
    /// change.
    private static final long MOST_DROPPED_LATE = 1 << 21;

    private final WorkingMemory memory;
    private @Nullable ValueSizes sizes;
    private long arrayBytes;
    private long valueBytes;
    private long reported;

    public Holding(WorkingMemory memory) {
        this.memory = memory;
    }

    /// Counts room that is about to be allocated, and is kept for reuse until the statement ends.
    public void grow(long bytes) {
        arrayBytes += bytes;
        report();
    }

    /// Counts a boxed value, and a reference to it, until [#dropValues].
    public void addValue(@Nullable Object value) {
        if (sizes == null) {
            sizes = new ValueSizes();
        }
        addValueBytes(sizes.of(value));
    }

    /// Counts objects of a known size until [#dropValues].
    public void addValueBytes(long bytes) {
        valueBytes += bytes;
        report();
    }

    public long valueBytes() {
        return valueBytes;
    }

    public void dropValues() {
        if (valueBytes > 0) {
            boolean waits = valueBytes < MOST_DROPPED_LATE;
            valueBytes = 0;
            if (sizes != null) {
                sizes.forget();
            }
            if (!waits) {
                report();
            }
        }
    }

    private void report() {
        long change = arrayBytes + valueBytes - reported;
        if (Math.abs(change) >= STEP_BYTES) {
            memory.change(change);
            reported += change;
        }
    }
}
