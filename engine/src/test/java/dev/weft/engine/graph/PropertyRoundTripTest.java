package dev.weft.engine.graph;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.engine.column.Column;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.property.PropertyColumns;
import dev.weft.engine.token.LabelSets;
import dev.weft.engine.value.CypherDuration;
import dev.weft.engine.value.EntityRef;
import dev.weft.engine.value.NodeRef;
import dev.weft.engine.value.Point;
import dev.weft.engine.value.ValueText;

import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/// Whatever encoding a batch leads to, its values must come back, before and after an update.
final class PropertyRoundTripTest {
    private final Fixture store = new Fixture();
    private final SplittableRandom random = new SplittableRandom(1);

    @AfterEach
    void close() {
        store.close();
    }

    @Test
    void everyTypeAloneAndWithGaps() {
        for (Supplier<Object> values : kinds()) {
            for (int count : new int[] {1, 40}) {
                roundTrip(Fixture.rows(count, _ -> Map.of("key", values.get())));
                roundTrip(Fixture.rows(count, row -> row % 3 == 1 ? Map.of() : Map.of("key", values.get())));
            }
        }
        store.assertNoLeak();
    }

    @Test
    void updatesLeaveTheOtherPropertiesAlone() {
        List<Supplier<Object>> kinds = kinds();
        for (int round = 0; round < 150; round++) {
            int[] columns = random.ints(oneOf(2, 6, 70), 0, round % 2 == 0 ? 14 : kinds.size()).toArray();
            int percent = oneOf(100, 70, 4);
            List<Map<String, Object>> rows = Fixture.rows(oneOf(1, 35), _ -> new HashMap<>());
            for (Map<String, Object> row : rows) {
                IntStream.range(0, columns.length)
                        .filter(_ -> random.nextInt(100) < percent)
                        .forEach(i -> row.put("key" + i, kinds.get(columns[i]).get()));
            }
            store.run(
                    transaction -> {
                        Column nodes = Fixture.column(store.createNodes(transaction, "A", rows));
                        for (int key : random.ints(3, 0, columns.length).toArray()) {
                            update(transaction, nodes, rows, "key" + key, kinds.get(columns[key]));
                        }
                        for (int row = 0; row < rows.size(); row++) {
                            assertThat(
                                            ValueText.literal(
                                                    new TreeMap<>(
                                                            transaction
                                                                    .latest()
                                                                    .newReader()
                                                                    .properties((NodeRef) nodes.get(row)))))
                                    .isEqualTo(ValueText.literal(new TreeMap<>(rows.get(row))));
                        }
                    });
        }
        store.assertNoLeak();
    }

    @Test
    void mixesOfColumns() {
        List<Supplier<Object>> kinds = kinds();
        for (int round = 0; round < 120; round++) {
            int[] columns =
                    random.ints(random.nextInt(2, round % 2 == 0 ? 5 : 20), 0, round % 4 == 0 ? 8 : kinds.size())
                            .toArray();
            int percent = List.of(100, 100, 70, 4).get(random.nextInt(4));
            roundTrip(
                    Fixture.rows(
                            random.nextBoolean() ? 2 : 35,
                            _ -> {
                                Map<String, Object> row = new HashMap<>();
                                for (int i = 0; i < columns.length; i++) {
                                    if (random.nextInt(100) < percent) {
                                        row.put("key" + i, kinds.get(columns[i]).get());
                                    }
                                }
                                return row;
                            }));
        }
        store.assertNoLeak();
    }

    @Test
    void buffersAtTheLimitsOfEachWidthOfOffset() {
        for (int length = 245; length < 260; length++) {
            roundTrip(List.of(Map.of("first", "x".repeat(length), "second", "y")));
        }
        for (int length = 1450; length < 1480; length++) {
            Map<String, Object> row = new HashMap<>(Map.of("last", "x".repeat(length)));
            IntStream.range(0, 32).forEach(key -> row.put("key" + key, "y".repeat(2000)));
            roundTrip(List.of(row));
        }
    }

