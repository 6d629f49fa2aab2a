package dev.weft.engine.graph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import static java.util.Objects.requireNonNull;

import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.file.LocalDisk;
import dev.weft.engine.graph.SimulatedDisk.Call;
import dev.weft.engine.property.PropertyColumns;
import dev.weft.engine.value.NodeRef;
import dev.weft.engine.work.Cancellation;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

final class StorageTest {
    private final SimulatedDisk disk = new SimulatedDisk(1);

    @Test
    void aCommitIsNotVisibleUntilItIsDurable() {
        try (Fixture store = new Fixture(disk)) {
            List<Integer> seen = new ArrayList<>();
            disk.gate = _ -> seen.add(store.get(reader -> Fixture.scan(reader.latest(), null).size()));
            createNode(store, "small");
            assertThat(seen).containsExactly(0, 0);
        }
    }

    @Test
    void anUpdateDoesNotLogTheLargeValueThatItKeeps() {
        String text = "x".repeat(50_000);
        try (Fixture store = new Fixture(disk)) {
            NodeRef node = store.get(transaction -> store.createNode(transaction, "A", Map.of("text", text)));
            for (Object count : List.of(1L, 2L, "three")) {
                store.run(transaction -> store.set(transaction, node, Map.of("count", count)));
            }
            assertThat(requireNonNull(store.graph.diskFigures()).logBytes()).isLessThan(2L * text.length());
        }
        assertThat(Contents.of(disk.afterPowerLoss()).entities().values())
                .extracting(Model.Entity::properties)
                .containsExactly(Map.of("text", text, "count", "three"));
    }

