package dev.weft.engine.value;

import static org.assertj.core.api.Assertions.assertThat;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.engine.bytes.Bytes;

import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.RepetitionInfo;
import org.junit.jupiter.api.Test;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetTime;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;

class ValueLawsTest {
    /// In ascending order. The values of one group are equivalent.
    private static final List<List<Object>> LADDER =
            List.of(
                    group(Map.of()),
                    group(Map.of("a", 1L), Map.of("a", 1.0), ArrayMap.of(Map.of("a", 1L))),
                    group(Map.of("b", 0L)),
                    group(
                            Map.of("a", 0L, "b", 0L),
                            new TreeMap<>(Map.of("a", 0L, "b", -0.0)).descendingMap(),
                            new ArrayMap(new MapKeys(List.of("a", "b")), new Object[] {0L, 0.0}),
                            new ArrayMap(new MapKeys(List.of("b", "a")), new Object[] {0L, 0L})),
                    group(new NodeRef(1)),
                    group(new NodeRef(-1)),
                    group(new RelationshipRef(0, 9, 1, 2)),
                    group(new RelationshipRef(1, 0, 1, 2)),
                    group(List.of(), new byte[0]),
                    group(List.of("a")),
                    group(List.of(1L), List.of(1.0), new byte[] {1}),
                    group(Arrays.asList(1L, null)),
                    group(new PathRef(new NodeRef(1), List.of())),
                    group(new PathRef(new NodeRef(1), List.of(new RelationshipRef(0, 9, 1, 2)))),
                    group(new Point(4326, 5, 5, Double.NaN)),
                    group(new Point(7203, 0.0, 1, Double.NaN), new Point(7203, -0.0, 1, Double.NaN)),
                    group(ZonedDateTime.parse("2020-01-01T11:00Z")),
                    group(ZonedDateTime.parse("2020-01-01T12:00+01:00")),
                    group(ZonedDateTime.parse("2020-01-01T12:00+01:00[Europe/Paris]")),
                    group(LocalDateTime.parse("1969-12-31T23:59:59.5")),
                    group(LocalDate.EPOCH),
                    group(OffsetTime.parse("12:00+02:00")),
                    group(OffsetTime.parse("11:00Z")),
                    group(LocalTime.NOON),
                    group(new CypherDuration(0, 0, 86_400, 0)),
                    group(new CypherDuration(0, 1, 0, 0)),
                    group(new CypherDuration(1, 0, 0, 0)),
                    group(new CypherDuration(0, 31, 0, 0)),
                    group(""),
                    group("Z"),
                    group("a"),
                    group(Character.toString(0xFFFD)),
                    group(Character.toString(0x1F600)),
                    group(false),
                    group(true),
                    group(Double.NEGATIVE_INFINITY),
                    group(Long.MIN_VALUE, -0x1p63),
                    group(Long.MIN_VALUE + 1),
                    group(0L, 0.0, -0.0),
                    group(0.5),
                    group(1L << 53, 0x1p53),
                    group((1L << 53) + 1),
                    group(Long.MAX_VALUE),
                    group(0x1p63),
                    group(Double.POSITIVE_INFINITY),
                    group(Double.NaN, Double.longBitsToDouble(-1)),
                    group((Object) null));

    private static List<Object> group(Object... values) {
        return Arrays.asList(values);
    }

    @Test
    void orderEquivalenceAndHashAgreeOnEveryPair() {
        for (int i = 0; i < LADDER.size(); i++) {
            for (int j = 0; j < LADDER.size(); j++) {
                for (Object a : LADDER.get(i)) {
                    for (Object b : LADDER.get(j)) {
                        checkLaws(a, b, Integer.compare(i, j));
                    }
                }
            }
        }
    }

    @RepeatedTest(3)
    void listsAndMapsInheritTheLaws(RepetitionInfo repetition) {
        SplittableRandom random = new SplittableRandom(repetition.getCurrentRepetition());
        for (int round = 0; round < 2000; round++) {
            int[] a = random.ints(random.nextInt(4), 0, LADDER.size()).toArray();
            int[] b =
                    Arrays.stream(a)
                            .map(rung -> random.nextInt(3) == 0 ? random.nextInt(LADDER.size()) : rung)
                            .toArray();
            int expected = Integer.signum(Arrays.compare(a, b));
            checkLaws(pick(a, random), pick(b, random), expected);
            checkLaws(Map.of("k", pick(a, random)), Map.of("k", pick(b, random)), expected);
        }
    }

    @Test
    void integersCompareWithFloatsExactly() {
        SplittableRandom random = new SplittableRandom(1);
        for (int round = 0; round < 5000; round++) {
            long integer = random.nextLong() >> random.nextInt(16);
            double real = (double) integer + (random.nextInt(3) - 1) * Math.ulp((double) integer);
            checkLaws(integer, real, BigDecimal.valueOf(integer).compareTo(new BigDecimal(real)));
        }
    }

    @Test
    void stringsSortAndHashAsTheirUtf8Does() {
        int[] alphabet = {0, 'a', 0x7F, 0xE9, 0xD7FF, 0xE000, 0xFFFD, 0x10000, 0x1F600, 0x1F601};
        SplittableRandom random = new SplittableRandom(1);
        Supplier<String> texts =
                () ->
                        random.ints(random.nextInt(4), 0, alphabet.length)
                                .mapToObj(letter -> Character.toString(alphabet[letter]))
                                .collect(Collectors.joining());
        for (int round = 0; round < 5000; round++) {
            String a = texts.get();
            String b = texts.get();
            byte[] x = a.getBytes(UTF_8);
            byte[] y = b.getBytes(UTF_8);
            checkLaws(a, b, Integer.signum(Ordering.compare(x, 0, x.length, y, 0, y.length)));
            assertThat(Equality.hash((a + "#".repeat(Bytes.PADDING)).getBytes(UTF_8), 0, x.length))
                    .isEqualTo(Equality.hash(a));
        }
    }

    private static List<Object> pick(int[] rungs, SplittableRandom random) {
        return Arrays.stream(rungs)
                .mapToObj(LADDER::get)
                .map(group -> group.get(random.nextInt(group.size())))
                .toList();
    }

    private static void checkLaws(Object a, Object b, int expected) {
        Supplier<String> pair = () -> ValueText.literal(a) + " against " + ValueText.literal(b);
        assertThat(Integer.signum(Ordering.compare(a, b))).as(pair).isEqualTo(expected);
        assertThat(Equality.equivalent(a, b)).as(pair).isEqualTo(expected == 0);
        if (expected == 0) {
            assertThat(Equality.hash(a)).as(pair).isEqualTo(Equality.hash(b));
        } else {
            assertThat(Equality.equal(a, b)).as(pair).isNotEqualTo(true);
        }
        switch (Ordering.partial(a, b)) {
            case LESS -> assertThat(expected).as(pair).isNegative();
            case GREATER -> assertThat(expected).as(pair).isPositive();
            case EQUAL, SAME -> assertThat(Equality.equal(a, b)).as(pair).isTrue();
            case UNORDERED, UNKNOWN -> assertThat(Equality.equal(a, b)).as(pair).isNotEqualTo(true);
        }
    }
}
