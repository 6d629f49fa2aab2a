package dev.weft.engine.graph;

import static dev.weft.engine.graph.Fixture.assertContends;
import static dev.weft.engine.graph.Fixture.assertFails;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.engine.column.Column;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.index.IndexSeek;
import dev.weft.engine.memory.MemoryUse;
import dev.weft.engine.mvcc.Intent;
import dev.weft.engine.value.NodeRef;
import dev.weft.engine.work.Cancellation;

import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.LongStream;

class WaitingTest {
    private final Fixture store = new Fixture();
    private final NodeRef node = store.get(transaction -> store.createNode(transaction, "A", Map.of("key", 1L)));
    private final NodeRef other = store.get(transaction -> store.createNode(transaction, "A", Map.of("key", 2L)));

    @AfterEach
    void nothingLeaks() {
        store.assertNoLeak();
        store.close();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void anUpdateWaitsAndSurvivesOnlyARollback(boolean firstCommits) {
        race(
                transaction -> store.set(transaction, node, Map.of("x", 1L)),
                transaction -> store.set(transaction, node, Map.of("x", 2L)),
                firstCommits);
        assertThat(read(node, "x")).isEqualTo(firstCommits ? 1L : 2L);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aUniqueKeyGoesToOneOfTwoWriters(boolean firstCommits) {
        store.createIndex("A", true, "key");
        Consumer<GraphTransaction> create = transaction -> store.createNode(transaction, "A", Map.of("key", 3L));
        race(create, create, firstCommits);
        assertThat(store.<List<NodeRef>>get(transaction -> Fixture.scan(transaction.latest(), "A"))).hasSize(3);
    }

    @Test
    void aKeyThatARollbackGivesBackIsStillTaken() {
        store.createIndex("A", true, "key");
        GraphTransaction first = store.begin();
        store.set(first, node, Map.of("key", 9L));
        CompletableFuture<Void> second =
                startBlocked(transaction -> store.createNode(transaction, "A", Map.of("key", 1L)));
        first.rollBack();
        assertFails(ErrorCode.CONSTRAINT_VIOLATED, () -> join(second));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aNewRelationshipWaitsForTheDeletionOfItsEnd(boolean firstCommits) {
        race(
                transaction -> Fixture.detachAndDelete(transaction, List.of(node)),
                transaction -> store.connect(transaction, other, node),
                firstCommits);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aDeletionWaitsForANewRelationship(boolean firstCommits) {
        race(
                transaction -> store.connect(transaction, other, node),
                transaction -> Fixture.detachAndDelete(transaction, List.of(node)),
                firstCommits);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aClaimWaitsForTheSameKeyOrAWholeScope(boolean firstCommits) {
        race(transaction -> claim(transaction, "A", 5, 6), transaction -> claim(transaction, "A", 5, 6), firstCommits);
        race(
                transaction -> claim(transaction, "A", 0, 100_000),
                transaction -> claim(transaction, "A", -2, -1),
                firstCommits);
    }

    @Test
    void claimsOnOtherKeysAndClaimsThatAreSeenDoNotWait() {
        GraphTransaction first = store.begin();
        claim(first, "A", 0, 10);
        store.run(transaction -> claim(transaction, "A", 10, 20));
        store.run(transaction -> claim(transaction, "B", 0, 10));
        store.run(transaction -> claim(transaction, "A", 10, 20));
        assertFails(ErrorCode.WRITE_CONFLICT, () -> claim(first, "A", 19, 20));
        first.rollBack();
    }

    @Test
    void theTransactionThatClosesACycleIsRolledBack() {
        GraphTransaction first = store.begin();
        store.set(first, node, Map.of("x", 1L));
        CompletableFuture<Void> second =
                startBlocked(
                        transaction -> {
                            store.set(transaction, other, Map.of("x", 2L));
                            store.set(transaction, node, Map.of("x", 2L));
                        });
        assertThatThrownBy(() -> store.set(first, other, Map.of("x", 1L))).hasMessageStartingWith("Deadlock");
        first.rollBack();
        join(second);
        assertThat(read(node, "x")).isEqualTo(2L);
    }

    @Test
    void priorityHoldsOffNewWritersButNotReaders() {
        GraphTransaction favoured = store.graph.begin(new Cancellation(), Intent.PRIORITY);
        assertThat(read(node, "key")).isEqualTo(1L);
        assertContends(() -> store.run(GraphTransaction::startWriting));
        store.set(favoured, node, Map.of("x", 1L));
        favoured.commit();
    }

    @Test
    void theAnalyticalModeOverwritesWhatNoIndexDependsOn() {
        store.createIndex("A", true, "key");
        store.graph.setAnalytical(true, new Cancellation());
        GraphTransaction writer = store.begin();
        assertContends(() -> store.graph.begin(new Cancellation(), Intent.READ));
        store.set(writer, node, Map.of("text", "too long to be kept inline"));
        assertThat(store.graph.memory.used(MemoryUse.TRANSACTIONS)).isZero();
        store.set(writer, other, Map.of("key", 7L));
        writer.rollBack();
        store.graph.setAnalytical(false, new Cancellation());

        assertThat(read(node, "text")).isEqualTo("too long to be kept inline");
        assertThat(read(other, "key")).isEqualTo(2L);
    }

    @Test
    void anAnalyticalWriterNeitherWaitsForAReaderNorDisturbsIt() {
        store.graph.setAnalytical(true, new Cancellation());
        GraphTransaction reader = store.begin();
        reader.letOthersIn();
        store.run(transaction -> store.set(transaction, other, Map.of("key", 7L)));
        store.set(reader, node, Map.of("key", 8L));

        assertThat(reader.latest().newReader().property(other, "key")).isEqualTo(2L);
        assertThat(read(node, "key")).isEqualTo(1L);
        assertFails(
                ErrorCode.WRITE_CONFLICT,
                () -> store.graph.setAnalytical(false, new Cancellation(), Duration.ofNanos(1)));
        reader.rollBack();
        assertThat(read(node, "key")).isEqualTo(1L);
        assertThat(read(other, "key")).isEqualTo(7L);
    }

    @Test
    void aRefreshShowsLaterCommitsAndDropsTheStatementsOwnIndex() {
        GraphTransaction reader = store.begin();
        reader.latest().newSeek("A", List.of("key"));
        store.run(transaction -> store.set(transaction, node, Map.of("key", 5L)));
        reader.refresh(true);
        IndexSeek seek = reader.latest().newSeek("A", List.of("key"));
        assertThat(Fixture.seek(seek, Column.of(1L, 5L))).containsExactly(new Fixture.Hit(1, node));
        reader.commit();
    }

    /// The second must wait for the first, and fail exactly if that commits.
    private void race(Consumer<GraphTransaction> first, Consumer<GraphTransaction> second, boolean firstCommits) {
        GraphTransaction holder = store.begin();
        first.accept(holder);
        holder.nextCommand();
        CompletableFuture<Void> waiter = startBlocked(second);
        if (firstCommits) {
            holder.commit();
            assertFails(ErrorCode.WRITE_CONFLICT, () -> join(waiter));
        } else {
            holder.rollBack();
            join(waiter);
        }
    }

    private CompletableFuture<Void> startBlocked(Consumer<GraphTransaction> work) {
        AtomicReference<Thread> thread = new AtomicReference<>();
        CompletableFuture<Void> done =
                CompletableFuture.runAsync(() -> store.run(work), task -> thread.set(Thread.ofPlatform().start(task)));
        while (thread.get().getState() != Thread.State.TIMED_WAITING) {
            assertThat(done).isNotDone();
            Thread.onSpinWait();
        }
        return done;
    }

    private static void join(CompletableFuture<Void> work) {
        Throwable failure = work.handle((_, thrown) -> thrown).join();
        if (failure != null) {
            throw (RuntimeException) failure.getCause();
        }
    }

    private static void claim(GraphTransaction transaction, String scope, int from, int to) {
        transaction.startWriting();
        transaction.claim(scope, LongStream.range(from, to).toArray(), to - from);
    }

    private Object read(NodeRef entity, String key) {
        return store.get(transaction -> transaction.latest().newReader().property(entity, key));
    }
}
