package dev.weft.bulk;

import dev.weft.bulk.Heading.Role;
import dev.weft.engine.value.ValueText;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/// Decides what the properties of plain files are called.
final class PropertyNames {
    private final ExistingGraph graph;
    private final boolean keepCase;
    private final List<String> notes;

    /// By label or type: the spellings of its property keys so far.
    private final Map<String, Set<String>> spellings = new HashMap<>();

    PropertyNames(ExistingGraph graph, boolean keepCase, List<String> notes) {
        this.graph = graph;
        this.keepCase = keepCase;
        this.notes = notes;
    }

    /// In Neo4j's files a property may have a column for each of its types.
    static void requireDistinct(Table table) {
        Map<String, Field> byProperty = new HashMap<>();
        for (Field field : table.fields) {
            Field twin = field.property.isEmpty() ? null : byProperty.put(field.property, field);
            if (twin != null && (!table.admin || twin.title.equals(field.title))) {
                throw table.fault(
                        "columns %d and %d are both called %s. Rename one of them."
                                .formatted(twin.column + 1, field.column + 1, ValueText.brief(field.property)));
            }
        }
    }

    /// A name takes the spelling that the graph or an earlier file has for it.
    void assign(Table table) {
        Set<String> known = spellings.computeIfAbsent(table.owner(), _ -> new LinkedHashSet<>());
        known.addAll(graph.propertyTypes(table).keySet());
        boolean lower = !keepCase && table.text != null && isCapitalised(table);
        List<String> lowered = new ArrayList<>();
        for (Field field : table.withRole(Role.PROPERTY)) {
            String name = field.property;
            String alike =
                    known.contains(name)
                            ? name
                            : known.stream().filter(name::equalsIgnoreCase).findFirst().orElse(null);
            field.property = alike != null ? alike : lower ? name.toLowerCase(Locale.ROOT) : name;
            if (alike == null && !field.property.equals(name)) {
                lowered.add(field.property);
            }
        }
        table.fields.forEach(field -> known.add(field.property));
        if (lowered.size() > (table.ofNodes ? 0 : 2)) {
            notes.add(
                    "'%s': the header is in capitals, so the properties are %s. --keep-case keeps its spelling."
                            .formatted(table.file.address(), ValueText.brief(lowered)));
        }
    }

    /// Whether the names' capitals are only the style of a heading: `NAME` or `First Name`, but not `FirstName`.
    private static boolean isCapitalised(Table table) {
        return table.fields.stream()
                .noneMatch(field -> field.property.matches("(?s)\\P{L}*\\p{Ll}.*|.*\\p{Ll}\\p{Lu}.*"));
    }
}
