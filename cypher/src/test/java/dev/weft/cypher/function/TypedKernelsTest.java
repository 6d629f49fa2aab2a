package dev.weft.cypher.function;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.cypher.eval.TestContext;
import dev.weft.cypher.function.entity.Properties;
import dev.weft.cypher.function.library.Functions;
import dev.weft.cypher.function.temporal.TemporalColumns;
import dev.weft.engine.column.Column;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.value.NodeRef;
import dev.weft.engine.value.RelationshipRef;
import dev.weft.engine.value.ValueText;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetTime;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// Holds every function's kernel to its rule, over columns of every kind.
class TypedKernelsTest {
    private static final FunctionContext CONTEXT = new TestContext().functions();
    private static final List<List<Object>> POOLS =
            List.of(
                    List.of(0L, 1L, -1L, 2L, 7L, -12L),
                    List.of(0L, 1L, -1L, Long.MAX_VALUE, Long.MIN_VALUE, (1L << 53) + 1),
                    List.of(0.0, -0.0, 1.0, -2.5, 0x1p53, 0x1p63, Double.NaN, Double.NEGATIVE_INFINITY),
                    List.of(-1L, 3L, -(1L << 30), -(1L << 31), (1L << 31) - 1, -(1L << 32)),
                    List.of(true, false),
                    List.of("true", "FALSE", "True", " false", "truer", "false alarm", "tru", ""),
                    List.of(
                            "",
                            "a",
                            "ab",
                            "ba",
                            "abcdefghijklmnopqrs",
                            "abcdefghijklmnopqrt",
                            "ijklmnopq",
                            "é",
                            "😀",
                            "\uFFFD"),
                    List.of(
                            " ",
                            " a\t",
                            "\u2003é\u3000 ",
                            "\u00A0x",
                            " é",
                            "\u2003😀",
                            "aé",
                            "€ ",
                            "\u001F\u2028",
                            "\u1680"),
                    List.of(
                            "1",
                            "-12",
                            "+7",
                            "1.5",
                            "1e3",
                            " 3",
                            "",
                            "NA",
                            "NaN",
                            "123456789012",
                            "9223372036854775807",
                            ".5"),
                    List.of("2024-02-29", "1969-12-31", "2024-W09-4", "20240229"),
                    List.of("2024-02-29T01:02", "1969-12-31T23:59:59.5", "2024-02-29", "2024-02-29T010203,25"),
                    List.of(
                            "2024-02-29T01:02Z",
                            "1969-12-31T23:59:59.5-01:30",
                            "2024-02-29",
                            "2024-02-29T0102+01",
                            "2024-07-01T01:02[Europe/Paris]"),
                    List.of("01:02", "23:59:59.5", "0102", "01:02:03+01:00", "01:02Z"),
                    List.of(List.of(), List.of("a"), List.of("1", "ab", "é"), Collections.nCopies(20, "ba")),
                    List.of(List.of(), List.of(1L, 2L), List.of(7L, -1L, 0L)),
                    List.of(List.of(1L, 1.0), Arrays.asList("a", null), List.of(List.of(1L))),
                    List.of(LocalDate.EPOCH, LocalDate.of(1969, 1, 1), LocalDate.MAX),
                    List.of(LocalDateTime.MIN, LocalDateTime.MIN.withNano(1), LocalDateTime.MAX),
                    List.of(LocalTime.MIN, LocalTime.NOON, LocalTime.MAX),
                    List.of(
                            OffsetTime.MIN,
                            OffsetTime.MAX,
                            OffsetTime.parse("12:00Z"),
                            OffsetTime.parse("13:00+01:00"),
                            OffsetTime.parse("11:00-01:00")),
                    List.of(
                            ZonedDateTime.parse("2024-02-29T12:00Z"),
                            ZonedDateTime.parse("2024-02-29T13:00+01:00"),
                            ZonedDateTime.parse("2024-02-29T11:00-01:00"),
                            ZonedDateTime.parse("2024-02-29T11:00:00.000000001-01:00"),
                            ZonedDateTime.parse("1969-12-31T23:59:59.5+05:30:15")),
                    List.of(new NodeRef(0), new NodeRef(1), new NodeRef(-2)),
                    List.of(new RelationshipRef(0, 5, 1, 2), new RelationshipRef(1, 0, 2, 1)),
                    List.of(1L, 1.0, "a", List.of(1L), Arrays.asList(1L, null), Map.of("a", 1L), Double.NaN));

    static Stream<String> functions() {
        return Functions.names().stream()
                .filter(
                        name -> {
                            ScalarFunction function = Functions.find(name);
                            return function.deterministic()
                                    && function.minArity() <= 2
                                    && function.maxArity() > 0
                                    && !name.equals("IS ::")
                                    && !name.equals("range");
                        });
    }

    @ParameterizedTest
    @MethodSource("functions")
    void kernelAgreesWithRule(String name) {
        ScalarFunction function = Functions.find(name);
        Trial trial = new Trial(function);
        for (List<Object> first : POOLS) {
            if (function.minArity() < 2) {
                for (int round = 0; round < 6; round++) {
                    trial.check(trial.column(first));
                }
            }
            for (int second = 0; function.maxArity() > 1 && second < POOLS.size(); second++) {
                trial.check(trial.column(first), trial.column(POOLS.get(second)));
            }
        }
    }

