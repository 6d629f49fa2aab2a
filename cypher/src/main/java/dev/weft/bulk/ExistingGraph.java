package dev.weft.bulk;

import static java.util.Objects.requireNonNull;

import dev.weft.engine.value.ValueText;
import dev.weft.engine.value.ValueType;
import dev.weft.importer.survey.FieldType;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;

/// What the graph had before the import, which the files are read to agree with.
final class ExistingGraph {
    private static final int SAMPLE = 1000;

    /// The types of the properties that have but one, and the keys of those that are lists.
    private record Sample(Map<String, FieldType> types, Set<String> lists) {}

    private final Queries queries;
    private final Map<String, List<List<String>>> keysByLabel = new TreeMap<>();
    private final Map<String, Sample> samples = new HashMap<>();
    private final boolean empty;

    ExistingGraph(Queries queries) {
        this.queries = queries;
        String constraints = "SHOW CONSTRAINTS YIELD type, labelsOrTypes, properties";
        for (List<@Nullable Object> row : queries.run(constraints).rows()) {
            if (Set.of("UNIQUENESS", "NODE_KEY").contains(String.valueOf(row.get(0)))) {
                keysByLabel
                        .computeIfAbsent(texts(row.get(1)).getFirst(), _ -> new ArrayList<>())
                        .add(texts(row.get(2)));
            }
        }
        empty = queries.run("MATCH (n) RETURN 1 LIMIT 1").rows().isEmpty();
    }

    /// The labels that have a [#uniqueKeys].
    List<String> keyedLabels() {
        return keysByLabel.keySet().stream().filter(label -> !uniqueKeys(label).isEmpty()).toList();
    }

    /// The properties that are unique each by itself.
    List<String> uniqueKeys(String label) {
        return keysByLabel.getOrDefault(label, List.of()).stream()
                .filter(key -> key.size() == 1)
                .map(List::getFirst)
                .toList();
    }

    /// Those of several properties too.
    List<List<String>> allKeys(String label) {
        return keysByLabel.getOrDefault(label, List.of());
    }

    Map<String, FieldType> propertyTypes(Table table) {
        return propertyTypes(table.ofNodes, table.owner());
    }

    /// Of the first nodes with a label, or relationships with a type. A property of several types is left out.
    Map<String, FieldType> propertyTypes(boolean ofNodes, String name) {
        return sampleOf(ofNodes, name).types;
    }

    boolean holdsLists(Table table, String property) {
        return sampleOf(table.ofNodes, table.owner()).lists.contains(property);
    }

    private Sample sampleOf(boolean ofNodes, String name) {
        if (empty || name.isEmpty()) {
            return new Sample(Map.of(), Set.of());
        }
        return samples.computeIfAbsent(
                (ofNodes ? "(n:%s)" : "()-[n:%s]->()").formatted(ValueText.name(name)), this::sample);
    }

    /// Null for a list.
    static @Nullable FieldType typeOf(@Nullable Object value) {
        return switch (ValueType.of(value)) {
            case BOOLEAN -> FieldType.BOOLEAN;
            case INTEGER -> FieldType.INTEGER;
            case FLOAT -> FieldType.FLOAT;
            case STRING -> FieldType.STRING;
            case DATE -> FieldType.DATE;
            case LOCAL_DATE_TIME -> FieldType.LOCALDATETIME;
            case ZONED_DATE_TIME -> FieldType.DATETIME;
            case LOCAL_TIME -> FieldType.LOCALTIME;
            case ZONED_TIME -> FieldType.TIME;
            case DURATION -> FieldType.DURATION;
            case POINT -> FieldType.POINT;
            default -> null;
        };
    }

    private Sample sample(String pattern) {
        String query =
                "MATCH %s WITH n LIMIT %d UNWIND keys(n) AS key RETURN key, collect(n[key])[0], count(DISTINCT valueType(n[key]))"
                        .formatted(pattern, SAMPLE);
        Sample sample = new Sample(new LinkedHashMap<>(), new HashSet<>());
        for (List<@Nullable Object> row : queries.run(query).rows()) {
            FieldType type = typeOf(row.get(1));
            if (type != null && Objects.equals(row.get(2), 1L)) {
                sample.types.put(String.valueOf(row.get(0)), type);
            } else if (row.get(1) instanceof List) {
                sample.lists.add(String.valueOf(row.get(0)));
            }
        }
        return sample;
    }

    private static List<String> texts(@Nullable Object list) {
        return ((List<?>) requireNonNull(list)).stream().map(String::valueOf).toList();
    }
}
