package dev.weft.engine.heap;

import dev.weft.engine.memory.MemoryAccountant;

import org.agrona.BitUtil;
import org.jspecify.annotations.Nullable;

import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;

/// Lends one statement large arrays that earlier ones have used. Fresh ones would cost more than filling them does: the
/// heap has to grow and fault them in, and the collector stops every thread to copy them.
///
/// An array goes back when it is outgrown or the statement ends, so nothing that leaves its operator may point into it.
/// Each method returns one of `length` or, rounded by [#fit], more, that starts with the elements of `old`.
public final class Recycler {
    private static final int FEWEST_ELEMENTS = 1 << 14;
    private static final int MOST_ELEMENTS = 1 << 26;
    private static final IdleArrays IDLE = new IdleArrays();

    private final MemoryAccountant accountant;
    private final Set<Object> lent = Collections.newSetFromMap(new IdentityHashMap<>(2));

    Recycler(MemoryAccountant accountant) {
        this.accountant = accountant;
    }

    public static int fit(int length) {
        return isLent(length) ? BitUtil.findNextPositivePowerOfTwo(length) : length;
    }

    /// The rest is zeros.
    public long[] longer(long[] old, int length) {
        long[] used = take(long[].class, length);
        if (used != null) {
            Arrays.fill(used, old.length, used.length, 0);
        }
        return replace(old, old.length, used != null ? used : new long[fit(length)], length);
    }

    /// The rest is zeros.
    public int[] longer(int[] old, int length) {
        int[] used = take(int[].class, length);
        if (used != null) {
            Arrays.fill(used, old.length, used.length, 0);
        }
        return replace(old, old.length, used != null ? used : new int[fit(length)], length);
    }

    /// The rest is junk.
    public byte[] longer(byte[] old, int length) {
        byte[] used = take(byte[].class, length);
        return replace(old, old.length, used != null ? used : new byte[fit(length)], length);
    }

    /// Takes an array back early. It ignores one that it did not lend.
    public synchronized void giveBack(Object array) {
        if (lent.remove(array)) {
            IDLE.add(array, accountant.spareRoom());
        }
    }

    synchronized void takeAllBack() {
        lent.forEach(array -> IDLE.add(array, accountant.spareRoom()));
        lent.clear();
    }

    private static boolean isLent(int length) {
        return length >= FEWEST_ELEMENTS && length <= MOST_ELEMENTS;
    }

    private static <T> @Nullable T take(Class<T> type, int length) {
        return isLent(length) ? IDLE.take(type, fit(length)) : null;
    }

    private <T> T replace(T old, int oldLength, T longer, int length) {
        System.arraycopy(old, 0, longer, 0, oldLength);
        if (length >= FEWEST_ELEMENTS) {
            giveBack(old);
        }
        if (isLent(length)) {
            synchronized (this) {
                lent.add(longer);
            }
        }
        return longer;
    }
}
