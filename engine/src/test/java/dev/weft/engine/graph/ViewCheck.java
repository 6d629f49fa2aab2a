package dev.weft.engine.graph;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.engine.adjacency.Expansion;
import dev.weft.engine.adjacency.Heading;
import dev.weft.engine.column.Column;
import dev.weft.engine.graph.Fixture.Hop;
import dev.weft.engine.index.IndexSeek;
import dev.weft.engine.value.Direction;
import dev.weft.engine.value.EntityRef;
import dev.weft.engine.value.NodeRef;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;

/// Holds one view to a model for the length of a statement.
final class ViewCheck {
    record Lookup(@Nullable String label, List<String> keys) {}

    static final List<Lookup> LOOKUPS =
            List.of(
                    new Lookup("A", List.of("number")),
                    new Lookup("B", List.of("word")),
                    new Lookup("A", List.of("word", "number")),
                    new Lookup("B", List.of("any")),
                    new Lookup(null, List.of("number")));

    private final GraphView view;
    private final Dice dice;
    private final Lookup lookup;
    private final IndexSeek seek;

    ViewCheck(GraphView view, Dice dice) {
        this.view = view;
        this.dice = dice;
        this.lookup = dice.pick(LOOKUPS);
        this.seek = view.newSeek(lookup.label(), lookup.keys());
    }

    void check(Model model) {
        String label = dice.oneIn(3) ? null : dice.pick(Dice.LABELS);
        assertThat(Fixture.scan(view, label)).isEqualTo(model.nodes(label));

        checkEntities(model, dice.some(model.nodes(null)));
        checkEntities(model, dice.some(model.relationships()));
        checkSeek(model);
        startExpansion(model).run();
    }

    /// Reads one batch of an expansion, and returns what reads and checks the rest.
    Runnable startExpansion(Model model) {
        List<NodeRef> nodes = model.nodes(null);
        int count = nodes.isEmpty() ? 0 : 6;
        Column sources = Fixture.column(dice.ends(nodes, count));
        Column targets = dice.oneIn(3) ? Fixture.column(dice.ends(nodes, count)) : null;
        if (count > 0 && dice.oneIn(2)) {
            (targets != null ? targets : sources).setNull(dice.below(count));
        }
        Direction direction = dice.pick(List.of(Direction.values()));
        List<String> types = Dice.TYPES.stream().filter(_ -> dice.oneIn(3)).toList();
        Heading heading = new Heading(direction, types, Dice.LABELS.stream().filter(_ -> dice.oneIn(5)).toList());
        IntPredicate hasType = type -> types.isEmpty() || types.contains(Dice.TYPES.get(type));
        List<Hop> expected = new ArrayList<>(model.expand(sources, targets, direction, hasType));
        Set<NodeRef> labelled = new HashSet<>(nodes);
        heading.labels().forEach(label -> labelled.retainAll(new HashSet<>(model.nodes(label))));
        expected.removeIf(hop -> !heading.labels().isEmpty() && !labelled.contains(hop.farEnd()));
        if (targets == null) {
            checkDegrees(heading, sources, expected);
        }
        Map<String, Long> totals =
                model.relationships().stream()
                        .filter(each -> hasType.test(each.type()))
                        .collect(Collectors.groupingBy(each -> Dice.TYPES.get(each.type()), Collectors.counting()));
        assertThat(view.newDegrees(heading).totals()).isEqualTo(totals);
        Expansion expansion = view.newExpansion(heading);
        expansion.open(sources, targets);
        List<Hop> hops = new ArrayList<>();
        Fixture.readBatch(expansion, hops);
        return () -> {
            Fixture.readRest(expansion, hops);
            assertThat(hops).isSortedAccordingTo(Comparator.comparingInt(Hop::row)).hasSameSizeAs(expected);
            assertThat(new HashSet<>(hops)).isEqualTo(new HashSet<>(expected));
        };
    }

    private void checkDegrees(Heading heading, Column sources, List<Hop> hops) {
        long[] expected = new long[sources.size()];
        hops.forEach(hop -> expected[hop.row()]++);
        long[] degrees = new long[sources.size()];
        view.newDegrees(heading).count(sources, new Column[0], degrees);
        assertThat(degrees).isEqualTo(expected);
    }

    private void checkEntities(Model model, List<? extends EntityRef> entities) {
        GraphReader reader = view.newReader();
        String key = dice.pick(Dice.KEYS);
        Column values = new Column();
        reader.readProperty(Fixture.column(entities), key, values);
        for (int row = 0; row < entities.size(); row++) {
            assertThat(values.get(row)).isEqualTo(model.get(entities.get(row)).properties().get(key));
        }
        for (EntityRef entity : entities.subList(0, Math.min(entities.size(), 5))) {
            assertThat(reader.exists(entity)).isTrue();
            assertThat(reader.properties(entity)).isEqualTo(model.get(entity).properties());
            if (entity instanceof NodeRef node) {
                assertThat(reader.labels(node)).containsExactlyInAnyOrderElementsOf(model.get(node).labels());
            }
        }
    }

    /// A single row, too, since that is the likeliest to be answered without a look at the nodes.
    private void checkSeek(Model model) {
        for (int rows : new int[] {1, 1, 5}) {
            Column[] key = new Column[lookup.keys().size()];
            for (int i = 0; i < key.length; i++) {
                key[i] = new Column();
                for (int row = 0; row < rows; row++) {
                    key[i].append(dice.value(lookup.keys().get(i)));
                }
            }
            assertThat(Fixture.seek(seek, key))
                    .as("%s", lookup)
                    .isEqualTo(model.seek(lookup.label(), lookup.keys(), key));
        }
    }
}
