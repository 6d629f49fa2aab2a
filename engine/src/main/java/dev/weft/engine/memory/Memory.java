package dev.weft.engine.memory;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/// Loads and stores at raw addresses, little-endian.
///
/// An aligned load or store is never torn. To publish, write the data and then `put…Release` what points to it; the
/// reader gets the pointer with `get…Acquire`.
public final class Memory {
    /// A constant segment that spans all addresses lets the JIT drop its bounds and liveness checks.
    @SuppressWarnings("restricted")
    private static final MemorySegment ALL = MemorySegment.NULL.reinterpret(Long.MAX_VALUE);

    private static final ValueLayout.OfInt INT_LAYOUT =
            ValueLayout.JAVA_INT_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);
    private static final ValueLayout.OfLong LONG_LAYOUT =
            ValueLayout.JAVA_LONG_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle INT = INT_LAYOUT.varHandle();
    private static final VarHandle LONG = LONG_LAYOUT.varHandle();

    private Memory() {}

    public static int getInt(long address) {
        check(address, Integer.BYTES);
        return (int) INT.get(ALL, address);
    }

    public static void putInt(long address, int value) {
        check(address, Integer.BYTES);
        INT.set(ALL, address, value);
    }

    public static long getLong(long address) {
        check(address, Long.BYTES);
        return (long) LONG.get(ALL, address);
    }

    public static void putLong(long address, long value) {
        check(address, Long.BYTES);
        LONG.set(ALL, address, value);
    }

    /// Reads eight bytes of which only the first need be the caller's. Every mapping ends in spare bytes for this.
    public static long getLongLoosely(long address) {
        check(address, 1);
        return (long) LONG.get(ALL, address);
    }

    /// Replaces each address with the word there. The loop is so short that dozens of its cache misses overlap.
    public static void gatherLongs(long[] addresses, int from, int to) {
        for (int i = from; i < to; i++) {
            addresses[i] = getLong(addresses[i]);
        }
    }

    public static int getIntAcquire(long address) {
        int value = getInt(address);
        VarHandle.acquireFence();
        return value;
    }

    public static void putIntRelease(long address, int value) {
        VarHandle.releaseFence();
        putInt(address, value);
    }

    public static long getLongAcquire(long address) {
        long value = getLong(address);
        VarHandle.acquireFence();
        return value;
    }

    public static void putLongRelease(long address, long value) {
        VarHandle.releaseFence();
        putLong(address, value);
    }

    /// The ranges may overlap.
    public static void copy(long from, long to, long bytes) {
        check(from, bytes);
        check(to, bytes);
        MemorySegment.copy(ALL, from, ALL, to, bytes);
    }

    public static void write(byte[] from, int start, long to, int bytes) {
        check(to, bytes);
        MemorySegment.copy(from, start, ALL, JAVA_BYTE, to, bytes);
    }

    public static void read(long from, byte[] to, int start, int bytes) {
        check(from, bytes);
        MemorySegment.copy(ALL, JAVA_BYTE, from, to, start, bytes);
    }

    public static void write(long[] from, int start, long to, int count) {
        check(to, (long) count * Long.BYTES);
        MemorySegment.copy(from, start, ALL, LONG_LAYOUT, to, count);
    }

    public static void read(long from, long[] to, int start, int count) {
        check(from, (long) count * Long.BYTES);
        MemorySegment.copy(ALL, LONG_LAYOUT, from, to, start, count);
    }

    public static void write(int[] from, int start, long to, int count) {
        check(to, (long) count * Integer.BYTES);
        MemorySegment.copy(from, start, ALL, INT_LAYOUT, to, count);
    }

    public static void read(long from, int[] to, int start, int count) {
        check(from, (long) count * Integer.BYTES);
        MemorySegment.copy(ALL, INT_LAYOUT, from, to, start, count);
    }

    public static void fill(long address, long bytes, byte value) {
        check(address, bytes);
        ALL.asSlice(address, bytes).fill(value);
    }

    /// A view of a range, for a library. It is checked only now, and must not be used once the range is freed.
    public static MemorySegment segment(long address, long bytes) {
        check(address, bytes);
        return ALL.asSlice(address, bytes);
    }

    /// The link in a freed block, which no checked access may touch.
    static int getFreeLink(long block) {
        return (int) INT.get(ALL, block);
    }

    static void putFreeLink(long block, int link) {
        INT.set(ALL, block, link);
    }

    private static void check(long address, long bytes) {
        if (Sanitizer.ENABLED) {
            Sanitizer.check(address, bytes);
        }
    }
}
