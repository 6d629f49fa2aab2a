package dev.weft.cypher.batch;

import dev.weft.engine.value.ArrayMap;
import dev.weft.engine.value.NodeRef;
import dev.weft.engine.value.RelationshipRef;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/// Tables whose columns hold one kind of value, change kind now and then, or mix kinds throughout.
public final class RandomRows {
    /// The kinds below this one are numbers.
    public static final int NUMBERS = 4;

    public static final int ANYTHING = 16;

    private static final List<Object> ODD_VALUES =
            List.of(
                    Double.NaN,
                    -0.0,
                    Double.NEGATIVE_INFINITY,
                    Long.MAX_VALUE,
                    Long.MIN_VALUE,
                    "",
                    "\0",
                    "é",
                    "😀",
                    "\uFFFD");

    private RandomRows() {}

    /// A column for each of `kinds`, which says how many kinds it may draw on.
    public static List<List<Object>> table(SplittableRandom random, int... kinds) {
        int size = random.nextInt(1 << random.nextInt(6, 14));
        List<List<Object>> rows = Stream.<List<Object>>generate(ArrayList::new).limit(size).toList();
        for (int kindCount : kinds) {
            int spread = 1 << random.nextInt(13);
            int runLength = List.of(2, 700, Integer.MAX_VALUE).get(random.nextInt(3));
            int nullPercent = List.of(0, 0, 10, 95).get(random.nextInt(4));
            int kind = random.nextInt(kindCount);
            for (List<Object> row : rows) {
                kind = random.nextInt(runLength) == 0 ? random.nextInt(kindCount) : kind;
                row.add(random.nextInt(100) < nullPercent ? null : value(kind, random.nextInt(spread)));
            }
        }
        return rows;
    }

    private static Object value(int kind, int n) {
        return switch (kind) {
            case 0 -> (long) n;
            case 1 -> (n - 3) * 1_000_003L;
            case 2 -> (n - 3) / 2.0;
            case 3 -> (double) n;
            case 4 -> Integer.toString(n);
            case 5 -> "a long shared prefix " + n;
            case 6 -> n % 2 == 0;
            case 7 -> LocalDate.ofEpochDay(n);
            case 8 -> LocalDateTime.ofEpochSecond(n / 4, n % 4, ZoneOffset.UTC);
            case 9 -> new NodeRef(n);
            case 10 -> new RelationshipRef(n, n % 3, n + 1, n + 2);
            case 11 -> List.of(value(n % NUMBERS, n / NUMBERS));
            case 12 ->
                    LongStream.range(0, n % 4).mapToObj(i -> n % 7 == i ? null : (Object) (n / 4 % (i + 2))).toList();
            case 13 ->
                    n % 5 == 0
                            ? Map.of("b", value(4, n))
                            : ArrayMap.of(Map.of("a", value(n % NUMBERS, n % 9), "b", value(4, n)));
            case 14 -> "x".repeat(60 + n % 3 * 70) + n / 9 + "y".repeat(n / 3 % 3 * 40);
            default -> ODD_VALUES.get(n % ODD_VALUES.size());
        };
    }
}
