package dev.weft.cypher.procedure.survey;

import static java.util.Objects.requireNonNull;

import dev.weft.cypher.procedure.ProcedureContext;
import dev.weft.engine.adjacency.Expansion;
import dev.weft.engine.adjacency.Heading;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.Pair;
import dev.weft.engine.graph.GraphReader;
import dev.weft.engine.graph.Inventory;
import dev.weft.engine.graph.NodeScan;
import dev.weft.engine.value.Direction;
import dev.weft.engine.value.EntityRef;
import dev.weft.engine.value.RelationshipRef;

import org.agrona.collections.Int2ObjectHashMap;
import org.agrona.collections.Long2ObjectHashMap;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;

/// Finds what kinds of node and relationship the graph has. It counts every entity, and reads the properties of a
/// sample.
public final class Survey {
    /// As a `sample`: read the properties of every entity, or of none.
    public static final long ALL = 1;

    public static final long NONE = 0;

    /// An expansion compares each list with each type that it names, so with more it is quicker to read all.
    private static final int FEW_TYPES = 16;

    /// A kind of relationship: its type, and the labels at its ends.
    public record Link(List<String> start, String type, List<String> end) {}

    /// Relationships of `type` that lead from a node with the label `start` to one with the label `end`.
    public record Connection(String start, String type, String end) {}

    private final ProcedureContext context;
    private final Inventory inventory;
    private final GraphReader reader;
    private final long sample;
    private final int[] starts = new int[Column.BATCH_ROWS];
    private final int[] ends = new int[Column.BATCH_ROWS];
    private final long[] layouts = new long[Column.BATCH_ROWS];

    /// @param sample of each kind it reads the first so many, and then one in every so many
    public Survey(ProcedureContext context, long sample) {
        this.context = context;
        this.inventory = context.graph().newInventory();
        this.reader = context.graph().newReader();
        this.sample = sample;
    }

    /// By their labels, which are sorted.
    public Map<List<String>, Tally> nodes() {
        Map<List<String>, Tally> kinds = new LinkedHashMap<>();
        Long2ObjectHashMap<Tally> byLabelSet = new Long2ObjectHashMap<>();
        forEachBatch(
                context.graph().newScan(null),
                nodes -> {
                    if (sample != NONE) {
                        inventory.readLayouts(nodes, layouts);
                    }
                    for (int row = 0; row < nodes.size(); row++) {
                        Tally kind = byLabelSet.get(starts[row]);
                        if (kind == null) {
                            kind = newKind(kinds, labelsOf(starts[row]));
                            byLabelSet.put(starts[row], kind);
                        }
                        if (isSampled(kind.members++)) {
                            read(kind, nodes, row);
                        }
                    }
                });
        return kinds;
    }

    /// In the order of their types.
    public Map<Link, Tally> relationships(Predicate<String> wantedType) {
        Map<String, Map<Link, Tally>> byType = new LinkedHashMap<>();
        Map<String, Map<Link, Tally>> toRead = new HashMap<>();
        for (String type : inventory.relationshipTypes().stream().filter(wantedType).toList()) {
            Map<Link, Tally> kinds = new LinkedHashMap<>();
            byType.put(type, kinds);
            int start = sample == NONE ? inventory.soleLabelSet(type, true) : 0;
            int end = start == 0 ? 0 : inventory.soleLabelSet(type, false);
            if (end != 0) {
                newKind(kinds, new Link(labelsOf(start), type, labelsOf(end))).members = inventory.relationships(type);
            } else {
                toRead.put(type, kinds);
            }
        }
        if (!toRead.isEmpty()) {
            Heading heading =
                    new Heading(
                            Direction.OUTGOING, toRead.size() <= FEW_TYPES ? List.copyOf(toRead.keySet()) : List.of());
            Expansion expansion = context.graph().newExpansion(heading);
            Int2ObjectHashMap<Long2ObjectHashMap<Tally>> known = new Int2ObjectHashMap<>();
            forEachBatch(
                    context.graph().newScan(null).onlyWith(heading),
                    nodes -> {
                        expansion.open(nodes, null);
                        count(expansion, toRead, known);
                    });
        }
        Map<Link, Tally> all = new LinkedHashMap<>();
        byType.values().forEach(all::putAll);
        return all;
    }

