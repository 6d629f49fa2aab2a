package dev.weft.engine.graph;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.engine.column.Column;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.memory.MemoryAccountant;
import dev.weft.engine.memory.MemoryUse;
import dev.weft.engine.token.Tokens;
import dev.weft.engine.value.NodeRef;

import org.junit.jupiter.api.Test;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/// Raises the limit a chunk at a time, so that a load fails at each place where it takes more memory.
final class MemoryLimitTest {
    private static final int NODES = 1100;

    @Test
    void aLoadThatFailsLeavesNothingBehind() {
        boolean loaded = false;
        int chunks = 1;
        for (; !loaded; chunks++) {
            try (Fixture store = new Fixture((long) chunks * MemoryAccountant.CHUNK_BYTES)) {
                store.createIndex("A", true, "id");
                store.createIndex("A", false, "group");
                GraphTransaction transaction = store.beginWriting();
                try {
                    load(store, transaction);
                    loaded = true;
                } catch (WeftException failure) {
                    assertThat(failure.code()).isEqualTo(ErrorCode.MEMORY_LIMIT);
                }
                transaction.rollBack();
                assertThat(store.graph.statistics().nodes("A")).isZero();
                assertThat(store.graph.statistics().nodes("B")).isZero();
                store.assertNoLeak();
            }
        }
        assertThat(chunks).isGreaterThan(20);
    }

    @Test
    void writersBehindALongReaderAreRefusedUntilItEnds() {
        try (Fixture store = new Fixture(2 << 20)) {
            GraphTransaction reader = store.begin();
            for (int idle = 0; idle < 10_000; idle++) {
                store.run(GraphTransaction::startWriting);
            }
            assertThat(store.graph.transactions.hasBacklog()).as("after writers that changed nothing").isFalse();
            Fixture.assertFails(
                    ErrorCode.MEMORY_LIMIT,
                    () -> {
                        for (long key = 0; key < 10_000; key++) {
                            long[] keys = {key};
                            store.run(
                                    transaction -> {
                                        transaction.startWriting();
                                        transaction.claim("A", keys, 1);
                                    });
                        }
                    });
            reader.commit();
            store.assertEmpty();
        }
    }

    @Test
    void scatteredUpdatesCountForTheHeapThatTheyLeave() {
        try (Fixture store = new Fixture()) {
            List<NodeRef> all = store.get(transaction -> store.createNodes(transaction, "A", Fixture.blank(4096)));
            Column scattered = Fixture.column(IntStream.range(0, 64).mapToObj(i -> all.get(64 * i)).toList());
            GraphTransaction reader = store.begin();
            for (int round = 0; round < 200; round++) {
                int label = store.graph.tokens.labels().intern("B");
                boolean add = round % 2 == 0;
                store.run(transaction -> Fixture.writer(transaction).setLabel(scattered, label, add));
            }
            long offTheHeap = 200 * 64 * 128;
            assertThat(store.graph.memory.used(MemoryUse.TRANSACTIONS)).isGreaterThan(offTheHeap + (1 << 20));
            reader.commit();
            store.assertNoLeak();
        }
    }

    @Test
    void namesAndSetsOfLabelsCountAgainstTheLimit() {
        try (Fixture store = new Fixture(2 << 20)) {
            Tokens tokens = store.graph.tokens;
            Fixture.assertFails(
                    ErrorCode.MEMORY_LIMIT,
                    () -> IntStream.range(0, 300).forEach(i -> tokens.keys().intern("k".repeat(10_000) + i)));
            Fixture.assertFails(
                    ErrorCode.MEMORY_LIMIT,
                    () -> IntStream.range(0, 300).forEach(i -> tokens.labelSets().intern(new int[] {i})));
            assertThat(tokens.keys().intern("k".repeat(10_000) + 0)).isZero();
        }
    }

    private static void load(Fixture store, GraphTransaction transaction) {
        transaction.latest().newSeek("A", List.of("name"));
        List<NodeRef> nodes =
                store.createNodes(
                        transaction,
                        "A",
                        Fixture.rows(
                                NODES,
                                row ->
                                        Map.of(
                                                "id",
                                                (long) row,
                                                "group",
                                                (long) row % 3,
                                                "name",
                                                "name" + row,
                                                "colour",
                                                "red")));
        List<NodeRef> few = nodes.subList(0, 100);
        List<NodeRef> hub = Collections.nCopies(few.size(), store.createNode(transaction, "A", Map.of()));
        store.connect(transaction, "R", few, hub, Fixture.rows(few.size(), row -> Map.of("note", "n".repeat(row % 2))));
        transaction.nextCommand();
        store.connect(transaction, "R", nodes, Collections.nCopies(NODES, hub.getFirst()), Fixture.blank(NODES));
        GraphWriter writer = transaction.newWriter();
        writer.setProperties(
                Fixture.column(few),
                store.columns(Fixture.rows(few.size(), row -> Map.of("group", 7L, "text", "t".repeat(row % 2 * 3000)))),
                false);
        writer.setLabel(Fixture.column(few), writer.tokens().labels().intern("B"), true);
        Fixture.detachAndDelete(transaction, few);
        transaction.endStatement();
    }
}
