package dev.weft.engine.column;

import dev.weft.engine.bytes.Bytes;

/// A range of a byte array, in one word.
public final class Slice {
    private Slice() {}

    public static long of(int start, int length) {
        return Pair.of(start, length);
    }

    public static int start(long slice) {
        return Pair.high(slice);
    }

    public static int length(long slice) {
        return Pair.low(slice);
    }

    /// Whether two slices, each of its own array, hold the same bytes.
    public static boolean equal(byte[] aBytes, long a, byte[] bBytes, long b) {
        return length(a) == length(b) && Bytes.equal(aBytes, start(a), bBytes, start(b), length(a));
    }

    public static long totalLength(long[] slices, int from, int to) {
        long total = 0;
        for (int i = from; i < to; i++) {
            total += slices[i] & Integer.MAX_VALUE;
        }
        return total;
    }
}
