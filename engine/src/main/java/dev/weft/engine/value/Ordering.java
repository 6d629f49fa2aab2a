package dev.weft.engine.value;

import org.jspecify.annotations.Nullable;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetTime;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/// Which of two values comes first: for ORDER BY, which sorts anything, and for `<`, which may not know.
///
/// The overloads on primitives are the same rules, for kernels that read typed columns.
public final class Ordering {
    /// How `<` and its kin see two values.
    public enum Outcome {
        LESS,
        EQUAL,
        GREATER,
        /// A number against NaN: every inequality is false.
        UNORDERED,
        /// Equal points or durations, which have no order: `<=` and `>=` are true, `<` and `>` null.
        SAME,
        /// A null, or values that have no order between them: every inequality is null.
        UNKNOWN;

        private static Outcome of(int comparison) {
            return comparison < 0 ? LESS : comparison == 0 ? EQUAL : GREATER;
        }
    }

    private static final double TWO_TO_THE_63 = 0x1p63;

    private Ordering() {}

    /// The total order of ORDER BY, `min` and `max`. It is 0 exactly for equivalent values; null comes last.
    @SuppressWarnings("ReferenceEquality") // Only a short cut, for the keys that maps share.
    public static int compare(@Nullable Object a, @Nullable Object b) {
        if (a == b) {
            return 0;
        }
        if (a instanceof Number x && b instanceof Number y) {
            return compareNumbers(x, y);
        }
        ValueType type = ValueType.of(a);
        int byType = type.compareTo(ValueType.of(b));
        if (byType != 0 || a == null || b == null) {
            return byType;
        }
        return switch (type) {
            case STRING -> compareText((String) a, (String) b);
            case BOOLEAN -> Boolean.compare((Boolean) a, (Boolean) b);
            case NODE, RELATIONSHIP -> Integer.compareUnsigned(((EntityRef) a).id(), ((EntityRef) b).id());
            case DATE -> ((LocalDate) a).compareTo((LocalDate) b);
            case LOCAL_DATE_TIME -> ((LocalDateTime) a).compareTo((LocalDateTime) b);
            case ZONED_DATE_TIME -> ((ZonedDateTime) a).compareTo((ZonedDateTime) b);
            case LOCAL_TIME -> ((LocalTime) a).compareTo((LocalTime) b);
            case ZONED_TIME -> ((OffsetTime) a).compareTo((OffsetTime) b);
            case DURATION -> ((CypherDuration) a).compareTo((CypherDuration) b);
            default -> compareParts(parts(a), parts(b));
        };
    }

    public static int compare(long a, long b) {
        return Long.compare(a, b);
    }

    /// The two zeros are alike, and NaN is above every number.
    public static int compare(double a, double b) {
        return a == b ? 0 : Double.compare(a, b);
    }

    /// Exact, although most large integers have no float of their own.
    public static int compare(long a, double b) {
        if (b >= TWO_TO_THE_63) {
            return -1;
        }
        int rounded = compare((double) a, b);
        return rounded != 0 ? rounded : Long.compare(a, (long) b);
    }

    public static int compare(double a, long b) {
        return -compare(b, a);
    }

    /// Strings, as ranges of UTF-8.
    public static int compare(byte[] a, int aStart, int aLength, byte[] b, int bStart, int bLength) {
        return Arrays.compareUnsigned(a, aStart, aStart + aLength, b, bStart, bStart + bLength);
    }

    /// The partial order of `<`, `<=`, `>` and `>=`.
    public static Outcome partial(@Nullable Object a, @Nullable Object b) {
        if (a instanceof Number x && b instanceof Number y) {
            boolean unordered = Double.isNaN(x.doubleValue()) || Double.isNaN(y.doubleValue());
            return unordered ? Outcome.UNORDERED : Outcome.of(compareNumbers(x, y));
        }
        ValueType type = ValueType.of(a);
        if (a == null || b == null || type != ValueType.of(b)) {
            return Outcome.UNKNOWN;
        }
        return switch (type) {
            case LIST, MAP -> partialParts(parts(a), parts(b));
            case POINT, DURATION -> compare(a, b) == 0 ? Outcome.SAME : Outcome.UNKNOWN;
            default -> Outcome.of(compare(a, b));
        };
    }

    static int compareNumbers(Number a, Number b) {
        if (a instanceof Long) {
            return b instanceof Long ? compare(a.longValue(), b.longValue()) : compare(a.longValue(), b.doubleValue());
        }
        return b instanceof Long ? compare(a.doubleValue(), b.longValue()) : compare(a.doubleValue(), b.doubleValue());
    }

    /// By code point, as UTF-8 sorts. `String.compareTo` would put emoji before U+E000.
    private static int compareText(String a, String b) {
        int shared = Math.min(a.length(), b.length());
        for (int i = 0; i < shared; i++) {
            if (a.charAt(i) != b.charAt(i)) {
                return Integer.compare(a.codePointAt(i), b.codePointAt(i));
            }
        }
        return Integer.compare(a.length(), b.length());
    }

    /// A list, a map, a path or a point, as the list that sorts in its place.
    public static List<?> parts(Object value) {
        return switch (value) {
            case Map<?, ?> map -> ArrayMap.of(map).parts();
            case PathRef path -> List.of(path.start(), path.relationships());
            case Point point -> List.<Object>of((long) point.srid(), point.x(), point.y(), point.z());
            default -> Lists.elements(value);
        };
    }

    private static int compareParts(List<?> a, List<?> b) {
        int shared = Math.min(a.size(), b.size());
        for (int i = 0; i < shared; i++) {
            int comparison = compare(a.get(i), b.get(i));
            if (comparison != 0) {
                return comparison;
            }
        }
        return Integer.compare(a.size(), b.size());
    }

    private static Outcome partialParts(List<?> a, List<?> b) {
        int shared = Math.min(a.size(), b.size());
        for (int i = 0; i < shared; i++) {
            Outcome outcome = partial(a.get(i), b.get(i));
            if (outcome != Outcome.EQUAL && outcome != Outcome.SAME) {
                return outcome == Outcome.UNORDERED ? Outcome.UNKNOWN : outcome;
            }
        }
        return Outcome.of(Integer.compare(a.size(), b.size()));
    }
}
