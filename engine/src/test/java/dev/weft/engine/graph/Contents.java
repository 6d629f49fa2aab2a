package dev.weft.engine.graph;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.engine.adjacency.Heading;
import dev.weft.engine.file.Disk;
import dev.weft.engine.graph.Model.Entity;
import dev.weft.engine.schema.Definition;
import dev.weft.engine.value.Direction;
import dev.weft.engine.value.EntityRef;
import dev.weft.engine.value.NodeRef;
import dev.weft.engine.value.RelationshipRef;
import dev.weft.engine.work.Cancellation;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/// All that a graph holds, ids included, in a form that can be compared.
record Contents(Map<EntityRef, Entity> entities, List<Definition> indexes) {
    static final Contents EMPTY = new Contents(Map.of(), Definition.INITIAL);

    /// Also checks the store's invariants and its counts, so nothing else may be open on it.
    static Contents of(Fixture store) {
        store.graph.freeMemory(new Cancellation());
        new StoreCheck(store.graph).run(false);
        return store.get(
                transaction -> {
                    GraphReader reader = transaction.latest().newReader();
                    Map<EntityRef, Entity> entities = new HashMap<>();
                    List<NodeRef> nodes = Fixture.scan(transaction.latest(), null);
                    for (NodeRef node : nodes) {
                        entities.put(node, new Entity(Set.copyOf(reader.labels(node)), reader.properties(node)));
                    }
                    for (Fixture.Hop hop : Fixture.expand(transaction.latest(), Direction.OUTGOING, nodes)) {
                        entities.put(hop.relationship(), new Entity(Set.of(), reader.properties(hop.relationship())));
                    }
                    Dice.LABELS.forEach(label -> Fixture.scan(transaction.latest(), label));
                    Map<String, Long> byType =
                            entities.keySet().stream()
                                    .filter(RelationshipRef.class::isInstance)
                                    .collect(
                                            Collectors.groupingBy(
                                                    each -> reader.type((RelationshipRef) each),
                                                    Collectors.counting()));
                    assertThat(transaction.latest().newDegrees(new Heading(Direction.OUTGOING, List.of())).totals())
                            .isEqualTo(byType);
                    return new Contents(entities, transaction.definitions());
                });
    }

    static Contents of(Disk disk) {
        try (Fixture store = new Fixture(disk)) {
            return of(store);
        }
    }

    Model toModel() {
        Model model = new Model();
        entities.keySet().stream()
                .sorted(Comparator.comparing(EntityRef::toString))
                .forEach(entity -> model.entities.put(entity, entities.get(entity)));
        return model;
    }

    @Override
    public String toString() {
        return "%d entities (hash %08x) and %s".formatted(entities.size(), entities.hashCode(), indexes);
    }
}
