package dev.weft.cypher.function.text;

import dev.weft.engine.bytes.Bytes;
import dev.weft.engine.column.Slice;
import dev.weft.engine.work.Cancellation;

/// Characters in slices of valid UTF-8 that have [Bytes#PADDING] after them.
public final class Utf8Text {
    static final int NONE = -1;
    static final long ONES = 0x0101010101010101L;
    static final long HIGH_BITS = ONES << 7;

    private static final int TRIES_PER_CHECK = 1 << 10;

    private Utf8Text() {}

    static int end(long slice) {
        return Slice.start(slice) + Slice.length(slice);
    }

    public static long between(int start, int end) {
        return Slice.of(start, end - start);
    }

    /// How many characters there are, which is how many bytes do not continue one.
    static int length(byte[] bytes, long slice) {
        int end = end(slice);
        int length = Slice.length(slice);
        int at = Slice.start(slice);
        for (; at + Long.BYTES <= end; at += Long.BYTES) {
            length -= continuations(Bytes.word(bytes, at));
        }
        return length - continuations(Bytes.firstBytes(Bytes.word(bytes, at), end - at));
    }

    /// The place that is `count` characters on from `start`, or `end` if that is nearer.
    static int skip(byte[] bytes, int start, int end, long count) {
        if (count >= end - start) {
            return end;
        }
        int at = start;
        int left = (int) count;
        for (; left >= Long.BYTES && at + Long.BYTES <= end; at += Long.BYTES) {
            left -= Long.BYTES - continuations(Bytes.word(bytes, at));
        }
        while (at < end && (bytes[at] & 0xC0) == 0x80) {
            at++;
        }
        while (left > 0 && at < end) {
            int ascii = Math.min(left, Long.numberOfTrailingZeros(Bytes.word(bytes, at) & HIGH_BITS) >>> 3);
            at += ascii > 0 ? ascii : width(bytes[at]);
            left -= Math.max(ascii, 1);
        }
        return Math.min(at, end);
    }

    static boolean isAscii(byte[] bytes, long slice) {
        long bits = 0;
        for (int at = Slice.start(slice); at < end(slice); at += Long.BYTES) {
            bits |= Bytes.upTo(Bytes.word(bytes, at), end(slice) - at);
        }
        return (bits & HIGH_BITS) == 0;
    }

    /// How many bytes the character has that starts with this one.
    static int width(byte first) {
        return first >= 0 ? 1 : Integer.numberOfLeadingZeros(~first << 24);
    }

    /// Where the character that ends at `end` starts.
    static int previous(byte[] bytes, int end) {
        int at = end - 1;
        while ((bytes[at] & 0xC0) == 0x80) {
            at--;
        }
        return at;
    }

    static int codePointAt(byte[] bytes, int at) {
        int width = width(bytes[at]);
        int codePoint = width == 1 ? bytes[at] : bytes[at] & (0x7F >>> width);
        for (int i = 1; i < width; i++) {
            codePoint = codePoint << 6 | (bytes[at + i] & 0x3F);
        }
        return codePoint;
    }

    /// Returns the place after what it wrote.
    static int put(byte[] bytes, int at, int codePoint) {
        int width = codePoint < 0x80 ? 1 : codePoint < 0x800 ? 2 : codePoint < 0x10000 ? 3 : 4;
        int rest = codePoint;
        for (int i = width - 1; i > 0; i--) {
            bytes[at + i] = (byte) (0x80 | (rest & 0x3F));
            rest >>>= 6;
        }
        bytes[at] = (byte) (width == 1 ? rest : 0xF00 >>> width | rest);
        return at + width;
    }

    static boolean startsWith(byte[] bytes, int start, int end, byte[] partBytes, long part) {
        return Slice.length(part) <= end - start
                && Bytes.equal(bytes, start, partBytes, Slice.start(part), Slice.length(part));
    }

    /// The first place in a range where `part` stands, or [#NONE]. No character's bytes occur inside another's.
    static int indexOf(byte[] bytes, int start, int end, byte[] partBytes, long part, Cancellation cancellation) {
        int length = Slice.length(part);
        if (length == 0) {
            return start;
        }
        long firsts = Byte.toUnsignedLong(partBytes[Slice.start(part)]) * ONES;
        long lasts = Byte.toUnsignedLong(partBytes[end(part) - 1]) * ONES;
        int tries = 0;
        for (int at = start; at <= end - length; at += Long.BYTES) {
            // Eight places at once: a byte is zero where both the first and the last byte fit.
            long difference = (Bytes.word(bytes, at) ^ firsts) | (Bytes.word(bytes, at + length - 1) ^ lasts);
            for (long fits = zeroBytes(difference); fits != 0; fits &= fits - 1) {
                int place = at + (Long.numberOfTrailingZeros(fits) >>> 3);
                if (place > end - length) {
                    return NONE;
                }
                if (length <= 2 || Bytes.equal(bytes, place, partBytes, Slice.start(part), length)) {
                    return place;
                }
                if (++tries % TRIES_PER_CHECK == 0) {
                    cancellation.check();
                }
            }
        }
        return NONE;
    }

    /// The high bit of each byte that is zero.
    private static long zeroBytes(long word) {
        return ~(((word & ~HIGH_BITS) + ~HIGH_BITS) | word) & HIGH_BITS;
    }

    private static int continuations(long word) {
        return Long.bitCount(word & ~(word << 1) & HIGH_BITS);
    }
}