    @Test
    void roundingToPlacesIsThatOfTheDecimal() {
        SplittableRandom random = new SplittableRandom(1);
        Call round = new Call(Functions.find("round"), CONTEXT);
        for (int trial = 0; trial < 20_000; trial++) {
            double value = (random.nextLong() >> random.nextInt(12, 64)) / Math.pow(10, random.nextInt(14));
            Column[] arguments = {Column.of(value), Column.of(random.nextLong(1, 15)), Column.of("HALF_UP")};
            assertThat(round.evaluate(Arrays.copyOf(arguments, 2), 0)).isEqualTo(round.evaluate(arguments, 0));
        }
    }

    @Test
    void slicesAgreeWithRule() {
        Trial trial = new Trial(Functions.find("[..]"));
        for (List<Object> lists : POOLS) {
            for (List<Object> indexes : POOLS.subList(0, 3)) {
                trial.check(trial.column(lists), trial.column(indexes), trial.column(POOLS.getFirst()));
            }
        }
    }

    @Test
    void indexedMembershipAgreesWithRule() {
        Trial trial = new Trial(Functions.find("IN"));
        for (List<Object> elements : POOLS) {
            for (List<Object> sought : POOLS) {
                Column lists = new Column();
                lists.fill(trial.values(elements, 5), Trial.ROWS);
                trial.check(trial.column(sought), lists);
                trial.check(trial.column(elements), lists);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "year",
                "quarter",
                "month",
                "week",
                "weekYear",
                "day",
                "ordinalDay",
                "dayOfQuarter",
                "dayOfWeek",
                "hour",
                "minute",
                "second",
                "millisecond",
                "microsecond",
                "nanosecond",
                "epochSeconds",
                "epochMillis"
            })
    void componentsOfColumnsAreThoseOfTheirValues(String key) {
        Column out = new Column();
        int read = 0;
        for (List<Object> pool : POOLS) {
            Column values = Column.of(pool.toArray());
            if (TemporalColumns.tryRead(values, key, pool.size(), out)) {
                read++;
                for (int row = 0; row < pool.size(); row++) {
                    assertThat(out.get(row)).isEqualTo(Properties.of(pool.get(row), key, CONTEXT.graph()));
                }
            }
        }
        assertThat(read).isPositive();
    }

    @ParameterizedTest
    @ValueSource(strings = {"year", "month", "day", "dayOfWeek"})
    void componentsOfEveryDayOfTheCalendarsCycle(String key) {
        List<LocalDate> days = LocalDate.of(-201, 1, 1).datesUntil(LocalDate.of(201, 1, 1)).toList();
        Column out = new Column();
        assertThat(TemporalColumns.tryRead(Column.of(days.toArray()), key, days.size(), out)).isTrue();
        assertThat(
                        IntStream.range(0, days.size())
                                .filter(
                                        row ->
                                                !out.get(row)
                                                        .equals(Properties.of(days.get(row), key, CONTEXT.graph()))))
                .isEmpty();
    }

    /// One kernel and one output column, reused from batch to batch as a query does.
    private static final class Trial {
        static final int ROWS = 40;

        private final SplittableRandom random = new SplittableRandom(1);
        private final Column out = new Column();
        private final Kernel kernel;
        private final Call rule;

        Trial(ScalarFunction function) {
            kernel = function.newKernel(CONTEXT);
            rule = new Call(function, CONTEXT);
        }

        List<Object> values(List<Object> pool, int count) {
            boolean withNulls = random.nextBoolean();
            return Stream.generate(
                            () -> withNulls && random.nextInt(4) == 0 ? null : pool.get(random.nextInt(pool.size())))
                    .limit(count)
                    .toList();
        }

        Column column(List<Object> pool) {
            Column column = new Column();
            boolean unboxed = random.nextInt(3) > 0;
            for (Object value : values(pool, ROWS)) {
                if (unboxed && value instanceof List<?> list) {
                    list.forEach(column.ownElements()::append);
                    column.appendList(column.ownElements().size() - list.size(), list.size());
                } else {
                    column.append(value);
                }
            }
            return column;
        }

        /// The rows up to the first that fails must agree, and a batch that takes that row in must fail alike.
        void check(Column... arguments) {
            List<String> expected = new ArrayList<>();
            try {
                while (expected.size() < ROWS) {
                    expected.add(ValueText.describe(rule.evaluate(arguments, expected.size())));
                }
            } catch (WeftException failure) {
                assertThatThrownBy(() -> kernel.apply(arguments, ROWS, out)).hasMessage(failure.getMessage());
            }
            kernel.apply(arguments, expected.size(), out);
            assertThat(IntStream.range(0, out.size()).mapToObj(row -> ValueText.describe(out.get(row))).toList())
                    .isEqualTo(expected);
        }
    }
}
