package dev.weft.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.Weft;
import dev.weft.engine.value.CypherDuration;
import dev.weft.engine.value.Point;

import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.CharBuffer;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.Period;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// Java values on their way in as parameters, and out of rows.
class JavaValuesTest {
    private static final Database GRAPH = Weft.inMemory();

    private record Moon(String name, double radius) {}

    private record Planet(
            String name, Integer rings, List<Moon> moons, Set<DayOfWeek> days, Map<String, Integer> ranks) {}

    private record Wrapper(Moon moon) {}

    private record Orbit(List<? extends Moon> moons) {}

    @AfterAll
    static void close() {
        GRAPH.close();
    }

    static Stream<Object> values() {
        return Stream.of(
                7,
                (short) 7,
                (byte) 7,
                0.1f,
                "a\uD83C\uDF0D",
                new Point(7203, 1, 2, Double.NaN),
                new Orbit(List.of(new Moon("Io", 1821))),
                true,
                DayOfWeek.MONDAY,
                new UUID(1, 2),
                Instant.ofEpochSecond(-5, 7),
                OffsetDateTime.parse("2020-02-29T12:00+05:30"),
                LocalDate.of(1610, 1, 7),
                Duration.ofNanos(-1_500_000_001),
                Period.of(1, 2, 3),
                new byte[] {1, -1},
                new int[] {1, 2},
                new float[] {0.1f, Float.NaN},
                new boolean[] {true},
                new long[][] {{1}, {}},
                new Planet(
                        "Mars", null, List.of(new Moon("Phobos", 11)), Set.of(DayOfWeek.TUESDAY), Map.of("size", 7)));
    }

    @ParameterizedTest
    @MethodSource("values")
    void aValueComesBackAsItWent(Object value) {
        Object returned = GRAPH.query("RETURN $value", Map.of("value", value)).single(value.getClass());
        assertThat(returned).isEqualTo(value);
    }

    @Test
    void otherParametersBecomeCyphersOwnValues() {
        List<Object> given = List.of('c', CharBuffer.wrap("text"), BigInteger.TEN, Set.of(1), new String[] {"a"});
        assertThat(GRAPH.query("RETURN $given", Map.of("given", given)).single().get(0))
                .isEqualTo(List.of("c", "text", 10L, List.of(1L), List.of("a")));
    }

    @Test
    void aParameterThatWouldChangeIsRefused() {
        Node node = GRAPH.query("CREATE (n) RETURN n").single(Node.class);
        Map.of(
                        BigDecimal.ONE,
                        "doubleValue()",
                        BigInteger.TWO.pow(63),
                        "64 bits",
                        node,
                        "elementId()",
                        Instant.MAX,
                        "nine digits",
                        "a\uD83C",
                        "half a character at index 1",
                        "\uDF0D\uD83C",
                        "half a character at index 0",
                        Optional.empty(),
                        "java.util.Optional",
                        Map.of(1, 2),
                        "keys are not strings")
                .forEach(
                        (value, advice) ->
                                assertThatThrownBy(() -> GRAPH.query("RETURN $x", Map.of("x", List.of(value))))
                                        .hasMessageContaining("$x")
                                        .hasMessageContaining(advice));
    }

    @Test
    void pointsAndDurationsAreCheckedAsAClientsAre() {
        assertThatThrownBy(() -> GRAPH.query("RETURN $p", Map.of("p", new Point(7203, 1, 2, 0))))
                .hasMessageContaining("3 coordinates");
        assertThatThrownBy(() -> GRAPH.query("RETURN $p", Map.of("p", new Point(0, 1, 2, 3))))
                .hasMessageContaining("Unknown coordinate");
        var span = new CypherDuration(0, 0, 0, 2_000_000_000);
        assertThat(GRAPH.query("RETURN $d = duration('PT2S')", Map.of("d", span)).single(Boolean.class)).isTrue();
    }

    @Test
    void aValueThatWouldChangeIsNotRead() {
        Row row = GRAPH.query("RETURN 9007199254740993 AS odd, 16777217 AS small, '1-2-3-4-5' AS id").single();
        assertThatThrownBy(() -> row.getDouble("odd")).hasMessageContaining("9007199254740993");
        assertThatThrownBy(() -> row.get("small", float.class)).hasMessageContaining("16777217");
        assertThat(row.getDouble("small")).isEqualTo(16777217);
        assertThatThrownBy(() -> row.get("id", UUID.class)).hasMessageContaining("UUID");
        assertThatThrownBy(() -> GRAPH.query("RETURN null AS m").single(Moon.class))
                .hasMessageContaining("'m' is null");
    }

    @Test
    void aRecordComesFromColumnsOrProperties() {
        var io = new Moon("Io", 1821);
        String create = "CREATE (m:Moon {name: 'Io', radius: 1821, volcanoes: 400}) RETURN ";
        assertThat(GRAPH.query(create + "m").list(Moon.class)).containsExactly(io);
        assertThat(GRAPH.query(create + "m.radius, m.name, 1 AS other").single(Moon.class)).isEqualTo(io);
        assertThat(GRAPH.query(create + "m AS moon").single(Wrapper.class)).isEqualTo(new Wrapper(io));
        assertThat(GRAPH.query(create + "[m] AS moons").single().getList("moons", Moon.class)).containsExactly(io);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 40})
    void aColumnGoesByItsOwnNameBeforeAQualifiedOne(int others) {
        String start =
                "WITH {name: 'a', radius: 1} AS a, {name: 'b'} AS b RETURN "
                        + IntStream.range(0, others).mapToObj(i -> "0 AS c" + i + ", ").collect(Collectors.joining());
        Row row = GRAPH.query(start + "'Io' AS name, a.name, b.name, a.radius").single();
        assertThat(row.as(Moon.class)).isEqualTo(new Moon("Io", 1));
        assertThat(row.getString("b.name")).isEqualTo("b");
        assertThatThrownBy(() -> row.get("radius")).hasMessageContaining("no column 'radius'");
        assertThatThrownBy(() -> GRAPH.query(start + "a.name, b.name, a.radius").single(Moon.class))
                .hasMessageContaining("no column 'name'");
    }

    @Test
    void aValueThatDoesNotFitIsNamed() {
        Row row =
                GRAPH.query(
                                "RETURN '5' AS text, 3000000000 AS large, 1.5 AS half, null AS none, [1, 'a'] AS mixed, duration('P1M') AS month")
                        .single();
        assertThatThrownBy(() -> row.getLong("text")).hasMessage("'text' is STRING '5', which cannot be read as Long.");
        assertThatThrownBy(() -> row.getInt("large")).hasMessageContaining("3000000000");
        assertThatThrownBy(() -> row.getLong("half")).hasMessageContaining("FLOAT 1.5");
        assertThatThrownBy(() -> row.getString("none")).hasMessageContaining("'none' is null");
        assertThatThrownBy(() -> row.get("mixed", long[].class)).hasMessageContaining("'mixed[1]'");
        assertThatThrownBy(() -> row.get("month", Duration.class)).hasMessageContaining("P1M");
        assertThatThrownBy(() -> row.get("text", DayOfWeek.class)).hasMessageContaining("DayOfWeek");
        assertThatThrownBy(() -> row.get("txet")).hasMessageContaining("no column 'txet'. It has [text, large");
        assertThatThrownBy(() -> row.as(Moon.class)).hasMessageContaining("no column 'name'");
        assertThatThrownBy(() -> row.as(String.class)).hasMessageContaining("one value");
        assertThat(row.get("none", String.class)).isNull();
    }
}
