package dev.weft.bulk;

import dev.weft.bulk.KeySpace.Lifetime;
import dev.weft.engine.value.ValueText;
import dev.weft.importer.survey.FieldType;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// Gives each table of nodes its [KeySpace], and finds those of a relationship's ends.
///
/// An id space of Neo4j's files is a label if that label is on all of its nodes and on no others. Otherwise its nodes
/// wear a label of the import's own until the relationships are in.
final class KeySpaces {
    private final ExistingGraph graph;
    private final List<Table> nodes;
    private final Map<String, KeySpace> byLabel = new LinkedHashMap<>();
    private final Map<String, KeySpace> byIdSpace = new LinkedHashMap<>();
    private final Set<KeySpace> writtenWhole = new HashSet<>();

    /// The tables' types have been decided.
    KeySpaces(List<Table> nodes, ExistingGraph graph) {
        this.graph = graph;
        this.nodes = nodes;
        Map<String, List<Table>> idSpaces = new LinkedHashMap<>();
        for (Table table : nodes) {
            if (table.keys().isEmpty()) {
                continue;
            }
            if (table.admin) {
                idSpaces.computeIfAbsent(table.keys().getFirst().heading.space(), _ -> new ArrayList<>()).add(table);
            } else {
                List<String> key = table.keys().stream().map(field -> field.property).toList();
                table.space =
                        byLabel.computeIfAbsent(
                                table.owner(),
                                label ->
                                        space(
                                                label,
                                                label,
                                                key,
                                                nodes.stream()
                                                        .filter(
                                                                other ->
                                                                        other.owner().equals(label)
                                                                                && !other.keys().isEmpty())
                                                        .toList(),
                                                Lifetime.LASTING));
            }
        }
        idSpaces.forEach(this::addIdSpace);
    }

    List<KeySpace> all() {
        return Stream.concat(byLabel.values().stream(), byIdSpace.values().stream()).toList();
    }

    void findEnds(List<Table> relationships) {
        relationships.forEach(this::findEnds);
        Stream.concat(nodes.stream(), relationships.stream()).forEach(table -> table.writtenWhole = writtenWhole);
    }

    private void findEnds(Table table) {
        for (int end = 0; end < 2; end++) {
            Field field = table.endFields().get(end);
            String name = table.input.ends().isEmpty() ? field.heading.space() : table.input.ends().get(end);
            KeySpace space =
                    !name.isEmpty()
                            ? named(table, name)
                            : table.admin && byIdSpace.containsKey("") ? byIdSpace.get("") : sole(table);
            if (space.key().size() > 1) {
                throw table.fault("%s can't name a %s, whose key has several columns.".formatted(field, space.name()));
            }
            requireAllParts(table, table.endParts(end), space);
            table.ends.add(space);
            if (table.endParts(end).size() <= 1) {
                writtenWhole.add(space);
            }
            field.type = Objects.requireNonNullElse(space.type(), FieldType.STRING);
            boolean inferred = space.type() == FieldType.INTEGER && !space.lenient();
            field.declared =
                    table.text == null
                            ? (space.type() == FieldType.STRING ? FieldType.STRING : field.heading.type())
                            : inferred ? null : field.type;
        }
    }

    /// An end in one column may hold the parts already joined.
    private void requireAllParts(Table table, List<Field> parts, KeySpace space) {
        if (parts.size() > 1
                && nodes.stream()
                        .noneMatch(other -> space.equals(other.space) && other.keys().size() == parts.size())) {
            throw table.fault(
                    "%s is one of %d parts of an id, but no file of those nodes has as many :ID columns."
                            .formatted(parts.getFirst(), parts.size()));
        }
    }

