package dev.weft.engine.graph;

import static dev.weft.engine.graph.Fixture.assertFails;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.engine.adjacency.Expansion;
import dev.weft.engine.column.Column;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.index.EntityIndex;
import dev.weft.engine.schema.Definition;
import dev.weft.engine.value.Direction;
import dev.weft.engine.value.NodeRef;
import dev.weft.engine.value.RelationshipRef;
import dev.weft.engine.work.Cancellation;

import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;

/// The cases that the model test doesn't reach.
final class TransactionTest {
    private final Fixture store = new Fixture();

    @AfterEach
    void close() {
        store.assertNoLeak();
        store.close();
    }

    @Test
    void aTransactionMayRunMoreCommandsThanAStampCounts() {
        NodeRef node = store.get(transaction -> store.createNode(transaction, "A", Map.of("count", -1L)));
        GraphTransaction writer = store.beginWriting();
        long last = -1;
        for (long command = 0; command < 140_000; command++) {
            if ((command + 2) % 65_536 < 4) {
                store.set(writer, node, Map.of("count", command));
                assertThat(writer.beforeCommand().newReader().property(node, "count")).isEqualTo(last);
                assertThat(writer.latest().newReader().property(node, "count")).isEqualTo(command);
                store.run(other -> store.createNode(other, "B", Map.of()));
                assertThat(read(node, "count")).isEqualTo(-1L);
                last = command;
            }
            writer.nextCommand();
        }
        writer.commit();
        assertThat(read(node, "count")).isEqualTo(last);
    }

    @Test
    void anIdComesBackOnlyAfterItsReadersAreGone() {
        List<NodeRef> nodes = store.get(transaction -> store.createNodes(transaction, "A", Fixture.blank(2)));
        NodeRef first = nodes.getFirst();
        store.run(transaction -> store.connect(transaction, first, nodes.getLast()));
        GraphTransaction reader = store.begin();
        store.run(transaction -> Fixture.detachAndDelete(transaction, List.of(first)));
        store.run(transaction -> assertThat(store.createNode(transaction, "B", Map.of())).isNotEqualTo(first));
        assertThat(reader.latest().hasNode(first.id())).isTrue();
        reader.commit();
        store.run(
                transaction -> {
                    assertThat(transaction.latest().hasNode(first.id())).isFalse();
                    assertThat(store.createNode(transaction, "B", Map.of())).isEqualTo(first);
                    assertThat(Fixture.expand(transaction.latest(), Direction.BOTH, nodes)).isEmpty();
                    assertThat(Fixture.scan(transaction.latest(), "A")).containsExactly(nodes.getLast());
                });
    }

    @Test
    void aHubThatIsNotWorthSweepingDoesNotHoldUpTheIdsOfNodes() {
        List<RelationshipRef> loops =
                store.get(
                        transaction -> {
                            List<NodeRef> hub =
                                    Collections.nCopies(5000, store.createNode(transaction, "Hub", Map.of()));
                            return store.connect(transaction, "R", hub, hub, Fixture.blank(hub.size()));
                        });
        store.run(transaction -> Fixture.writer(transaction).delete(Column.of(loops.getFirst())));
        store.run(
                transaction ->
                        Fixture.detachAndDelete(transaction, store.createNodes(transaction, "A", Fixture.blank(1000))));
        store.graph.transactions.finishReclaiming(new Cancellation());
        assertThat(store.graph.statistics().nodes()).isOne();
    }

    @Test
    void aPausedExpansionOutlivesASweepOfItsList() {
        NodeRef hub = store.get(transaction -> store.createNode(transaction, "Hub", Map.of()));
        List<NodeRef> ends = Collections.nCopies(100, hub);
        List<RelationshipRef> loops =
                store.get(transaction -> store.connect(transaction, "R", ends, ends, Fixture.blank(100)));
        GraphTransaction older = store.begin();
        store.run(transaction -> Fixture.writer(transaction).delete(Fixture.column(loops.subList(0, 50))));
        GraphTransaction reader = store.begin();
        Expansion expansion = reader.latest().newExpansion(Direction.OUTGOING, List.of());
        expansion.open(Column.of(hub), null);
        List<Fixture.Hop> hops = new ArrayList<>();
        Fixture.readBatch(expansion, hops);
        assertThat(hops).hasSizeLessThan(50);
        older.commit();
        Fixture.readRest(expansion, hops);
        reader.commit();
        assertThat(hops).map(Fixture.Hop::relationship).isEqualTo(loops.subList(50, 100));
    }

