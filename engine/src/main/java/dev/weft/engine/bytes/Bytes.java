package dev.weft.engine.bytes;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/// Byte arrays, eight bytes at a time. Every array here has [#PADDING] spare bytes after the range in use.
public final class Bytes {
    /// Lets a loop read or write whole words past the end of a range, so that it needs no tail.
    public static final int PADDING = 16;

    private static final VarHandle WORD = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

    private Bytes() {}

    public static long word(byte[] bytes, int at) {
        return (long) WORD.get(bytes, at);
    }

    public static void putWord(byte[] bytes, int at, long word) {
        WORD.set(bytes, at, word);
    }

    /// Keeps the first `count` bytes of a word, for `count` from 0 to 7.
    public static long firstBytes(long word, int count) {
        return word & ((1L << (count << 3)) - 1);
    }

    /// Copies a range, and may overwrite up to [#PADDING] bytes after it.
    public static void copyLoosely(byte[] from, int start, byte[] to, int at, int length) {
        if (length <= PADDING) {
            putWord(to, at, word(from, start));
            putWord(to, at + Long.BYTES, word(from, start + Long.BYTES));
        } else {
            System.arraycopy(from, start, to, at, length);
        }
    }

    /// Keeps the first `count` bytes of a word: none if that is negative, and all if it is above 7. It has no branch.
    public static long upTo(long word, int count) {
        int halfShift = Math.max(0, Math.min(count, Long.BYTES)) << 2;
        return word & ~(-1L << halfShift << halfShift);
    }

    // Most texts fit two words. They enter no loop, and take no branch that depends on their length.

    public static boolean equal(byte[] a, int aStart, byte[] b, int bStart, int length) {
        if (length > PADDING) {
            return Arrays.equals(a, aStart, aStart + length, b, bStart, bStart + length);
        }
        long first = upTo(word(a, aStart) ^ word(b, bStart), length);
        return (first | upTo(word(a, aStart + Long.BYTES) ^ word(b, bStart + Long.BYTES), length - Long.BYTES)) == 0;
    }

    public static long hash(byte[] bytes, int start, int length) {
        long hash = mix(length, upTo(word(bytes, start), length));
        hash = mix(hash, upTo(word(bytes, start + Long.BYTES), length - Long.BYTES));
        return length > PADDING ? hashRest(hash, bytes, start + PADDING, start + length) : hash;
    }

    /// Folds a word into a hash. Both halves of the result are well mixed.
    public static long mix(long hash, long word) {
        long input = (hash * 31 + GOLDEN_RATIO) ^ word;
        return input * GOLDEN_RATIO ^ Math.unsignedMultiplyHigh(input, GOLDEN_RATIO);
    }

    private static long hashRest(long hash, byte[] bytes, int from, int to) {
        for (; to - from > PADDING; from += PADDING) {
            hash = mix(mix(hash, word(bytes, from)), word(bytes, from + Long.BYTES));
        }
        return mix(mix(hash, word(bytes, to - PADDING)), word(bytes, to - Long.BYTES));
    }
}