    private void addIdSpace(String name, List<Table> tables) {
        Set<String> properties =
                tables.stream()
                        .map(table -> table.keys().size() == 1 ? table.keys().getFirst().property : "")
                        .collect(Collectors.toSet());
        String stored = properties.size() == 1 ? properties.iterator().next() : "";
        Set<String> labels = new LinkedHashSet<>(tables.getFirst().names);
        for (Table table : nodes) {
            if (tables.contains(table)) {
                labels.retainAll(table.names);
            } else if (table.fields.stream().anyMatch(field -> field.property.equals(stored))) {
                labels.removeIf(label -> table.names.contains(label) || !table.withRole(Heading.Role.LABEL).isEmpty());
            }
        }
        boolean natural = !stored.isEmpty() && !labels.isEmpty();
        String label = natural ? labels.iterator().next() : "weft import space " + (byIdSpace.size() + 1);
        String noun = natural ? label : name.isEmpty() ? "node" : name;
        KeySpace space =
                space(
                        noun,
                        label,
                        List.of(stored.isEmpty() ? KeySpace.SCAFFOLD_KEY : stored),
                        tables,
                        natural ? Lifetime.BORROWED : Lifetime.SCAFFOLD);
        tables.forEach(table -> table.space = space);
        byIdSpace.put(name, space);
        if (tables.stream().anyMatch(table -> table.keys().size() == 1)) {
            writtenWhole.add(space);
        }
    }

    private static KeySpace space(String name, String label, List<String> key, List<Table> tables, Lifetime lifetime) {
        FieldType type = null;
        boolean lenient = false;
        for (Table table : tables) {
            Field field = table.keys().getFirst();
            if (field.survey == null || field.survey.first() != null) {
                FieldType own = table.keys().size() > 1 ? FieldType.STRING : field.type;
                if (type != null && own != type && key.size() == 1) {
                    throw table.fault(
                            "the keys of %s are %s here, but %s in an earlier file. Give them one type, with --type %s=string."
                                    .formatted(name, own, type, field.inOption()));
                }
                type = own;
                lenient |= field.declared != null;
            }
        }
        return new KeySpace(name, label, key, type == null ? FieldType.STRING : type, lenient, lifetime);
    }

    private KeySpace named(Table table, String name) {
        KeySpace space =
                byIdSpace.containsKey(name)
                        ? byIdSpace.get(name)
                        : all().stream().filter(each -> each.label().equals(name)).findFirst().orElse(null);
        if (space != null) {
            return space;
        }
        List<String> keys = graph.uniqueKeys(name);
        List<String> likely =
                keys.size() > 1
                        ? keys.stream()
                                .filter(key -> table.endFields().stream().anyMatch(end -> end.isCalled(key)))
                                .toList()
                        : keys;
        if (likely.size() != 1) {
            throw table.fault(
                    keys.isEmpty()
                            ? "its relationships lead to %s, but no such nodes have a key. Import them too, or give them a uniqueness constraint."
                                    .formatted(ValueText.brief(name))
                            : "%s has the keys %s. Name an end's column after the one that it holds."
                                    .formatted(name, ValueText.brief(keys)));
        }
        FieldType type = graph.propertyTypes(true, name).getOrDefault(likely.getFirst(), FieldType.STRING);
        return new KeySpace(name, name, likely, type, false, Lifetime.LASTING);
    }

    private KeySpace sole(Table table) {
        Set<String> names = new LinkedHashSet<>();
        byIdSpace.forEach(
                (name, space) ->
                        names.add(name.isEmpty() && space.lifetime() == Lifetime.BORROWED ? space.label() : name));
        names.addAll(byLabel.keySet());
        names.addAll(graph.keyedLabels());
        if (names.size() == 1) {
            return named(table, names.iterator().next());
        }
        if (names.isEmpty()) {
            throw table.fault(
                    "there are no nodes with a key for its relationships to join. Import them too, with --nodes.");
        }
        List<String> listed = List.copyOf(names);
        throw table.fault(
                "the ends of its relationships could be any of %s. Say which, as in --relationships '%s(%s,%s)=%s'."
                        .formatted(
                                ValueText.brief(listed),
                                table.owner(),
                                listed.get(0),
                                listed.get(1),
                                table.file.address()));
    }
}
