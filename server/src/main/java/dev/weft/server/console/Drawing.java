package dev.weft.server.console;

import dev.weft.api.GraphPath;
import dev.weft.api.Node;
import dev.weft.api.Relationship;

import org.jspecify.annotations.Nullable;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/// The first nodes and relationships among a result's values, at any depth.
final class Drawing {
    static final int MOST_NODES = 300;
    private static final int MOST_RELATIONSHIPS = 1000;
    private static final int MOST_LABELS = 20;
    private static final int MOST_PROPERTIES = 100;

    record Property(String key, Cell value) {}

    /// @param unread whether only its id is known, as it is the end of a relationship and no value itself
    record DrawnNode(String id, List<String> labels, List<Property> properties, int moreProperties, boolean unread) {}

    record DrawnRelationship(
            String id, String type, String start, String end, List<Property> properties, int moreProperties) {}

    /// @param capped whether some were left out
    record Picture(List<DrawnNode> nodes, List<DrawnRelationship> relationships, boolean capped) {}

    private final Map<String, DrawnNode> nodes = new LinkedHashMap<>();
    private final Map<String, DrawnRelationship> relationships = new LinkedHashMap<>();
    private final Cell.Maker cells = new Cell.Maker();
    private boolean capped;

    static @Nullable String idOf(@Nullable Object value) {
        return switch (value) {
            case Node node -> node.elementId();
            case Relationship relationship -> relationship.elementId();
            case null, default -> null;
        };
    }

    void add(@Nullable Object value) {
        switch (value) {
            case Node node -> addNode(node);
            case Relationship relationship -> addRelationship(relationship);
            case GraphPath path -> {
                add(path.nodes());
                add(path.relationships());
            }
            case List<?> list -> list.forEach(this::add);
            case Map<?, ?> map -> map.values().forEach(this::add);
            case null, default -> {}
        }
    }

    boolean has(@Nullable Object value) {
        String id = idOf(value);
        return nodes.containsKey(id) || relationships.containsKey(id);
    }

    Picture picture() {
        return new Picture(List.copyOf(nodes.values()), List.copyOf(relationships.values()), capped);
    }

    private void addNode(Node node) {
        DrawnNode known = nodes.get(node.elementId());
        if (known == null && nodes.size() == MOST_NODES) {
            capped = true;
        } else if (known == null || known.unread) {
            List<String> labels = node.labels().stream().limit(MOST_LABELS).map(Cell::shorten).toList();
            List<Property> shown = first(node.properties());
            int more = node.properties().size() - shown.size();
            nodes.put(node.elementId(), new DrawnNode(node.elementId(), labels, shown, more, false));
        }
    }

    private void addRelationship(Relationship link) {
        if (relationships.containsKey(link.elementId())) {
            return;
        }
        String start = link.start().elementId();
        String end = link.end().elementId();
        List<String> missing = Stream.of(start, end).distinct().filter(id -> !nodes.containsKey(id)).toList();
        if (relationships.size() == MOST_RELATIONSHIPS || nodes.size() + missing.size() > MOST_NODES) {
            capped = true;
            return;
        }
        missing.forEach(id -> nodes.put(id, new DrawnNode(id, List.of(), List.of(), 0, true)));
        List<Property> shown = first(link.properties());
        int more = link.properties().size() - shown.size();
        relationships.put(
                link.elementId(),
                new DrawnRelationship(link.elementId(), Cell.shorten(link.type()), start, end, shown, more));
    }

    private List<Property> first(Map<String, Object> properties) {
        return properties.entrySet().stream()
                .limit(MOST_PROPERTIES)
                .map(entry -> new Property(Cell.shorten(entry.getKey()), cells.of(entry.getValue())))
                .toList();
    }
}