    /// Adds the tallies up under each of the keys that their kind has.
    public static <K, G> Map<G, Tally> regroup(Map<K, Tally> kinds, Function<K, List<G>> keys) {
        Map<G, Tally> groups = new LinkedHashMap<>();
        kinds.forEach(
                (kind, tally) ->
                        keys.apply(kind).forEach(key -> groups.computeIfAbsent(key, _ -> new Tally()).add(tally)));
        return groups;
    }

    public static Map<String, Tally> byLabel(Map<List<String>, Tally> nodes) {
        return regroup(nodes, labels -> labels);
    }

    public static Map<String, Tally> byType(Map<Link, Tally> relationships) {
        return regroup(relationships, link -> List.of(link.type()));
    }

    public static Map<Connection, Tally> byConnection(Map<Link, Tally> relationships) {
        return regroup(
                relationships,
                link ->
                        link.start().stream()
                                .flatMap(
                                        start ->
                                                link.end().stream().map(end -> new Connection(start, link.type(), end)))
                                .toList());
    }

    /// Visits the nodes, with their label sets in `starts`.
    private void forEachBatch(NodeScan scan, Consumer<Column> visitor) {
        NodeScan.Cursor cursor = scan.newCursor();
        Column nodes = new Column();
        while (cursor.claim() != NodeScan.END) {
            while (cursor.next(nodes)) {
                inventory.readLabelSets(nodes, starts);
                visitor.accept(nodes);
            }
        }
    }

    /// @param known the tallies so far, by the numbers of their type and of their ends' label sets
    private void count(
            Expansion expansion,
            Map<String, Map<Link, Tally>> wanted,
            Int2ObjectHashMap<Long2ObjectHashMap<Tally>> known) {
        for (int matches = expansion.next(); matches > 0; matches = expansion.next()) {
            Column relationships = expansion.relationships();
            inventory.readLabelSets(expansion.nodes(), ends);
            boolean hasLayouts = false;
            for (int match = 0; match < matches; match++) {
                // A deleted node keeps its relationships until they are deleted too.
                if (ends[match] == 0) {
                    continue;
                }
                int start = starts[expansion.rows()[match]];
                Long2ObjectHashMap<Tally> byEnds =
                        known.computeIfAbsent(
                                Pair.high(relationships.words()[match]), (int _) -> new Long2ObjectHashMap<>());
                Tally kind = byEnds.get(Pair.of(start, ends[match]));
                if (kind == null) {
                    String type = reader.type((RelationshipRef) requireNonNull(relationships.get(match)));
                    kind =
                            newKind(
                                    wanted.getOrDefault(type, new HashMap<>()),
                                    new Link(labelsOf(start), type, labelsOf(ends[match])));
                    byEnds.put(Pair.of(start, ends[match]), kind);
                }
                if (isSampled(kind.members++)) {
                    if (!hasLayouts) {
                        inventory.readLayouts(relationships, layouts);
                        hasLayouts = true;
                    }
                    read(kind, relationships, match);
                }
            }
        }
    }

    private <K> Tally newKind(Map<K, Tally> kinds, K key) {
        context.holding().addValueBytes(Tally.ENTRY_BYTES);
        Tally kind = new Tally();
        kinds.put(key, kind);
        return kind;
    }

    private List<String> labelsOf(int labelSet) {
        return inventory.labelsOf(labelSet).stream().sorted().toList();
    }

    private boolean isSampled(long number) {
        return sample != NONE && (number < sample || number % sample == 0);
    }

    private void read(Tally kind, Column entities, int row) {
        if (!kind.tryAddLike(layouts[row])) {
            kind.addProperties(
                    reader.properties((EntityRef) requireNonNull(entities.get(row))), layouts[row], context.holding());
        }
    }
}
