package dev.weft.engine.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.engine.bytes.Bytes;

import org.jspecify.annotations.Nullable;

import java.time.LocalDate;
import java.time.LocalTime;
import java.time.temporal.Temporal;
import java.util.Arrays;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/// When two values are the same: for `=`, which may not know, and for grouping, which always does.
///
/// The overloads on primitives are the same rules, for kernels that read typed columns.
public final class Equality {
    private static final long NULL_HASH = 0x6A09E667F3BCC908L;

    private Equality() {}

    /// Cypher's `=`. Null if the answer hangs on a null, at any depth. NaN equals nothing.
    public static @Nullable Boolean equal(@Nullable Object a, @Nullable Object b) {
        if (a == null || b == null) {
            return null;
        }
        if (a instanceof Number x && b instanceof Number y) {
            return !Double.isNaN(x.doubleValue()) && Ordering.compareNumbers(x, y) == 0;
        }
        if (Lists.isList(a) && Lists.isList(b)) {
            return equalElements(Lists.elements(a), Lists.elements(b));
        }
        if (a instanceof ArrayMap x && b instanceof ArrayMap y && x.keys().equals(y.keys())) {
            return equalElements(x.values(), y.values());
        }
        if (a instanceof Map<?, ?> x && b instanceof Map<?, ?> y) {
            return x.keySet().equals(y.keySet())
                    ? equalElements(x.values(), x.keySet().stream().map(y::get).toList())
                    : Boolean.FALSE;
        }
        return equivalent(a, b);
    }

    public static boolean equal(long a, double b) {
        return Ordering.compare(a, b) == 0;
    }

    /// Sameness for DISTINCT and grouping: like `=`, but null is the same as null, and NaN as NaN.
    public static boolean equivalent(@Nullable Object a, @Nullable Object b) {

        if (a instanceof String text) {
            return text.equals(b);
        }
        return (a instanceof Map<?, ?> x && b instanceof Map<?, ?> y)
                ? equivalentEntries(x, y)
                : Ordering.compare(a, b) == 0;
    }

    /// Alike for values that are equal or equivalent, and well mixed in all its bits.
    ///
    /// A boolean, a date, a node and a relationship hash as [#hash(long)] of 0 or 1, the epoch day and the id. A list
    /// mixes its elements' hashes, in order, into that of its size.
    public static long hash(@Nullable Object value) {
        return switch (value) {
            case null -> NULL_HASH;
            case Long integer -> hash(integer.longValue());
            case String text -> hashText(text);
            case Double real -> hash(real.doubleValue());
            case Boolean truth -> hash(truth ? 1L : 0L);
            case EntityRef entity -> hash((long) entity.id());
            case LocalDate date -> hash(date.toEpochDay());
            case LocalTime time -> hash(time.toNanoOfDay());
            case Temporal time -> hashDateTime(TemporalWords.word(time), TemporalWords.extraWord(time));
            case SharedList list -> list.hash();
            case List<?> _, byte[] _ -> hashElements(Lists.elements(value));
            case Map<?, ?> map -> hashEntries(map);
            case PathRef path -> Bytes.mix(hash(path.start()), hashElements(path.relationships()));
            case Point point -> Bytes.mix(Bytes.mix(hash(point.x()), hash(point.y())), hash(point.z()));
            default -> hash((long) value.hashCode());
        };
    }

    public static long hash(long integer) {
        return Bytes.mix(0, integer);
    }

    public static long hash(double real) {
        long whole = (long) real;
        return hash(equal(whole, real) ? whole : Double.doubleToLongBits(real));
    }

    /// The hash of the string that these bytes encode. [Bytes#PADDING] follows them.
    public static long hash(byte[] utf8, int start, int length) {
        return Bytes.hash(utf8, start, length);
    }

    /// Of a value that takes both of its [TemporalWords].
    public static long hashDateTime(long word, long extraWord) {
        return Bytes.mix(hash(word), extraWord);
    }

    private static @Nullable Boolean equalElements(Collection<?> a, Collection<?> b) {
        if (a.size() != b.size()) {
            return false;
        }
        Boolean answer = true;
        Iterator<?> others = b.iterator();
        for (Object element : a) {
            Boolean same = equal(element, others.next());
            if (same == null) {
                answer = null;
            } else if (!same) {
                return false;
            }
        }
        return answer;
    }

    @SuppressWarnings("ReferenceEquality") // Only a short cut, for a large map that many rows share.
    private static boolean equivalentEntries(Map<?, ?> a, Map<?, ?> b) {
        if (a == b || a.size() != b.size()) {
            return a == b;
        }
        for (Map.Entry<?, ?> entry : a.entrySet()) {
            Object other = b.get(entry.getKey());
            if (!equivalent(entry.getValue(), other) || (other == null && !b.containsKey(entry.getKey()))) {
                return false;
            }
        }
        return true;
    }

    private static long hashText(String text) {
        byte[] utf8 = text.getBytes(UTF_8);
        return hash(Arrays.copyOf(utf8, utf8.length + Bytes.PADDING), 0, utf8.length);
    }

    static long hashElements(List<?> list) {
        long hash = hash((long) list.size());
        for (Object element : list) {
            hash = Bytes.mix(hash, hash(element));
        }
        return hash;
    }

    /// A sum, because the order of a map's entries means nothing.
    private static long hashEntries(Map<?, ?> map) {
        ArrayMap entries = ArrayMap.of(map);
        List<?> values = entries.values();
        long sum = 0;
        for (int i = 0; i < values.size(); i++) {
            sum += Bytes.mix(entries.keys().get(i).hashCode(), hash(values.get(i)));
        }
        return hash(sum);
    }
}