    @Test
    void aNodeMayGoWithARelationshipThatIsNotLinkedYet() {
        store.run(
                transaction -> {
                    NodeRef node = store.createNode(transaction, "A", Map.of());
                    transaction.newWriter().delete(Column.of(store.connect(transaction, node, node)));
                    transaction.newWriter().delete(Column.of(node));
                });
        store.assertEmpty();
    }

    @Test
    void noRelationshipIsLeftDangling() {
        NodeRef node = store.get(transaction -> store.createNode(transaction, "A", Map.of()));
        assertFails(
                ErrorCode.ENTITY_NOT_FOUND,
                () ->
                        store.run(
                                transaction -> {
                                    Fixture.writer(transaction).delete(Column.of(node));
                                    store.connect(transaction, node, node);
                                }));
        store.run(transaction -> store.connect(transaction, node, node));
        assertFails(
                ErrorCode.CONSTRAINT_VIOLATED,
                () -> store.run(transaction -> Fixture.writer(transaction).delete(Column.of(node))));
    }

    @Test
    void aUniqueKeyIsTakenOnceWhateverItsType() {
        store.createIndex("A", true, "key");
        NodeRef first = createKeyed("A", 1L);
        NodeRef second = createKeyed("A", 2L);
        NodeRef unlabelled = createKeyed("B", 1L);
        int label = store.graph.tokens.labels().find("A");
        assertFails(ErrorCode.CONSTRAINT_VIOLATED, () -> createKeyed("A", 1.0));
        assertFails(
                ErrorCode.CONSTRAINT_VIOLATED,
                () -> store.run(transaction -> store.set(transaction, second, Map.of("key", 1L))));
        assertFails(
                ErrorCode.CONSTRAINT_VIOLATED,
                () ->
                        store.run(
                                transaction ->
                                        Fixture.writer(transaction).setLabel(Column.of(unlabelled), label, true)));
        assertFails(
                ErrorCode.CONSTRAINT_VIOLATED,
                () ->
                        store.run(
                                transaction ->
                                        store.createNodes(
                                                transaction,
                                                "A",
                                                Fixture.rows(500, row -> Map.of("key", "k" + row % 499)))));
        store.run(
                transaction -> {
                    store.createNodes(transaction, "A", Fixture.blank(2));
                    store.set(transaction, first, Map.of("key", "k0"));
                    store.set(transaction, second, Map.of("key", 1L));
                });
        store.run(
                transaction ->
                        assertThat(
                                        Fixture.seek(
                                                transaction.latest().newSeek("A", List.of("key")),
                                                Column.of(1L, 2L, "k0")))
                                .containsExactly(new Fixture.Hit(0, second), new Fixture.Hit(2, first)));
    }

    @Test
    void aUniqueKeyThatAnotherTransactionHoldsIsAConflict() {
        store.createIndex("A", true, "key");
        GraphTransaction rival = store.begin();
        GraphTransaction late = store.begin();
        store.createNode(rival, "A", Map.of("key", 1L));
        Fixture.assertContends(() -> createKeyed("A", 1L));
        rival.rollBack();
        createKeyed("A", 1L);
        store.createNode(late, "A", Map.of("key", 1L));
        assertFails(ErrorCode.WRITE_CONFLICT, late::nextCommand);
        late.rollBack();
    }

