package dev.weft.server.output;

import dev.weft.api.GraphPath;
import dev.weft.api.Node;
import dev.weft.api.Relationship;
import dev.weft.engine.value.ValueText;

import org.jspecify.annotations.Nullable;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/// A value as the text of one cell: scalars bare, and everything else as Cypher would write it.
public final class CellText {
    private CellText() {}

    static String of(@Nullable Object value) {
        return of(value, Integer.MAX_VALUE);
    }

    /// It stops soon after `limit` characters, and only so many are right.
    public static String of(@Nullable Object value, int limit) {
        String scalar = value == null ? null : ValueText.scalar(value);
        return scalar != null ? scalar : ValueText.literal(value, element -> element(element, limit), limit);
    }

    private static String element(Object element, int limit) {
        return switch (element) {
            case Node node -> "(" + content(node.labels(), node.properties(), limit) + ")";
            case Relationship link -> "[" + content(List.of(link.type()), link.properties(), limit) + "]";
            case GraphPath path -> path(path, limit);
            default -> throw new IllegalArgumentException("Not a value of a result: " + element.getClass());
        };
    }

    private static String content(List<String> names, Map<String, Object> properties, int limit) {
        String labels = names.stream().map(name -> ":" + ValueText.name(name)).collect(Collectors.joining());
        return properties.isEmpty()
                ? labels
                : (labels + " " + ValueText.literal(properties, String::valueOf, limit)).strip();
    }

    private static String path(GraphPath path, int limit) {
        var text = new StringBuilder(element(path.nodes().getFirst(), limit));
        for (int step = 0; step < path.relationships().size() && text.length() <= limit; step++) {
            Relationship link = path.relationships().get(step);
            boolean forwards = link.start().id() == path.nodes().get(step).id();
            text.append(forwards ? "-" : "<-").append(element(link, limit)).append(forwards ? "->" : "-");
            text.append(element(path.nodes().get(step + 1), limit));
        }
        return text.toString();
    }
}
