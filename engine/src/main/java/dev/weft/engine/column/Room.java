package dev.weft.engine.column;

import dev.weft.engine.bytes.Bytes;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.heap.Holding;
import dev.weft.engine.heap.Recycler;

import org.jspecify.annotations.Nullable;

import java.util.Arrays;

/// How a column's arrays grow, and who is charged for them and for its boxed values.
record Room(@Nullable Holding holding, @Nullable Recycler recycler) {
    static final Room FREE = new Room(null, null);

    /// `bytesEach` may cover the arrays that grow along with this one.
    long[] longer(long[] old, long needed, int bytesEach) {
        int length = charge(old.length, needed, bytesEach);
        return recycler == null ? Arrays.copyOf(old, length) : recycler.longer(old, length);
    }

    byte[] longer(byte[] old, long needed) {
        int length = charge(old.length, needed, Byte.BYTES);
        return recycler == null ? Arrays.copyOf(old, length) : recycler.longer(old, length);
    }

    @Nullable Object charged(@Nullable Object value) {
        if (holding != null) {
            holding.addValue(value);
        }
        return value;
    }

    void dropValues() {
        if (holding != null) {
            holding.dropValues();
        }
    }

    /// Returns the new length.
    private int charge(int capacity, long needed, int bytesEach) {
        int most = Integer.MAX_VALUE - Bytes.PADDING;
        if (needed > most) {
            throw new WeftException(
                    ErrorCode.MEMORY_LIMIT, "One column of rows needs over 2 GB of memory. Work on less at a time.");
        }
        int length = (int) Math.min(most, Math.max(needed, 2L * capacity));
        length = recycler == null ? length : Recycler.fit(length);
        if (holding != null) {
            holding.grow((long) (length - capacity) * bytesEach);
        }
        return length;
    }
}