    @Test
    void moreSetsOfKeysThanThereIsRoomForShapes() {
        Column one = Column.of(true);
        int[] keys = IntStream.range(0, 4064).map(key -> store.graph.tokens.keys().intern("key" + key)).toArray();
        store.run(
                transaction -> {
                    GraphWriter writer = Fixture.writer(transaction);
                    PropertyColumns properties = new PropertyColumns();
                    Column node = new Column();
                    for (int first = 0; first < 4000; first++) {
                        properties.clear();
                        Arrays.stream(keys, first, first + 64).forEach(key -> properties.put(key, one));
                        writer.createNodes(LabelSets.EMPTY, properties, 1, node);
                    }
                });
        roundTrip(Fixture.rows(3, row -> Map.of("fresh" + row, (long) row, "large", "x".repeat(3000))));
        store.assertNoLeak();
    }

    @Test
    void integersAmongFloatsBecomeFloats() {
        store.run(
                transaction -> {
                    NodeRef node = store.createNode(transaction, "A", Map.of("key", List.of(1L, 2.5, 3L)));
                    assertThat(transaction.latest().newReader().property(node, "key"))
                            .isEqualTo(List.of(1.0, 2.5, 3.0));
                });
    }

    @Test
    void unstorableValuesAreRefusedAndLeaveNothing() {
        for (Object value :
                List.of(Map.of(), new NodeRef(0), List.of(List.of()), List.of(1L, "a"), Arrays.asList(1L, null))) {
            List<Map<String, Object>> rows = List.of(Map.of("key", "x".repeat(5000)), Map.of("key", value));
            Fixture.assertFails(
                    ErrorCode.TYPE, () -> store.run(transaction -> store.createNodes(transaction, "A", rows)));
            Fixture.assertFails(
                    ErrorCode.TYPE,
                    () ->
                            store.run(
                                    transaction ->
                                            store.set(
                                                    transaction,
                                                    store.createNode(transaction, "A", rows.getFirst()),
                                                    Map.of("other", value))));
            store.assertEmpty();
        }
    }

    /// Sets a key of all the nodes, or else sets it of some and removes it from others. The rows follow.
    private void update(
            GraphTransaction transaction,
            Column nodes,
            List<Map<String, Object>> rows,
            String key,
            Supplier<Object> values) {
        Column column = new Column();
        BitSet nullsGiven = new BitSet();
        int choices = oneOf(1, 3);
        long changes = 0;
        for (Map<String, Object> row : rows) {
            int choice = random.nextInt(choices);
            Object value = choice == 0 ? values.get() : null;
            nullsGiven.set(column.size(), choice == 1);
            column.append(value);
            if (value != null) {
                row.put(key, value);
            }
            changes += value != null || (choice == 1 && row.remove(key) != null) ? 1 : 0;
        }
        PropertyColumns changed = new PropertyColumns().put(store.graph.tokens.keys().intern(key), column, nullsGiven);
        assertThat(transaction.newWriter().setProperties(nodes, changed, false)).isEqualTo(changes);
    }

    private void roundTrip(List<Map<String, Object>> rows) {
        store.run(
                transaction -> {
                    List<NodeRef> nodes = store.createNodes(transaction, "A", rows);
                    for (List<? extends EntityRef> entities :
                            List.of(nodes, store.connect(transaction, "R", nodes, nodes, rows))) {
                        assertReads(transaction.latest(), entities, rows);
                        transaction.nextCommand();
                        List<Map<String, Object>> added = Fixture.rows(rows.size(), row -> Map.of("added", (long) row));
                        transaction.newWriter().setProperties(Fixture.column(entities), store.columns(added), false);
                        assertReads(transaction.latest(), entities, rows);
                        assertReads(transaction.latest(), entities, added);
                        assertThat(transaction.beforeCommand().newReader().properties(entities.getLast()))
                                .containsOnlyKeys(rows.getLast().keySet());
                    }
                });
    }

