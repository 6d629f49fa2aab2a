package dev.weft.bulk;

import static java.util.Objects.requireNonNull;

import dev.weft.bulk.Heading.Role;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.value.ValueText;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/// Decides what each column of a table is for.
final class Roles {
    private final ImportRequest request;
    private final ExistingGraph graph;
    private final List<String> notes;

    private final PropertyNames names;
    private final DeclaredTypes types;

    /// By label: the key that its first file has.
    private final Map<String, List<String>> keysByLabel = new HashMap<>();

    private final Set<String> unusedKeys;

    Roles(ImportRequest request, ExistingGraph graph, List<String> notes) {
        this.request = request;
        this.graph = graph;
        this.notes = notes;
        this.unusedKeys = new TreeSet<>(request.keys().keySet());
        this.names = new PropertyNames(graph, request.hints().keepCase(), notes);
        this.types = new DeclaredTypes(request);
    }

    void assign(Table table) {
        table.names.addAll(table.input.names());
        if (table.admin) {
            assignAsHeaded(table);
        } else {
            if (table.names.isEmpty()) {
                table.names.add(stem(table.input.files().getFirst()));
            }
            names.assign(table);
            if (table.ofNodes) {
                chooseKey(table);
            } else {
                chooseEnds(table);
            }
        }
        table.fields.forEach(field -> types.declare(table, field));
        PropertyNames.requireDistinct(table);
    }

    /// A misspelt option would otherwise be passed over in silence.
    void requireOptionsUsed() {
        if (!unusedKeys.isEmpty()) {
            String name = unusedKeys.iterator().next();
            throw new WeftException(
                    ErrorCode.ARGUMENT,
                    name.isEmpty()
                            ? "--key applies to none of the files."
                            : "--key names %s, which is the label or the type of none of the plain files."
                                    .formatted(ValueText.brief(name)));
        }
        types.requireAllUsed();
    }

    private void assignAsHeaded(Table table) {
        for (Field field : table.fields) {
            field.key = field.role == Role.ID;
            String label = field.heading.options().get("label");
            if (field.key && label != null && !table.names.contains(label)) {
                table.names.add(label);
            }
            if (field.role == Role.PROPERTY && field.heading.type() == null && field.title.matches(".*:\\w+(\\[])?")) {
                throw table.fault("%s has an unknown type. The types are %s.".formatted(field, Heading.TYPE_NAMES));
            }
            boolean forNodes = field.role == Role.ID || field.role == Role.LABEL;
            if (table.ofNodes ? field.isEnd() || field.role == Role.TYPE : forNodes) {
                throw table.fault(
                        "%s belongs in a file of %s. Are --nodes and --relationships swapped?"
                                .formatted(field, forNodes ? "nodes" : "relationships"));
            }
        }
        if (!table.ofNodes) {
            if (table.endParts(0).isEmpty() || table.endParts(1).isEmpty()) {
                throw table.fault("the header needs a :START_ID and an :END_ID. It has " + table.titles() + ".");
            }
            if (table.names.isEmpty() && table.withRole(Role.TYPE).isEmpty()) {
                throw table.fault(
                        "the relationships have no type. Add a :TYPE column, or write --relationships TYPE=file.");
            }
            givenKey(table, table.owner()).forEach(field -> field.key = true);
        }
    }

    private void chooseKey(Table table) {
        String label = table.owner();
        String option = request.keys().containsKey(label) ? label : "";
        List<String> earlier = keysByLabel.get(label);
        List<Field> key;
        if (request.keys().containsKey(option)) {
            key = givenKey(table, option);
        } else if (earlier == null) {
            key = graph.allKeys(label).isEmpty() ? List.of(likelyKey(table)) : keyOfGraph(table);
        } else {
            key = earlier.stream().map(name -> require(table, name, "an earlier file has as the key")).toList();
        }
        key.forEach(field -> field.key = true);
        keysByLabel.putIfAbsent(label, key.stream().map(field -> field.property).toList());
    }

    /// The column called `id`, or else the first.
    private Field likelyKey(Table table) {
        List<Field> named = named(table);
        Field id = table.find("id");
        if (id == null || named.indexOf(id) <= 0) {
            return named.getFirst();
        }
        notes.add("'%s': %s is the key. --key names another.".formatted(table.file.address(), id));
        return id;
    }

    /// The first two columns, unless the names of the columns say otherwise.
    private List<Field> likelyEnds(Table table) {
        List<Field> named = named(table);
        List<Field> first = named.subList(0, Math.min(2, named.size()));
        List<Field> ends = first.size() < 2 ? first : new EndColumns(named).choose(table.input.ends(), this::keysOf);
        if (!ends.equals(first)) {
            notes.add(
                    "'%s': the relationships lead from %s to %s. --key names other ends."
                            .formatted(table.file.address(), ends.get(0), ends.get(1)));
        }
        return ends;
    }

    private List<String> keysOf(String label) {
        return keysByLabel.getOrDefault(label, graph.uniqueKeys(label));
    }

    /// Of the graph's keys, the one whose columns come first.
    private List<Field> keyOfGraph(Table table) {
        List<List<String>> keys = graph.allKeys(table.owner());
        return keys.stream()
                .filter(key -> key.stream().allMatch(name -> table.find(name) != null))
                .map(key -> key.stream().map(name -> requireNonNull(table.find(name))).toList())
                .min(Comparator.comparingInt(key -> key.getFirst().column))
                .orElseThrow(
                        () ->
                                table.fault(
                                        "the graph tells %s nodes apart by %s, but the header has %s. Add that column, or name another key with --key."
                                                .formatted(
                                                        table.owner(),
                                                        ValueText.brief(keys.getFirst()),
                                                        table.titles())));
    }

    private void chooseEnds(Table table) {
        List<Field> given = givenKey(table, table.owner());
        List<Field> ends = given.isEmpty() ? likelyEnds(table) : given;
        if (ends.size() < 2) {
            throw table.fault(
                    "relationships need two columns, for their start and their end, but there is only %s. %s"
                            .formatted(
                                    ends.getFirst(),
                                    given.isEmpty()
                                            ? "If that is several, name the separator with --delimiter."
                                            : "Give both to --key."));
        }
        for (int end = 0; end < 2; end++) {
            ends.get(end).role = end == 0 ? Role.START_ID : Role.END_ID;
            ends.get(end).property = "";
        }
        given.stream().skip(2).forEach(field -> field.key = true);
    }

    private List<Field> givenKey(Table table, String option) {
        unusedKeys.remove(option);
        return request.keys().getOrDefault(option, List.of()).stream()
                .map(name -> require(table, name, "--key names"))
                .toList();
    }

    private static List<Field> named(Table table) {
        List<Field> named = table.withRole(Role.PROPERTY).stream().filter(field -> !field.property.isEmpty()).toList();
        if (named.isEmpty()) {
            throw table.fault("the header names no column to import.");
        }
        return named;
    }

    private static Field require(Table table, String name, String demand) {
        Field field = table.find(name);
        if (field == null) {
            throw table.fault(
                    "there is no column %s, which %s. The header has %s."
                            .formatted(ValueText.brief(name), demand, table.titles()));
        }
        return field;
    }

    private static String stem(String address) {
        int sheet = address.toLowerCase(Locale.ROOT).indexOf(".xlsx#");
        String name = address.substring(address.lastIndexOf('/') + 1);
        return sheet >= 0 ? address.substring(sheet + ".xlsx#".length()) : name.replaceFirst("(?<=.)\\..*", "");
    }
}
