package dev.weft.bulk;

import static java.util.Objects.requireNonNull;

import dev.weft.bulk.Heading.Role;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.value.ValueText;
import dev.weft.importer.survey.FieldType;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;

/// Decides what each column of a table is for, and what its property is called.
final class Roles {
    private final ImportRequest request;
    private final ExistingGraph graph;
    private final List<String> notes;

    /// By label or type: the spellings of its property keys so far, and the key that its first file has.
    private final Map<String, Set<String>> spellings = new HashMap<>();

    private final Map<String, List<String>> keysByLabel = new HashMap<>();
    private final Set<String> unusedKeys;
    private final Set<String> unusedTypes;

    Roles(ImportRequest request, ExistingGraph graph, List<String> notes) {
        this.request = request;
        this.graph = graph;
        this.notes = notes;
        this.unusedKeys = new TreeSet<>(request.keys().keySet());
        this.unusedTypes = new TreeSet<>(request.types().keySet());
    }

    void assign(Table table) {
        table.names.addAll(table.input.names());
        if (table.admin) {
            assignAsHeaded(table);
        } else {
            if (table.names.isEmpty()) {
                table.names.add(stem(table.input.files().getFirst()));
            }
            nameProperties(table);
            if (table.ofNodes) {
                chooseKey(table);
            } else {
                chooseEnds(table);
            }
        }
        table.fields.forEach(field -> declare(table, field));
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
        if (!unusedTypes.isEmpty()) {
            throw new WeftException(
                    ErrorCode.ARGUMENT,
                    "--type names %s, which is a column of none of the files."
                            .formatted(ValueText.brief(unusedTypes.iterator().next())));
        }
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
            if (table.withRole(Role.START_ID).size() != 1 || table.withRole(Role.END_ID).size() != 1) {
                throw table.fault("the header needs one :START_ID and one :END_ID. It has " + table.titles() + ".");
            }
            if (table.names.isEmpty() && table.withRole(Role.TYPE).isEmpty()) {
                throw table.fault(
                        "the relationships have no type. Add a :TYPE column, or write --relationships TYPE=file.");
            }
            givenKey(table, table.owner()).forEach(field -> field.key = true);
        }
    }

    /// A name takes the spelling that the graph or an earlier file has for it.
    private void nameProperties(Table table) {
        Set<String> known = spellings.computeIfAbsent(table.owner(), _ -> new LinkedHashSet<>());
        known.addAll(graph.propertyTypes(table).keySet());
        boolean lower = !request.hints().keepCase() && table.text != null && isCapitalised(table);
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

    private void chooseKey(Table table) {
        String label = table.owner();
        String option = request.keys().containsKey(label) ? label : "";
        List<String> earlier = keysByLabel.get(label);
        List<Field> key;
        if (request.keys().containsKey(option)) {
            key = givenKey(table, option);
        } else if (earlier == null) {
            key = graph.allKeys(label).isEmpty() ? named(table).subList(0, 1) : keyOfGraph(table);
        } else {
            key = earlier.stream().map(name -> require(table, name, "an earlier file has as the key")).toList();
        }
        key.forEach(field -> field.key = true);
        keysByLabel.putIfAbsent(label, key.stream().map(field -> field.property).toList());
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
        List<Field> ends = given.isEmpty() ? named(table) : given;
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

    private void declare(Table table, Field field) {
        request.types()
                .forEach(
                        (name, type) -> {
                            String qualifier = table.owner() + ".";
                            if (field.isCalled(name)
                                    || (name.startsWith(qualifier)
                                            && field.isCalled(name.substring(qualifier.length())))) {
                                unusedTypes.remove(name);
                                retype(field, type);
                            }
                        });
        field.declared = field.heading.type();
        if (table.admin && field.declared == null && table.text != null) {
            String idType =
                    field.heading.options().getOrDefault("id-type", request.hints().integerIds() ? "long" : "string");
            boolean soleId =
                    field.role == Role.ID
                            && (table.keys().size() == 1 || field.heading.options().containsKey("id-type"));
            field.declared =
                    Objects.requireNonNullElse(
                            soleId ? Heading.typeOf(idType.toLowerCase(Locale.ROOT)) : null, FieldType.STRING);
        }
    }

    private static void retype(Field field, String type) {
        Heading typed = Heading.parse(":" + type);
        if (typed.role() == Role.IGNORE && !field.key && !field.isEnd()) {
            field.role = Role.IGNORE;
            field.property = "";
        } else if (typed.type() == null) {
            throw new WeftException(
                    ErrorCode.ARGUMENT,
                    "--type can't make %s %s. The types are %s; any column but a key may be 'ignore'."
                            .formatted(field, ValueText.brief(type), Heading.TYPE_NAMES));
        } else {
            field.heading = field.heading.typedAs(typed);
        }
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
