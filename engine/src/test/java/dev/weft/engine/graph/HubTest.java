package dev.weft.engine.graph;

import static dev.weft.engine.graph.Fixture.blank;
import static dev.weft.engine.graph.Fixture.column;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.engine.Soak;
import dev.weft.engine.adjacency.Degrees;
import dev.weft.engine.adjacency.Heading;
import dev.weft.engine.column.Column;
import dev.weft.engine.value.Direction;
import dev.weft.engine.value.NodeRef;
import dev.weft.engine.value.RelationshipRef;
import dev.weft.engine.work.Cancellation;

import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// Holds a hub's degree, the counts and the lookup by id to what an expansion finds, in overlapping transactions.
final class HubTest {
    private static final int STEPS = 250;
    private static final List<String> TYPES = List.of("R", "S");

    /// Checks a view, in which every relationship starts at the hub, and returns them all.
    static List<RelationshipRef> check(GraphView view, NodeRef hub, int someId) {
        List<RelationshipRef> all =
                Fixture.expand(view, Direction.OUTGOING, List.of(hub)).stream().map(Fixture.Hop::relationship).toList();
        Degrees degrees = view.newDegrees(new Heading(Direction.BOTH, List.of()));
        long[] degree = new long[1];
        degrees.count(Column.of(hub), new Column[0], degree);
        assertThat(degree[0]).isEqualTo(all.size());
        assertThat(degrees.totals().values().stream().mapToLong(count -> count).sum()).isEqualTo(all.size());

        view.noteRelationshipSearch(1000);
        var byId = view.relationshipsById();
        if (byId != null) {
            RelationshipRef[] expected = new RelationshipRef[someId + 200];
            all.stream().filter(each -> each.id() < expected.length).forEach(each -> expected[each.id()] = each);
            for (int id = someId; id < expected.length; id++) {
                assertThat(String.valueOf(byId.apply(id))).isEqualTo(String.valueOf(expected[id]));
            }
        }
        return all;
    }

    @Test
    @Tag("soak")
    void everyViewCountsWhatItSees() {
        Soak.forSeeds(
                2,
                seed -> {
                    try (Fixture store = new Fixture()) {
                        new Run(store, new Dice(seed)).play();
                        store.assertNoLeak();
                    }
                });
    }

    @Test
    @Timeout(30)
    void aSweepThatWasPutOffComesWithoutFurtherWrites() {
        try (Fixture store = new Fixture()) {
            Run run = new Run(store, new Dice(1));
            RelationshipRef first = store.get(transaction -> run.connect(transaction, 5000)).getFirst();
            store.run(transaction -> Fixture.writer(transaction).delete(Column.of(first)));
            Statistics statistics = store.graph.statistics();
            while (statistics.relationships(List.of(), true, null) > 4999 && !Thread.currentThread().isInterrupted()) {
                store.graph.tidy();
            }
            store.graph.transactions.finishReclaiming(new Cancellation());
            assertThat(statistics.relationships(List.of(), true, null)).isEqualTo(4999);
            assertThat(statistics.committedRelationships()).isEqualTo(4999);
            assertThat(statistics.relationships()).as("ids in use").isEqualTo(5000);
            store.run(transaction -> assertThat(check(transaction.latest(), run.hub, 0)).hasSize(4999));
            store.assertNoLeak();
        }
    }

    private static final class Run {
        private final Fixture store;
        private final Dice dice;
        private final NodeRef hub;
        private final NodeRef leaf;
        private final List<GraphTransaction> open = new ArrayList<>();

        /// The transaction that has deleted each, or is about to. No other tries, so none has to wait.
        private final Map<RelationshipRef, GraphTransaction> deleters = new HashMap<>();

        Run(Fixture store, Dice dice) {
            this.store = store;
            this.dice = dice;
            hub = store.get(transaction -> store.createNode(transaction, "Hub", Map.of()));
            leaf = store.get(transaction -> store.createNode(transaction, "Leaf", Map.of()));
        }

        void play() {
            store.run(transaction -> connect(transaction, 700));
            for (int step = 0; step < STEPS; step++) {
                if (open.isEmpty() || (open.size() < 3 && dice.oneIn(4))) {
                    if (open.isEmpty()) {
                        deleters.clear();
                    }
                    open.add(store.begin());
                }
                takeTurn(dice.pick(open));
            }
            open.forEach(GraphTransaction::rollBack);
        }

        List<RelationshipRef> connect(GraphTransaction transaction, int count) {
            return store.connect(
                    transaction,
                    dice.pick(TYPES),
                    Collections.nCopies(count, hub),
                    Collections.nCopies(count, leaf),
                    blank(count));
        }

        private void takeTurn(GraphTransaction transaction) {
            int someId = dice.below(store.graph.relationships.idLimit() + 1);
            check(transaction.beforeCommand(), hub, someId);
            List<RelationshipRef> seen = check(transaction.latest(), hub, someId);
            switch (dice.below(10)) {
                case 0, 1 -> {
                    List<RelationshipRef> made =
                            connect(transaction, seen.size() < 1500 && dice.oneIn(8) ? 1100 : dice.batchSize());
                    delete(transaction, made.subList(0, dice.below(2)));
                    transaction.link();
                }
                case 2, 3, 4 -> delete(transaction, seen.size() > 2500 ? seen.subList(1200, 2400) : dice.some(seen));
                case 5 -> transaction.nextCommand();
                case 6 -> {
                    deleters.values().removeIf(transaction::equals);
                    transaction.rollBack();
                    open.remove(transaction);
                }
                default -> {
                    transaction.commit();
                    open.remove(transaction);
                }
            }
        }

        private void delete(GraphTransaction transaction, List<RelationshipRef> wanted) {
            List<RelationshipRef> free =
                    wanted.stream().filter(each -> deleters.putIfAbsent(each, transaction) == null).toList();
            if (!free.isEmpty()) {
                assertThat(Fixture.writer(transaction).delete(column(free))).isEqualTo(free.size());
                assertThat(Fixture.writer(transaction).delete(column(free))).isZero();
            }
        }
    }
}