    private static void assertReads(
            GraphView view, List<? extends EntityRef> entities, List<Map<String, Object>> rows) {
        Column values = new Column();
        for (String key : rows.stream().flatMap(row -> row.keySet().stream()).distinct().toList()) {
            view.newReader().readProperty(Fixture.column(entities), key, values);
            for (int row = 0; row < rows.size(); row++) {
                assertThat(values.get(row)).isEqualTo(rows.get(row).get(key));
            }
        }
    }

    /// The first eight are small enough to lie in a record together.
    private List<Supplier<Object>> kinds() {
        List<Supplier<Object>> kinds = new ArrayList<>();
        kinds.add(random::nextBoolean);
        kinds.add(() -> text(2));
        kinds.add(() -> oneOf("red", "green", "", "grün"));
        kinds.add(() -> LocalDate.ofEpochDay(random.nextInt(-40_000, 40_000)));
        for (int bytes = 1; bytes <= Long.BYTES; bytes++) {
            int shift = Long.SIZE - Byte.SIZE * bytes;
            kinds.add(() -> oneOf(random.nextLong() >> shift, Long.MIN_VALUE >> shift, Long.MAX_VALUE >> shift));
        }
        kinds.add(() -> oneOf(127L, 128L, -129L));
        kinds.add(() -> oneOf(random.nextDouble(), -0.0, Double.NaN, Double.NEGATIVE_INFINITY, Double.MIN_VALUE));
        for (int length : new int[] {0, 8, 9, 40, 2048, 2049}) {
            kinds.add(() -> text(length));
            kinds.add(() -> text(random.nextInt(length + 1)));
        }
        kinds.add(() -> "é😀\0" + text(3));
        kinds.add(() -> oneOf(LocalDate.MIN, LocalDate.MAX));
        kinds.add(() -> LocalDateTime.ofEpochSecond(random.nextInt(), 0, ZoneOffset.UTC));
        kinds.add(() -> LocalDateTime.ofEpochSecond(random.nextInt(), random.nextInt(1_000_000_000), ZoneOffset.UTC));
        kinds.add(() -> oneOf(LocalDateTime.MIN, LocalDateTime.MAX));
        kinds.add(() -> LocalTime.ofNanoOfDay(random.nextLong(86_400_000_000_000L)));
        kinds.add(() -> oneOf(OffsetTime.MIN, OffsetTime.MAX));
        kinds.add(
                () ->
                        Instant.ofEpochSecond(random.nextInt(), 5)
                                .atZone(ZoneId.of(random.nextBoolean() ? "Europe/Paris" : "-03:30")));
        kinds.add(() -> new CypherDuration(random.nextInt(), -3, random.nextInt(), 999_999_999));
        kinds.add(() -> oneOf(new Point(7203, 1, -2, Double.NaN), new Point(4979, 1, 2, 3)));
        kinds.add(() -> new byte[random.nextInt(3) * 1500]);
        kinds.add(() -> oneOf(List.of(), List.of("a", ""), List.of(true), List.of(LocalDate.EPOCH)));
        kinds.add(() -> random.doubles(random.nextInt(400)).boxed().toList());
        kinds.add(() -> random.doubles(random.nextInt(600)).mapToObj(each -> (double) (float) each).toList());
        kinds.add(
                () -> oneOf(List.of(-0.0, Double.NaN, Double.POSITIVE_INFINITY), List.of(0.5, 1e300), List.of(1e-40)));
        int pure = kinds.size();
        kinds.add(() -> kinds.get(random.nextInt(pure)).get());
        return kinds;
    }

    @SafeVarargs
    private <T> T oneOf(T... values) {
        return values[random.nextInt(values.length)];
    }

    private String text(int length) {
        return new String(random.ints(length, '!', '~').toArray(), 0, length);
    }
}
