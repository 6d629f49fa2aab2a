package dev.weft.engine.order;

import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.column.Slice;
import dev.weft.engine.sort.SortWords;
import dev.weft.engine.value.Ordering;
import dev.weft.engine.value.Point;
import dev.weft.engine.value.TemporalWords;
import dev.weft.engine.value.ValueType;

import org.jspecify.annotations.Nullable;

import java.time.ZonedDateTime;
import java.util.Arrays;

/// Turns values of any type into words that, unsigned, sort as ORDER BY sorts the values, except that some may tie.
///
/// ```
/// 63     60 59                                 4 3      0
/// +--------+------------------------------------+--------+
/// |  type  | the leading bits of the value      |  tail  |
/// +--------+------------------------------------+--------+
/// ```
///
/// A text takes a word for every seven bytes, with the tails of [SortWords]. Anything else takes one. The last tail is
/// `LOSSY` if other values may have the same words. The parts of a composite key follow one another.
///
/// Among themselves, points are in the order of a [Box], and so tie as far as ORDER BY goes.
final class OrderKeys {
    static final long BELOW_TYPE = (1L << 60) - 1;

    private static final int TYPE_SHIFT = 60;
    private static final int LOSSY = SortWords.MORE + 1;
    private static final int MOST_TEXT_WORDS = 12;
    private static final long PAYLOAD_ZERO = 1L << 55;
    private static final long FURTHEST_SECOND = 30_000_000_000L;

    private final Column unboxed = new Column();
    private int[] places = {};

    /// Makes `out` the keys of the rows of `parts`. Their ids are left to the caller.
    Entries encode(Column[] parts, int rows, Entries out) {
        int width = 0;
        for (Column part : parts) {
            width += width(part, rows);
        }
        out.reset(rows, width);
        Arrays.fill(out.words, 0, rows * width, 0);
        if (places.length < rows) {
            places = new int[out.ids.length];
        }
        for (int row = 0; row < rows; row++) {
            places[row] = row * width;
        }
        for (Column part : parts) {
            for (int row = 0; row < rows; row++) {
                places[row] = put(part, row, out.words, places[row]);
            }
        }
        return out;
    }

    static long ofPoint(Point point) {
        return type(ValueType.POINT) | Box.payload(point) | LOSSY;
    }

    /// Whether the value that ends in this word is the only one that has its words.
    static boolean isExact(long lastWord) {
        return SortWords.tail(lastWord) != LOSSY;
    }

    private int width(Column part, int rows) {
        int longest = 0;
        for (int row = 0; part.kind() == ColumnKind.TEXT && row < rows; row++) {
            longest = Math.max(longest, Slice.length(part.words()[row]));
        }
        for (int row = 0; part.kind() == ColumnKind.OBJECT && row < rows; row++) {
            if (part.elements() == null && part.get(row) instanceof String) {
                longest = Math.max(longest, Slice.length(unbox(part.get(row)).words()[0]));
            }
        }
        return textWords(longest);
    }

    private static int textWords(int length) {
        return Math.clamp(Math.ceilDiv(length, SortWords.TEXT_BYTES), 1, MOST_TEXT_WORDS);
    }

    /// Returns the place after the value's last word.
    private int put(Column part, int row, long[] words, int at) {
        if (part.isNull(row)) {
            words[at] = type(ValueType.NULL);
        } else if (part.kind() == ColumnKind.TEXT) {
            return putText(part.bytes(), part.words()[row], words, at);
        } else if (part.kind() != ColumnKind.OBJECT) {
            words[at] =
                    ofWords(part.kind(), part.words()[row], part.kind().hasExtraWord() ? part.extraWords()[row] : 0);
        } else if (part.get(row) instanceof ZonedDateTime time) {
            words[at] = ofWords(ColumnKind.ZONED_DATE_TIME, TemporalWords.word(time), TemporalWords.extraWord(time));
        } else if (part.get(row) instanceof Point point) {
            words[at] = ofPoint(point);
        } else if (unbox(part.get(row)).kind() != ColumnKind.OBJECT) {
            return put(unboxed, 0, words, at);
        } else {
            words[at] = type(ValueType.of(part.get(row))) | LOSSY;
        }
        return at + 1;
    }

    private Column unbox(@Nullable Object value) {
        unboxed.clear();
        unboxed.append(value);
        return unboxed;
    }

    private static int putText(byte[] utf8, long slice, long[] words, int at) {
        int count = textWords(Slice.length(slice));
        for (int depth = 0; depth < count; depth++) {
            words[at + depth] = type(ValueType.STRING) | SortWords.ofText(utf8, slice, depth);
        }
        if (SortWords.tail(words[at + count - 1]) == SortWords.MORE) {
            words[at + count - 1] += LOSSY - SortWords.MORE;
        }
        return at + count;
    }

    private static long ofWords(ColumnKind kind, long word, long extraWord) {
        return switch (kind) {
            case INTEGER -> ofInteger(word);
            case FLOAT -> ofNumber(Double.longBitsToDouble(word), false);
            case BOOLEAN -> signed(ValueType.BOOLEAN, word, false);
            case DATE -> signed(ValueType.DATE, word, false);
            case LOCAL_TIME -> signed(ValueType.LOCAL_TIME, word, false);
            case ZONED_TIME -> signed(ValueType.ZONED_TIME, word, true);
            case LOCAL_DATE_TIME -> ofInstant(ValueType.LOCAL_DATE_TIME, word, extraWord, false);
            case ZONED_DATE_TIME -> ofInstant(ValueType.ZONED_DATE_TIME, word, TemporalWords.nanos(extraWord), true);
            case NODE -> type(ValueType.NODE) | LOSSY;
            case RELATIONSHIP -> type(ValueType.RELATIONSHIP) | LOSSY;
            case NULL, TEXT, OBJECT -> throw new IllegalArgumentException(kind + " is not one word");
        };
    }

    /// It takes the highest float that is not above it.
    private static long ofInteger(long integer) {
        double nearest = (double) integer;
        int error = Ordering.compare(integer, nearest);
        return ofNumber(error < 0 ? Math.nextDown(nearest) : nearest, error != 0);
    }

    private static long ofNumber(double number, boolean lossy) {
        long word = SortWords.ofFloat(number);
        return signed(ValueType.INTEGER, word >> Byte.SIZE, lossy || (byte) word != 0);
    }

    /// In microseconds. All that are over 950 years from 1970 tie, on either side.
    private static long ofInstant(ValueType type, long second, long nanos, boolean lossy) {
        if (Math.abs(second) >= FURTHEST_SECOND) {
            return signed(type, Long.signum(second) * FURTHEST_SECOND * 1_000_000, true);
        }
        return signed(type, second * 1_000_000 + nanos / 1000, lossy || nanos % 1000 != 0);
    }

    private static long signed(ValueType type, long payload, boolean lossy) {
        return type(type) | (payload + PAYLOAD_ZERO) << SortWords.TAIL_BITS | (lossy ? LOSSY : 0);
    }

    /// Floats have the type of integers, which leaves their place to null.
    @SuppressWarnings("EnumOrdinal") // The order of the constants is that of ORDER BY.
    private static long type(ValueType type) {
        return (long) Math.min(type.ordinal(), ValueType.FLOAT.ordinal()) << TYPE_SHIFT;
    }
}
