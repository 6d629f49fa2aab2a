package dev.weft.cypher.procedure.apoc;

import static java.util.Objects.requireNonNull;

import dev.weft.cypher.procedure.survey.Survey;
import dev.weft.cypher.procedure.survey.Survey.Link;
import dev.weft.cypher.procedure.survey.Tally;
import dev.weft.engine.schema.EntityKind;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/// The properties and relationships of each label and type, as the rows of `apoc.meta.data` or the map of
/// `apoc.meta.schema`.
final class MetaTable {
    /// The relationships of one type at the nodes with one label.
    private static final class Side {
        long count;
        final Set<String> farLabels = new LinkedHashSet<>();
    }

    private final MetaGraph graph;
    private final Map<String, Tally> labels;
    private final Map<String, Tally> types;

    /// For each label, the others that its nodes have.
    private final Map<String, Set<String>> companions = new HashMap<>();

    // By label, and then by type.
    private final Map<String, Map<String, Side>> outgoing = new LinkedHashMap<>();
    private final Map<String, Map<String, Side>> incoming = new LinkedHashMap<>();

    MetaTable(MetaGraph graph) {
        this.graph = graph;
        Map<List<String>, Tally> nodes = graph.nodes();
        Map<Link, Tally> links = graph.relationships();
        labels = Survey.byLabel(nodes);
        types = Survey.byType(links);
        for (List<String> together : nodes.keySet()) {
            together.forEach(label -> companions.computeIfAbsent(label, _ -> new TreeSet<>()).addAll(together));
        }
        companions.forEach((label, others) -> others.remove(label));
        links.forEach(
                (link, tally) -> {
                    addSides(outgoing, link.start(), link.type(), link.end(), tally.members);
                    addSides(incoming, link.end(), link.type(), link.start(), tally.members);
                });
    }

    List<List<?>> rows() {
        Map<String, List<List<?>>> byType = new HashMap<>();
        for (String label : labels.keySet()) {
            sides(outgoing, label)
                    .forEach(
                            (type, side) ->
                                    byType.computeIfAbsent(type, _ -> new ArrayList<>())
                                            .add(linkRow(type, label, label, side, "relationship")));
        }
        List<List<?>> rows = new ArrayList<>();
        types.forEach(
                (type, tally) -> {
                    rows.addAll(byType.getOrDefault(type, List.of()));
                    addPropertyRows(EntityKind.RELATIONSHIP, type, tally, rows);
                });
        labels.forEach(
                (label, tally) -> {
                    sides(outgoing, label).forEach((type, side) -> rows.add(linkRow(label, type, label, side, "node")));
                    addPropertyRows(EntityKind.NODE, label, tally, rows);
                });
        return rows;
    }

    Map<String, Object> asMap() {
        Map<String, Object> schema = new LinkedHashMap<>();
        labels.forEach(
                (label, tally) ->
                        schema.put(
                                label,
                                Map.of(
                                        "type",
                                        "node",
                                        "count",
                                        tally.members,
                                        "labels",
                                        companionsOf(label),
                                        "properties",
                                        properties(EntityKind.NODE, label, tally),
                                        "relationships",
                                        relationshipsAt(label))));
        types.forEach(
                (type, tally) ->
                        schema.put(
                                labels.containsKey(type) ? type + " (RELATIONSHIP)" : type,
                                Map.of(
                                        "type",
                                        "relationship",
                                        "count",
                                        tally.members,
                                        "properties",
                                        properties(EntityKind.RELATIONSHIP, type, tally))));
        return schema;
    }

    private static void addSides(
            Map<String, Map<String, Side>> sides, List<String> near, String type, List<String> far, long count) {
        for (String label : near) {
            Side side = sides.computeIfAbsent(label, _ -> new LinkedHashMap<>()).computeIfAbsent(type, _ -> new Side());
            side.count += count;
            side.farLabels.addAll(far);
        }
    }

    private static Map<String, Side> sides(Map<String, Map<String, Side>> all, String label) {
        return all.getOrDefault(label, Map.of());
    }

    private List<String> companionsOf(String label) {
        return List.copyOf(companions.getOrDefault(label, Set.of()));
    }

    /// `left` and `right` are how many of the relationships a node at that end has on average.
    private List<?> linkRow(String label, String property, String start, Side side, String elementType) {
        long left = side.count / Math.max(1, membersOf(start));
        long right = side.count / Math.max(1, side.farLabels.stream().mapToLong(this::membersOf).sum());
        return Arrays.asList(
                label,
                property,
                side.count,
                false,
                false,
                false,
                "RELATIONSHIP",
                left > 1,
                null,
                left,
                right,
                List.copyOf(side.farLabels),
                companionsOf(start),
                elementType);
    }

    private long membersOf(String label) {
        Tally tally = labels.get(label);
        return tally == null ? 0 : tally.members;
    }

    private void addPropertyRows(EntityKind entity, String name, Tally tally, List<List<?>> rows) {
        tally.properties.forEach(
                (key, property) ->
                        rows.add(
                                Arrays.asList(
                                        name,
                                        key,
                                        0L,
                                        graph.isUnique(entity, name, key),
                                        graph.isIndexed(entity, name, key),
                                        graph.isRequired(entity, name, key),
                                        property.apocType(),
                                        property.isList(),
                                        null,
                                        0L,
                                        0L,
                                        List.of(),
                                        List.of(),
                                        entity.name().toLowerCase(Locale.ROOT))));
    }

    private Map<String, Object> properties(EntityKind entity, String name, Tally tally) {
        Map<String, Object> described = new LinkedHashMap<>();
        tally.properties.forEach(
                (key, property) ->
                        described.put(
                                key,
                                Map.of(
                                        "type",
                                        property.apocType(),
                                        "array",
                                        property.isList(),
                                        "indexed",
                                        graph.isIndexed(entity, name, key),
                                        "unique",
                                        graph.isUnique(entity, name, key),
                                        "existence",
                                        graph.isRequired(entity, name, key))));
        return described;
    }

    /// There is room for one direction of each type, so the outgoing one hides the other.
    private Map<String, Object> relationshipsAt(String label) {
        Map<String, Object> described = new LinkedHashMap<>();
        sides(incoming, label).forEach((type, side) -> described.put(type, describe(type, side, "in")));
        sides(outgoing, label).forEach((type, side) -> described.put(type, describe(type, side, "out")));
        return described;
    }

    private Map<String, Object> describe(String type, Side side, String direction) {
        return Map.of(
                "direction",
                direction,
                "count",
                side.count,
                "labels",
                List.copyOf(side.farLabels),
                "properties",
                properties(EntityKind.RELATIONSHIP, type, requireNonNull(types.get(type))));
    }
}
