package dev.weft.engine.graph;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.engine.column.Column;
import dev.weft.engine.memory.MemoryUse;
import dev.weft.engine.mvcc.Intent;
import dev.weft.engine.value.NodeRef;
import dev.weft.engine.work.Cancellation;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/// Scans often enough to fill the cache, between changes of every kind, and compares each scan with a plain map.
class ColumnCacheTest {
    private static final int SCANS = 6;

    private record Reader(GraphTransaction transaction, Map<NodeRef, Object> expected) {}

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4})
    void scansSeeTheirSnapshots(long seed) {
        Random random = new Random(seed);
        try (Fixture fixture = new Fixture()) {
            Map<NodeRef, Object> committed = new HashMap<>();
            List<Reader> readers = new ArrayList<>();
            long mostCached = 0;
            for (int round = 0; round < 25; round++) {
                if (readers.isEmpty() && random.nextInt(4) == 0) {
                    fixture.graph.setAnalytical(!fixture.graph.isAnalytical(), new Cancellation());
                }
                boolean shared = !fixture.graph.isAnalytical();
                Map<NodeRef, Object> changed = new HashMap<>(committed);
                GraphTransaction writer = fixture.beginWriting();
                change(fixture, writer, changed, random);
                if (shared) {
                    readers.add(new Reader(fixture.begin(), committed));
                    readers.forEach(reader -> check(reader.transaction, reader.expected));
                }
                if (shared && random.nextInt(4) == 0) {
                    writer.rollBack();
                } else {
                    writer.commit();
                    committed = changed;
                }
                while (!readers.isEmpty() && random.nextInt(4) > 0) {
                    readers.removeFirst().transaction.rollBack();
                }
                fixture.graph.transactions.finishReclaiming(new Cancellation());
                Map<NodeRef, Object> expected = committed;
                GraphTransaction reader = fixture.graph.begin(new Cancellation(), Intent.READ);
                check(reader, expected);
                reader.rollBack();
                mostCached = Math.max(mostCached, fixture.graph.columns.bytes());
            }
            readers.forEach(reader -> reader.transaction.rollBack());
            assertThat(mostCached).isPositive();
        }
    }

    @Test
    void oneScanKeepsNothingAndTheCacheGivesWayToData() {
        try (Fixture fixture = new Fixture(8 << 20)) {
            Map<NodeRef, Object> values = new HashMap<>();
            fixture.run(transaction -> create(fixture, transaction, 5000, row -> (long) row, values));
            fixture.run(transaction -> assertThat(read(transaction)).isEqualTo(values));
            assertThat(fixture.graph.columns.bytes()).isZero();

            fixture.run(transaction -> check(transaction, values));
            assertThat(fixture.graph.columns.bytes()).isPositive();

            long room = fixture.graph.memory.limit();
            for (MemoryUse use : MemoryUse.values()) {
                room -= fixture.graph.memory.used(use);
            }
            assertThat(fixture.graph.memory.tryReserve(MemoryUse.QUERIES, room, 0)).isTrue();
            fixture.run(transaction -> check(transaction, values));
            assertThat(fixture.graph.columns.bytes()).isZero();
            fixture.graph.memory.unreserve(MemoryUse.QUERIES, room);
        }
    }

    private static void change(Fixture fixture, GraphTransaction writer, Map<NodeRef, Object> values, Random random) {
        long middle = random.nextInt();
        int unusedBits = random.nextInt(Long.SIZE);
        IntFunction<Object> maker =
                switch (random.nextInt(8)) {
                    case 0 -> _ -> LocalDateTime.ofEpochSecond(random.nextInt(), random.nextInt(2), ZoneOffset.UTC);
                    case 1 -> row -> "text " + row;
                    case 2 -> _ -> null;
                    case 3 -> _ -> random.nextBoolean() ? null : (Object) random.nextLong();
                    case 4 -> _ -> random.nextLong();
                    default -> _ -> middle + (random.nextLong() >> unusedBits);
                };
        List<NodeRef> nodes = values.keySet().stream().sorted(Comparator.comparingInt(NodeRef::id)).toList();
        int from = random.nextInt(nodes.size() + 1);
        List<NodeRef> some = nodes.subList(from, Math.min(nodes.size(), from + (random.nextBoolean() ? 3 : 2500)));
        switch (nodes.size() < 2000 ? 0 : random.nextInt(4)) {
            case 0 -> create(fixture, writer, 2500, maker, values);
            case 1 -> create(fixture, writer, 5, maker, values);
            case 2 -> {
                for (NodeRef node : some) {
                    values.put(node, maker.apply(node.id()));
                    fixture.set(writer, node, Collections.singletonMap("v", values.get(node)));
                }
            }
            default -> {
                if (!some.isEmpty()) {
                    Fixture.detachAndDelete(writer, some);
                }
                some.forEach(values::remove);
            }
        }
    }

    private static void create(
            Fixture fixture,
            GraphTransaction writer,
            int count,
            IntFunction<Object> maker,
            Map<NodeRef, Object> values) {
        List<Map<String, Object>> rows =
                IntStream.range(0, count).mapToObj(row -> Collections.singletonMap("v", maker.apply(row))).toList();
        List<NodeRef> nodes = fixture.createNodes(writer, "N", rows);
        for (int row = 0; row < count; row++) {
            values.put(nodes.get(row), rows.get(row).get("v"));
        }
    }

    private static void check(GraphTransaction transaction, Map<NodeRef, Object> expected) {
        for (int scan = 0; scan < SCANS; scan++) {
            assertThat(read(transaction).equals(expected)).as("scan %d", scan).isTrue();
        }
    }

    private static Map<NodeRef, Object> read(GraphTransaction transaction) {
        Map<NodeRef, Object> found = new HashMap<>();
        NodeScan.Cursor cursor = transaction.latest().newScan("N").newCursor();
        GraphReader reader = transaction.latest().newReader();
        Column nodes = new Column();
        Column values = new Column();
        while (cursor.claim() != NodeScan.END) {
            while (cursor.next(nodes)) {
                reader.readProperty(nodes, "v", values);
                for (int row = 0; row < nodes.size(); row++) {
                    found.put((NodeRef) nodes.get(row), values.get(row));
                }
            }
        }
        return found;
    }
}
