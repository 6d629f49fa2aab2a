package dev.weft.cypher.procedure.apoc;

import dev.weft.cypher.procedure.Options;
import dev.weft.cypher.procedure.Procedure;
import dev.weft.cypher.procedure.Procedure.Field;
import dev.weft.cypher.procedure.ProcedureContext;
import dev.weft.cypher.procedure.Statements;
import dev.weft.cypher.procedure.apoc.PropertyMerging.Strategy;
import dev.weft.engine.graph.GraphReader;
import dev.weft.engine.value.Direction;
import dev.weft.engine.value.EntityRef;
import dev.weft.engine.value.NodeRef;
import dev.weft.engine.value.RelationshipRef;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/// One call of `apoc.refactor.mergeNodes`. It reads all that it needs, and then writes: deletions first, so that the
/// unique keys of what goes are free for what stays.
final class NodeMerging {
    /// Roughly what one takes, with its place and its new version.
    private static final int BYTES_PER_RELATIONSHIP = 300;

    private static final String DELETE = "UNWIND $entities AS entity DETACH DELETE entity";
    private static final String UPDATE =
            "UNWIND $updates AS update WITH update[0] AS entity, update[1] AS properties SET entity += properties";
    private static final String LABEL = "WITH $node AS node SET node:$($labels)";
    private static final String CREATE =
            "UNWIND $links AS link WITH link[0] AS start, link[1] AS type, link[2] AS end, link[3] AS properties"
                    + " CREATE (start)-[moved:$(type)]->(end) SET moved = properties";

    /// Where a relationship will be.
    ///
    /// @param apart tells it from others in the same place, if they are not to be merged
    private record Place(int start, int type, int end, int apart) {}

    private final ProcedureContext context;
    private final GraphReader reader;
    private final Options options;
    private final List<NodeRef> nodes;
    private final NodeRef target;
    private final Set<Integer> ids = new HashSet<>();
    private final List<EntityRef> deleted = new ArrayList<>();
    private final List<List<?>> updates = new ArrayList<>();
    private final List<List<?>> created = new ArrayList<>();

    private NodeMerging(ProcedureContext context, List<NodeRef> nodes, Options options) {
        this.context = context;
        this.reader = context.graph().newReader();
        this.options = options;
        this.nodes = nodes;
        this.target = nodes.getFirst();
        nodes.forEach(node -> ids.add(node.id()));
    }

    static Procedure mergeNodes() {
        return Procedure.inBatches(
                "apoc.refactor.mergeNodes",
                List.of(new Field("nodes", "LIST<NODE>"), Options.CONFIG),
                Field.list("node NODE"),
                "Merges nodes into the first of them, which gets their labels, properties and relationships.",
                (context, calls) -> calls.read(given -> call(context, given)));
    }

    private static List<List<?>> call(ProcedureContext context, List<@Nullable Object> given) {
        List<?> listed = given.getFirst() instanceof List<?> list ? list : List.of();
        List<NodeRef> nodes = listed.stream().filter(Objects::nonNull).map(NodeRef.class::cast).distinct().toList();
        if (nodes.size() > 1) {
            new NodeMerging(context, nodes, Options.of(given.getLast())).run();
            context.holding().dropValues();
        }
        return nodes.isEmpty() ? List.of() : List.of(List.of(nodes.getFirst()));
    }

    private void run() {
        List<String> labels = nodes.stream().flatMap(node -> reader.labels(node).stream()).distinct().toList();
        deleted.addAll(nodes.subList(1, nodes.size()));
        updates.add(List.of(target, merged(nodes, merging(Strategy.OVERWRITE))));
        planRelationships();
        Statements statements = context.statements();
        statements.run(DELETE, Map.of("entities", deleted));
        statements.run(UPDATE, Map.of("updates", updates));
        statements.run(LABEL, Map.of("node", target, "labels", labels));
        statements.run(CREATE, Map.of("links", created));
    }

    private void planRelationships() {
        boolean merges = options.truth("mergeRels", false);
        boolean keepsNewLoops = options.truth("produceSelfRel", true);
        boolean keepsOldLoops = !merges || options.truth("preserveExistingSelfRels", true);
        Map<Place, List<RelationshipRef>> places = new LinkedHashMap<>();
        for (RelationshipRef old : relationshipsOf(merges ? nodes : nodes.subList(1, nodes.size()))) {
            Place place = new Place(moved(old.start()), old.type(), moved(old.end()), merges ? 0 : old.id());
            if (place.start() != place.end() || (old.start() == old.end() ? keepsOldLoops : keepsNewLoops)) {
                places.computeIfAbsent(place, _ -> new ArrayList<>()).add(old);
            } else {
                deleted.add(old);
            }
        }
        PropertyMerging merging = merging(Strategy.COMBINE);
        places.forEach((place, old) -> plan(place, old, merging));
    }

    private void plan(Place place, List<RelationshipRef> old, PropertyMerging merging) {
        RelationshipRef first = old.getFirst();
        if (first.start() != place.start() || first.end() != place.end()) {
            deleted.addAll(old);
            created.add(
                    List.of(
                            new NodeRef(place.start()),
                            reader.type(first),
                            new NodeRef(place.end()),
                            merged(old, merging)));
        } else if (old.size() > 1) {
            deleted.addAll(old.subList(1, old.size()));
            updates.add(List.of(first, merged(old, merging)));
        }
    }

    /// In the order of the nodes.
    private Set<RelationshipRef> relationshipsOf(List<NodeRef> some) {
        Set<RelationshipRef> all = new LinkedHashSet<>();
        Neighbours neighbours = new Neighbours(context, Direction.BOTH, List.of());
        for (NodeRef node : some) {
            neighbours.of(
                    node,
                    relationship -> {
                        context.holding().addValueBytes(BYTES_PER_RELATIONSHIP);
                        all.add(relationship);
                    });
        }
        return all;
    }

    private int moved(int node) {
        return ids.contains(node) ? target.id() : node;
    }

    private PropertyMerging merging(Strategy unset) {
        return new PropertyMerging(options, unset, context.transaction().cancellation());
    }

    private Map<String, Object> merged(List<? extends EntityRef> entities, PropertyMerging merging) {
        List<Map<String, Object>> all = new ArrayList<>();
        for (EntityRef entity : entities) {
            all.add(reader.properties(entity));
            context.holding().addValue(all.getLast());
        }
        return merging.merge(all);
    }
}
