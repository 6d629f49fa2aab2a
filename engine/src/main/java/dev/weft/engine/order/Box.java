package dev.weft.engine.order;

import dev.weft.engine.sort.SortWords;
import dev.weft.engine.value.CoordinateSystem;
import dev.weft.engine.value.Point;

/// The points between two corners, by the payloads of their words.
///
/// A point's payload is its coordinate system, and then the leading bits of x and y in turn. In that order, the points
/// of a box lie in runs between the words of its corners, and a scan leaps from each run to the next.
final class Box {
    private static final int COORDINATE_BITS = 27;
    private static final long Y = 0x15_5555_5555_5555L << SortWords.TAIL_BITS;
    private static final long X = Y << 1;

    private final long lowest;
    private final long highest;

    /// Given the words of its lower left and its upper right corner.
    Box(long lowest, long highest) {
        this.lowest = lowest;
        this.highest = highest;
    }

    /// The bits of a point's word that lie between its type and its tail.
    @SuppressWarnings("EnumOrdinal") // Nothing stores these words.
    static long payload(Point point) {
        long system = CoordinateSystem.withSrid(point.srid()).ordinal();
        return system << (2 * COORDINATE_BITS + SortWords.TAIL_BITS)
                | Long.expand(leadingBits(point.x()), X)
                | Long.expand(leadingBits(point.y()), Y);
    }

    /// For a word that is between those of the corners.
    boolean contains(long word) {
        return (word & X) >= (lowest & X)
                && (word & X) <= (highest & X)
                && (word & Y) >= (lowest & Y)
                && (word & Y) <= (highest & Y);
    }

    /// The least word in the box that is not below one between the corners. It halves the box, a bit at a time, and
    /// keeps the half that the word is in.
    long firstFrom(long word) {
        long low = lowest;
        long high = highest;
        long ofLaterHalf = highest;
        for (long bit = Long.highestOneBit(X); (bit & (X | Y)) != 0; bit >>>= 1) {
            long finer = ((bit & X) != 0 ? X : Y) & (bit - 1);
            if (((low ^ high) & bit) == 0) {
                if (((word ^ low) & bit) != 0) {
                    return (word & bit) == 0 ? low : ofLaterHalf;
                }
            } else if ((word & bit) == 0) {
                ofLaterHalf = (low & ~finer) | bit;
                high = (high & ~bit) | finer;
            } else {
                low = (low & ~finer) | bit;
            }
        }
        return word;
    }

    /// They never fall as the coordinate rises. Adding zero leaves only one zero.
    private static long leadingBits(double coordinate) {
        int bits = Float.floatToIntBits((float) coordinate + 0f);
        return Integer.toUnsignedLong(bits < 0 ? ~bits : bits ^ Integer.MIN_VALUE) >>> (Integer.SIZE - COORDINATE_BITS);
    }
}