    @Test
    void aConstraintIsRefusedOverDuplicatesButNotOverDeletedOnes() {
        createKeyed("A", "twice");
        NodeRef twin = createKeyed("A", "twice");
        assertFails(ErrorCode.CONSTRAINT_CREATION_FAILED, () -> store.createIndex("A", true, "key"));
        GraphTransaction reader = store.begin();
        assertThat(reader.definitions()).isEqualTo(Definition.INITIAL);
        store.run(transaction -> Fixture.detachAndDelete(transaction, List.of(twin)));
        store.createIndex("A", true, "key");
        assertThat(Fixture.seek(reader.latest().newSeek("A", List.of("key")), Column.of("twice"))).hasSize(2);
        reader.commit();
    }

    @Test
    void cancellingStopsAWaitForTheSchemaAndALink() {
        Cancellation cancellation = new Cancellation();
        GraphTransaction writer = store.graph.begin(cancellation);
        GraphTransaction editor = store.graph.begin(cancellation);
        NodeRef node = store.createNode(writer, "A", Map.of("key", "some text"));
        store.connect(writer, node, node);
        cancellation.cancel();
        assertFails(ErrorCode.TERMINATED, editor::editSchema);
        assertFails(ErrorCode.TERMINATED, writer::commit);
        editor.rollBack();
        writer.rollBack();
        store.assertEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aLongChainOfVersionsLeavesOnlyItsLastKeyIndexed(boolean commit) {
        store.createIndex("A", true, "key");
        NodeRef node = createKeyed("A", 0L);
        GraphTransaction writer = store.beginWriting();
        for (long step = 1; step <= 20_000; step++) {
            store.set(writer, node, Map.of("key", step % 15_000));
            writer.nextCommand();
        }
        if (commit) {
            writer.commit();
        } else {
            writer.rollBack();
        }
        Column keys = Column.of(LongStream.range(0, 15_000).boxed().toArray());
        store.run(
                reader ->
                        assertThat(Fixture.seek(reader.latest().newSeek("A", List.of("key")), keys))
                                .containsExactly(new Fixture.Hit(commit ? 5000 : 0, node)));
    }

    private NodeRef createKeyed(String label, Object key) {
        return store.get(transaction -> store.createNode(transaction, label, Map.of("key", key)));
    }

    private @Nullable Object read(NodeRef node, String key) {
        GraphTransaction reader = store.begin();
        Object value = reader.latest().newReader().property(node, key);
        reader.commit();
        return value;
    }

    @Test
    void aKeyThatOneTransactionHandsOnKeepsOnlyTheEntriesThatSomeoneNeeds() {
        store.createIndex("A", true, "k");
        EntityIndex index = store.graph.indexes.schema().entries().getFirst().index();
        NodeRef first = store.get(transaction -> store.createNode(transaction, "A", Map.of("k", 1L)));
        for (boolean commit : List.of(false, true)) {
            GraphTransaction writer = store.beginWriting();
            NodeRef holder = first;
            for (int round = 0; round < 100; round++) {
                if (round % 2 == 0) {
                    Fixture.detachAndDelete(writer, List.of(holder));
                } else {
                    Fixture.writer(writer).setProperties(Column.of(holder), store.columns(Fixture.blank(1)), true);
                }
                assertThat(holdersOfOne(writer.beforeCommand())).containsExactly(holder);
                holder = store.createNode(writer, "A", Map.of("k", 1L));
                writer.nextCommand();
                assertThat(holdersOfOne(writer.beforeCommand())).containsExactly(holder);
                assertThat(index.entries()).as("the committed holder and the present one").isEqualTo(2);
            }
            assertThat(store.<List<NodeRef>>get(reader -> holdersOfOne(reader.latest()))).containsExactly(first);
            if (commit) {
                writer.commit();
            } else {
                writer.rollBack();
            }
            assertThat(store.<List<NodeRef>>get(reader -> holdersOfOne(reader.latest())))
                    .containsExactly(commit ? holder : first);
        }
    }

    private static List<NodeRef> holdersOfOne(GraphView view) {
        return Fixture.seek(view.newSeek("A", List.of("k")), Column.of(1L)).stream().map(Fixture.Hit::node).toList();
    }
}