    @Test
    void commitsThatWaitShareOneSync() {
        int writers = 8;
        try (Fixture store = new Fixture(disk)) {
            List<Thread> threads =
                    Stream.generate(() -> Thread.ofPlatform().unstarted(() -> createNode(store, "small")))
                            .limit(writers)
                            .toList();
            AtomicInteger syncs = new AtomicInteger();
            disk.gate =
                    call -> {
                        if (call == Call.SYNC && syncs.incrementAndGet() == 1) {
                            for (Thread thread : threads.subList(1, writers)) {
                                thread.start();
                                while (!isWaitingForLog(thread)) {
                                    Thread.onSpinWait();
                                }
                            }
                        }
                        return true;
                    };
            threads.getFirst().start();
            threads.forEach(StorageTest::join);
            assertThat(syncs).hasValue(2);
        }
        assertThat(Contents.of(disk.afterPowerLoss()).entities()).hasSize(writers);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 10_000})
    void writingGoesOnOnceAFullDiskHasRoom(int length) {
        try (Fixture store = new Fixture(disk)) {
            disk.gate = call -> call != Call.WRITE;
            assertThatThrownBy(() -> createNode(store, "x".repeat(length)))
                    .hasMessageContaining("No space left on device");
            // A large transaction fails in a file of its own, whose room is then free again.
            assertThat(store.graph.diskFigures().fault() != null).isEqualTo(length == 1);
            disk.gate = _ -> true;
            createNode(store, "kept");
            assertThat(store.graph.diskFigures().fault()).isNull();
            assertThat(disk.list()).containsExactly("log-000001.weft", "snapshot-000001.weft");
            assertThat(Contents.of(disk.afterPowerLoss())).isEqualTo(Contents.of(store));
            assertThat(Contents.of(store).entities()).hasSize(1);
        }
    }

    @Test
    void aFailedSyncStopsWritesButNotReads() {
        try (Fixture store = new Fixture(disk)) {
            createNode(store, "kept");
            disk.gate = call -> call != Call.SYNC;
            assertThatThrownBy(() -> createNode(store, "lost"))
                    .hasMessageContaining("log-000001.weft could not be made durable");
            disk.gate = _ -> true;
            assertThatThrownBy(() -> createNode(store, "refused")).hasMessageContaining("Weft takes no more writes");
            assertThat(store.graph.diskFigures().fault()).contains("could not be made durable");
            Fixture.assertFails(ErrorCode.STORAGE_FAILED, () -> store.graph.createSnapshot(new Cancellation()));
            assertThat(Contents.of(store).entities()).hasSize(1);
        }
    }

    @Test
    void anInterruptedCommitterHarmsNoFile(@TempDir Path directory) {
        try (Fixture store = new Fixture(new LocalDisk(directory))) {
            for (int length : new int[] {1, 3 << 20}) {
                Thread.currentThread().interrupt();
                createNode(store, "x".repeat(length));
                assertThat(Thread.interrupted()).isTrue();
            }
        }
        assertThat(Contents.of(new LocalDisk(directory)).entities()).hasSize(2);
    }

    @Test
    void aLogThatOutgrowsTheGraphIsReplacedInTheBackground() {
        try (Fixture store = new Fixture(Graph.open(disk, 1L << 30, 2, new Storage.Thresholds(4096, 1 << 16)))) {
            store.run(
                    transaction ->
                            store.createNodes(
                                    transaction,
                                    "A",
                                    Fixture.rows(1000, row -> Map.of("text", "x".repeat(900) + row))));
            Storage storage = requireNonNull(store.graph.storage);
            storage.awaitBackground();
            assertThat(disk.list()).as("after a plain import").contains("snapshot-000001.weft");

            for (long round = 0; round < 10; round++) {
                PropertyColumns change = store.columns(Collections.nCopies(1000, Map.of("round", round)));
                store.run(
                        transaction ->
                                Fixture.writer(transaction)
                                        .setProperties(
                                                Fixture.column(Fixture.scan(transaction.latest(), "A")),
                                                change,
                                                false));
                storage.awaitBackground();
            }
            assertThat(disk.list())
                    .doesNotContain("snapshot-000001.weft", "log-000001.weft", "bulk-000001.weft")
                    .hasSizeLessThan(8);
            assertThat(Contents.of(disk.afterPowerLoss())).isEqualTo(Contents.of(store));
        }
    }

    @Test
    void theAnalyticalModeIsDurableOnlyAtItsEdges() {
        Contents last;
        try (Fixture store = new Fixture(disk)) {
            NodeRef node = createNode(store, "logged");
            store.graph.setAnalytical(true, new Cancellation());
            Contents onEntry = Contents.of(store);
            disk.gate = _ -> false;
            store.run(transaction -> store.set(transaction, node, Map.of("new key", "in place")));
            store.createIndex("A", false, "text");
            assertThat(Contents.of(disk.afterPowerLoss())).isEqualTo(onEntry);
            Fixture.assertFails(ErrorCode.STORAGE_FAILED, () -> store.graph.setAnalytical(false, new Cancellation()));
            assertThat(store.graph.isAnalytical()).isTrue();

            disk.gate = _ -> true;
            store.graph.setAnalytical(false, new Cancellation());
            store.run(transaction -> store.connect(transaction, node, node));
            assertThat(Contents.of(disk.afterPowerLoss())).isEqualTo(Contents.of(store));

            store.graph.setAnalytical(true, new Cancellation());
            createNode(store, "kept by a clean stop");
            last = Contents.of(store);
        }
        try (Fixture store = new Fixture(disk.afterPowerLoss())) {
            assertThat(store.graph.isAnalytical()).isFalse();
            assertThat(Contents.of(store)).isEqualTo(last);
        }
    }

    @Test
    void aConstraintHoldsAfterARestart() {
        try (Fixture store = new Fixture(disk)) {
            store.createIndex("A", true, "text");
            createNode(store, "taken");
        }
        try (Fixture store = new Fixture(disk)) {
            Fixture.assertFails(ErrorCode.CONSTRAINT_VIOLATED, () -> createNode(store, "taken"));
        }
    }

    @Test
    void aGraphThatDoesNotFitFailsToOpenAndStaysWhole() {
        try (Fixture store = new Fixture(disk)) {
            createNode(store, "x".repeat(4 << 20));
        }
        assertThatThrownBy(() -> Graph.open(disk, 2 << 20, 2).close())
                .hasMessageContaining("does not fit in the memory limit of 2 MB");
        assertThat(Contents.of(disk).entities()).hasSize(1);
    }

    @Test
    void aGraphInMemoryHasNoSnapshots() {
        try (Fixture store = new Fixture()) {
            Fixture.assertFails(ErrorCode.UNSUPPORTED, () -> store.graph.createSnapshot(new Cancellation()));
        }
    }

    private static NodeRef createNode(Fixture store, String text) {
        return store.get(transaction -> store.createNode(transaction, "A", Map.of("text", text)));
    }

    private static boolean isWaitingForLog(Thread thread) {
        return Arrays.stream(thread.getStackTrace())
                .anyMatch(frame -> frame.getMethodName().equals("awaitUninterruptibly"));
    }

    private static void join(Thread thread) {
        try {
            thread.join();
        } catch (InterruptedException interrupted) {
            throw new AssertionError(interrupted);
        }
    }
}
