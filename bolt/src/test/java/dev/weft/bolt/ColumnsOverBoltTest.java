package dev.weft.bolt;

import static dev.weft.bolt.RawClient.RUN;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.Weft;
import dev.weft.api.Database;
import dev.weft.api.Result;
import dev.weft.api.Settings;
import dev.weft.api.Transaction;
import dev.weft.api.wire.RowSource;
import dev.weft.bolt.packstream.Dialect;
import dev.weft.bolt.packstream.PackStreamReader;
import dev.weft.bolt.packstream.PackStreamWriter;
import dev.weft.bolt.packstream.Structure;
import dev.weft.engine.column.MapRow;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/// Rows that are decoded into columns, and results that are encoded from them, against the same in boxed form.
class ColumnsOverBoltTest {
    private static final List<String> KEYS = List.of("a", "b", "c", "é", "");
    private static final List<String> STATEMENTS =
            List.of(
                    "UNWIND $rows AS row RETURN row, keys(row), row.a, row['b'], row.absent, row.inner.a, row = $rows[3]",
                    "UNWIND $rows AS row WITH row WHERE row.id % 3 = 0 RETURN row.inner, row {.*, a: row.c} ORDER BY row",
                    "UNWIND $rows AS row WITH DISTINCT row.inner AS inner RETURN count(*), count(inner.b)",
                    "RETURN [row IN $rows WHERE row.a IS NOT NULL | row.b]",
                    "UNWIND $rows AS row CREATE (n:A {id: row.id, a: row.a, b: row.inner.b}) RETURN n {.*}",
                    "UNWIND $rows AS row CREATE (n:B) SET n = coalesce(row.inner, {}) RETURN n {.*}",
                    "UNWIND $rows AS row MERGE (n:C {id: row.id % 40}) SET n += coalesce(row.inner, {})",
                    "UNWIND $rows AS row MATCH (n:A {id: row.id}) SET n += coalesce(row.inner, {})",
                    """
                    UNWIND $rows AS row WITH row WHERE row.inner IS NOT NULL MATCH (n:C {id: row.id % 40})
                    CREATE (n)-[r:R]->(:D) SET r = row.inner RETURN r {.*}""",
                    "UNWIND $rows AS row MATCH (n:A {id: row.id}) WHERE row.id % 2 = 0 SET n = row {.id, .c}",
                    "MATCH (n:A|C) RETURN n {.*} AS map ORDER BY labels(n), n.id");
    private static final List<String> RESULTS =
            List.of(
                    "MATCH (n) OPTIONAL MATCH (n)-[r]->() RETURN n, r, n.a, [n], CASE WHEN n.a IS NULL THEN n ELSE 1 END",
                    "MATCH (n:B) RETURN n.a, n.b, n.c, n.é",
                    "MATCH (n:C) WITH n LIMIT 1 RETURN range(1, 1100) + [n, {n: n}, null, 'text']",
                    "MATCH (n:C)-[r]->() DETACH DELETE n RETURN n, r");

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 4, 7, 8, 10, 15})
    void theAnswersAreThoseOfBoxedValues(int seed) {
        List<Map<String, Object>> rows = rows(new SplittableRandom(seed), seed);
        List<?> decoded = (List<?>) decode(encode(rows));
        assertThat(decoded).isEqualTo(rows).allMatch(MapRow.class::isInstance);
        Settings settings = Settings.defaults().withThreads(1);
        try (Database boxed = Weft.inMemory(settings);
                Database unboxed = Weft.inMemory(settings)) {
            for (String statement : STATEMENTS) {
                Result expected = boxed.query(statement, Map.of("rows", rows));
                Result actual = unboxed.query(statement, Map.of("rows", decoded));
                assertThat(actual.rows()).as(statement).isEqualTo(expected.rows());
                assertThat(actual.consume()).as(statement).isEqualTo(expected.consume());
            }
            RESULTS.forEach(statement -> assertEncodedAlike(unboxed, statement));
        }
    }

    @Test
    void aKeyThatComesTwiceHasItsLaterValue() {
        String twice = "a3" + "816101" + "816202" + "81618178";
        Object rows = decode(Unpooled.wrappedBuffer(ByteBufUtil.decodeHexDump("b11099" + twice.repeat(9))));
        assertThat(rows).isEqualTo(Collections.nCopies(9, Map.of("a", "x", "b", 2L)));
    }

    @Test
    void mapsWithKeysOfTheirOwnTakeLinearMemory() {
        List<Object> rows = new ArrayList<>(Collections.nCopies(20_000, Map.of("a", 1L)));
        rows.add(IntStream.range(0, 20_000).boxed().collect(Collectors.toMap(i -> "wide" + i, _ -> 1L)));
        IntStream.range(0, 20_000).forEach(i -> rows.add(i % 9 == 0 ? "no map" : Map.of("own" + i, 1L)));
        var charged = new AtomicLong();
        Structure message = PackStreamReader.readMessage(encode(rows), Dialect.CURRENT, charged::addAndGet);
        assertThat(message.fields().getFirst()).isEqualTo(rows);
        assertThat(charged.get()).isLessThan(60_000 * 1000L);
    }

    private static void assertEncodedAlike(Database database, String statement) {
        ByteBuf expected = Unpooled.buffer();
        try (Transaction transaction = database.begin()) {
            transaction.query(statement).rows().forEach(row -> row.forEach(writerTo(expected)::writeValue));
        }
        for (boolean buffered : List.of(true, false)) {
            try (Transaction transaction = database.begin()) {
                Result result = transaction.query(statement);
                if (buffered) {
                    transaction.query("RETURN 1");
                }
                ByteBuf actual = Unpooled.buffer();
                for (boolean more = true; more; ) {
                    more = ((RowSource) result).next(writerTo(actual));
                }
                assertThat(ByteBufUtil.hexDump(actual))
                        .as(statement)
                        .isNotEmpty()
                        .isEqualTo(ByteBufUtil.hexDump(expected));
            }
        }
    }

    /// The seed's low bits say how untidy they are: in their types, their keys and the order of those.
    private static List<Map<String, Object>> rows(SplittableRandom random, int untidiness) {
        List<Map<String, Object>> rows = new ArrayList<>();
        for (long id = random.nextInt(10, 1500); id > 0; id--) {
            Map<String, Object> row = map(random, untidiness);
            row.put("id", id);
            if ((untidiness & 8) == 0 || random.nextInt(50) > 0) {
                Map<String, Object> inner = map(random, untidiness);
                inner.remove("");
                row.put("inner", inner);
            }
            rows.add(row);
        }
        return rows;
    }

    private static Map<String, Object> map(SplittableRandom random, int untidiness) {
        List<String> keys = new ArrayList<>(KEYS);
        if ((untidiness & 4) != 0) {
            Collections.shuffle(keys, random);
        }
        Map<String, Object> map = new LinkedHashMap<>();
        for (String key : keys) {
            if ((untidiness & 2) == 0 || random.nextInt(4) > 0) {
                map.put(key, value(random, (untidiness & 1) == 0 ? KEYS.indexOf(key) : random.nextInt(7)));
            }
        }
        if ((untidiness & 8) != 0 && random.nextInt(3) == 0) {
            map.put("own" + random.nextInt(1000), 1L);
        }
        return map;
    }

    private static Object value(SplittableRandom random, int type) {
        return switch (random.nextInt(12) == 0 ? -1 : type) {
            case -1 -> null;
            case 0 -> random.nextLong() >> random.nextInt(64);
            case 1 -> "tëxt".repeat(random.nextInt(8));
            case 2 -> random.nextInt(8) / 2.0;
            case 3 -> LocalDate.ofEpochDay(random.nextInt(20_000));
            case 4 -> random.nextBoolean();
            default -> Collections.nCopies(random.nextInt(10), random.nextLong(3));
        };
    }

    private static PackStreamWriter writerTo(ByteBuf buffer) {
        return new PackStreamWriter(buffer, Dialect.CURRENT);
    }

    private static ByteBuf encode(Object value) {
        ByteBuf message = Unpooled.buffer();
        writerTo(message).beginStructure(RUN, 1);
        writerTo(message).writeValue(value);
        return message;
    }

    private static Object decode(ByteBuf message) {
        return PackStreamReader.readMessage(message, Dialect.CURRENT).fields().getFirst();
    }
}
