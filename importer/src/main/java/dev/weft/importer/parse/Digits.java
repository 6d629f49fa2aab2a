package dev.weft.importer.parse;

import dev.weft.engine.bytes.Bytes;

import java.util.stream.LongStream;

/// Runs of decimal digits, read eight at a time.
final class Digits {
    static final long INVALID = -1;

    /// The longest run that always fits a `long`. One more always fits 64 bits.
    static final int MOST = 18;

    static final long HIGH_BITS = 0x8080808080808080L;

    private static final long ZEROS = 0x3030303030303030L;
    private static final long OVER_NINE = 0x7676767676767676L;
    private static final long EIGHT_PLACES = 100_000_000;

    private static final long[] POWERS_OF_TEN = LongStream.iterate(1, power -> 10 * power).limit(MOST + 1).toArray();

    private Digits() {}

    static long powerOfTen(int exponent) {
        return POWERS_OF_TEN[exponent];
    }

    /// 1 for `+` and `-`, and otherwise 0. It has no branch, as the signs in a column are unpredictable.
    static int signLength(byte first) {
        return (((first - '+') & ~('-' - '+') & 0xFF) - 1) >>> 31;
    }

    /// -1 for `-`, and otherwise 0.
    static long minusMask(byte first) {
        return (((first ^ '-') & 0xFF) - 1L) >> 63;
    }

    /// The value of a run of digits, or a negative number if it is empty, too large or not all digits.
    static long parse(byte[] bytes, int start, int length) {
        if (length < 1 || length > MOST + 1) {
            return INVALID;
        }
        long head = align(Bytes.word(bytes, start), length);
        long strays = strays(head);
        long value = combine(head);
        if (length > 2 * Long.BYTES) {
            long middle = Bytes.word(bytes, start + length - 2 * Long.BYTES) ^ ZEROS;
            strays |= strays(middle);
            value = value * EIGHT_PLACES + combine(middle);
        }
        if (length > Long.BYTES) {
            long tail = Bytes.word(bytes, start + length - Long.BYTES) ^ ZEROS;
            strays |= strays(tail);
            value = value * EIGHT_PLACES + combine(tail);
        }
        return strays == 0 ? value : INVALID;
    }

    /// The value of the first 1 to 8 bytes of a word, or [#INVALID].
    static long ofWord(long word, int count) {
        long digits = align(word, count);
        return strays(digits) == 0 ? combine(digits) : INVALID;
    }

    /// How many bytes at the start of a word are digits.
    static int leading(long word) {
        return Long.numberOfTrailingZeros(strays(word ^ ZEROS)) >>> 3;
    }

    /// The first 1 to 8 bytes of a word as a digit each, with leading zeros to fill it. `count` is taken modulo 8.
    static long align(long word, int count) {
        return (word ^ ZEROS) << (-count << 3);
    }

    /// Not 0 if a byte is no digit.
    static long strays(long digits) {
        return ((digits + OVER_NINE) | digits) & HIGH_BITS;
    }

    /// Joins neighbours into pairs, fours and then all eight, with one multiplication each.
    static long combine(long digits) {
        long pairs = ((digits * (10 << 8 | 1)) >>> 8) & 0x00FF00FF00FF00FFL;
        long fours = ((pairs * (100 << 16 | 1)) >>> 16) & 0x0000FFFF0000FFFFL;
        return (fours * (10_000L << 32 | 1)) >>> 32;
    }
}
