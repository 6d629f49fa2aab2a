package dev.weft.engine.graph;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.engine.adjacency.Expansion;
import dev.weft.engine.adjacency.Heading;
import dev.weft.engine.mvcc.RecordTable;
import dev.weft.engine.value.Direction;
import dev.weft.engine.value.NodeRef;
import dev.weft.engine.work.Cancellation;

import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import java.util.ArrayList;
import java.util.List;

/// Scans that skip pages of ids: those that are free, and those in which a type has never been linked.
final class SparseScanTest {
    private static final int PAGES = 24;

    @ParameterizedTest
    @ValueSource(longs = {1, 2})
    void skipsOnlyWhatIsNotWanted(long seed) {
        Dice dice = new Dice(seed);
        try (Fixture store = new Fixture()) {
            List<NodeRef> kept = new ArrayList<>();
            List<NodeRef> doomed = new ArrayList<>();
            store.run(
                    transaction -> {
                        for (int run = 0; run < PAGES; run++) {
                            int count = RecordTable.PAGE_IDS - dice.below(50);
                            (run % 6 < 4 ? kept : doomed)
                                    .addAll(
                                            store.createNodes(
                                                    transaction, dice.oneIn(4) ? "B" : "A", Fixture.blank(count)));
                        }
                    });
            store.run(transaction -> Fixture.detachAndDelete(transaction, doomed));
            store.graph.freeMemory(new Cancellation());
            store.run(
                    transaction -> {
                        assertThat(Fixture.scan(transaction.latest(), null)).isEqualTo(kept);
                        for (String type : Dice.TYPES) {
                            store.connect(transaction, type, dice.ends(kept, 4), dice.ends(kept, 4), Fixture.blank(4));
                        }
                        transaction.link();
                        for (Direction direction : Direction.values()) {
                            check(
                                    transaction.latest(),
                                    dice.oneIn(2) ? null : "A",
                                    new Heading(direction, List.of(dice.pick(Dice.TYPES), "Unknown")));
                        }
                        Heading one = new Heading(Direction.OUTGOING, List.of(Dice.TYPES.getFirst()));
                        assertThat(Fixture.readAll(transaction.latest().newScan(null).onlyWith(one)).size())
                                .isLessThan(kept.size());
                    });
        }
    }

    private static void check(GraphView view, @Nullable String label, Heading heading) {
        assertThat(linked(view, view.newScan(label).onlyWith(heading), heading))
                .isEqualTo(linked(view, view.newScan(label), heading));
    }

    private static List<NodeRef> linked(GraphView view, NodeScan scan, Heading heading) {
        List<NodeRef> nodes = Fixture.readAll(scan);
        Expansion expansion = view.newExpansion(heading);
        expansion.open(Fixture.column(nodes), null);
        List<Fixture.Hop> hops = new ArrayList<>();
        Fixture.readRest(expansion, hops);
        return hops.stream().map(hop -> nodes.get(hop.row())).toList();
    }
}
