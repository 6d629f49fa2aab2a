package dev.weft.server.output;

import dev.weft.api.GraphPath;
import dev.weft.api.Node;
import dev.weft.api.Relationship;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/// Sorts the keys of maps and properties. The driver loses their order, and a result must print alike from anywhere.
final class KeyOrder {
    private KeyOrder() {}

    static @Nullable Object sorted(@Nullable Object value) {
        return switch (value) {
            case String _, Number _ -> value;
            case List<?> list -> {
                List<@Nullable Object> elements = new ArrayList<>(list);
                elements.replaceAll(KeyOrder::sorted);
                yield elements;
            }
            case Map<?, ?> map -> {
                Map<String, @Nullable Object> entries = new TreeMap<>();
                map.forEach((key, element) -> entries.put((String) key, sorted(element)));
                yield entries;
            }
            case Node node -> node(node);
            case Relationship link -> relationship(link);
            case GraphPath path ->
                    new GraphPath(
                            path.nodes().stream().map(KeyOrder::node).toList(),
                            path.relationships().stream().map(KeyOrder::relationship).toList());
            case null, default -> value;
        };
    }

    private static Node node(Node node) {
        return new Node(node.id(), node.elementId(), node.labels(), new TreeMap<>(node.properties()));
    }

    private static Relationship relationship(Relationship link) {
        return new Relationship(
                link.id(), link.elementId(), link.type(), link.start(), link.end(), new TreeMap<>(link.properties()));
    }
}
