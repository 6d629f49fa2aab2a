package dev.weft.bulk;

import static java.util.Objects.requireNonNull;

import dev.weft.engine.value.ValueText;
import dev.weft.importer.csv.CsvOptions;
import dev.weft.importer.source.FileFormat;
import dev.weft.importer.source.TextFile;
import dev.weft.importer.survey.TextTable;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// Writes the Cypher for one table. Every name and text in it is quoted, so a file can only ever supply values.
final class Statements {
    /// Of objects with more keys than this, each has so few that reading every key costs more than taking them whole.
    private static final int MOST_SPARSE_FIELDS = 64;

    private final Table table;
    private final FileHints hints;

    Statements(Table table, FileHints hints) {
        this.table = table;
        this.hints = hints;
    }

    static String load(TextFile file, FileFormat format) {
        return "LOAD %s FROM %s AS row".formatted(format, ValueText.literal(file.address()));
    }

    String createNodes() {
        if (takesWholeRows()) {
            return rows() + "\nCREATE (n%s)\nSET n = row".formatted(labels(true));
        }
        Map<String, String> properties = properties();
        properties.putAll(key());
        return rows() + "\nCREATE (%s%s)".formatted(labels(true), map(properties));
    }

    /// @param update whether a node that is there takes the row's values, or keeps its own
    String mergeNodes(boolean update) {
        List<String> items = new ArrayList<>();
        if (takesWholeRows()) {
            items.add("n += row");
        } else {
            Map<String, String> properties = properties();
            properties.keySet().removeAll(key().keySet());
            items.addAll(assignments("n", properties));
        }
        if (!labels(false).isEmpty()) {
            items.add("n" + labels(false));
        }
        String set = items.isEmpty() ? "" : (update ? "\nSET " : "\nON CREATE SET ") + String.join(", ", items);
        return rows() + "\nMERGE " + node() + set;
    }

    /// Returns each row's number, the id of its node, and the parts of its key.
    String findNodes() {
        return rows()
                + "\nMATCH "
                + node()
                + "\nRETURN linenumber(), id(n), ["
                + String.join(", ", key().values())
                + "]";
    }

    String createRelationships() {
        return rows() + matchEnds() + "\nCREATE (a)-[%s%s]->(b)".formatted(type(), map(properties()));
    }

    String mergeRelationships() {
        Map<String, String> properties = properties();
        properties.keySet().removeAll(relationshipKey().keySet());
        String merge = rows() + matchEnds() + "\nMERGE " + relationship();
        return properties.isEmpty() ? merge : merge + "\nSET " + String.join(", ", assignments("r", properties));
    }

    /// Returns each row's number, and the id of each relationship that it stands for.
    String findRelationships() {
        return rows() + matchEnds() + "\nMATCH " + relationship() + "\nRETURN linenumber(), id(r)";
    }

    /// Returns the number of each row that lacks an end, 0 for its start or 1 for its end, and that field.
    String findMissingEnds() {

        return rows()
                + "\nOPTIONAL MATCH %s\nOPTIONAL MATCH %s\nWITH row, a, b, linenumber() AS number WHERE a IS NULL OR b IS NULL"
                        .formatted(end(0), end(1))
                + "\nRETURN number, CASE WHEN a IS NULL THEN 0 ELSE 1 END, CASE WHEN a IS NULL THEN %s ELSE %s END"
                        .formatted(endValue(0, Conversion::raw), endValue(1, Conversion::raw));
    }

    /// Whether the rows set anything on a relationship that is there.
    boolean updatesRelationships() {
        return !relationshipKey().keySet().containsAll(properties().keySet());
    }

    private boolean takesWholeRows() {
        return !table.admin
                && table.fields.stream().filter(field -> field.sparse).count() > MOST_SPARSE_FIELDS
                && table.fields.stream()
                        .allMatch(
                                field ->
                                        field.declared == null
                                                && !field.property.isEmpty()
                                                && field.property.equals(field.title));
    }

    private String rows() {
        TextTable text = table.text;
        var clause = new StringBuilder(load(table.file, table.format));
        if (text != null) {
            CsvOptions options = text.options();
            appendOption(clause, "FIELDTERMINATOR", ",".equals(options.delimiter()) ? null : options.delimiter());
            appendOption(clause, "QUOTE", options.quote());
            appendOption(clause, "ESCAPE", options.escape());
            appendOption(clause, "NULLIF", options.nullIf());
            appendOption(clause, "ENCODING", hints.encoding());
            if (options.rowsAbove() > 0) {
                clause.append(" IGNORE ")
                        .append(options.rowsAbove())
                        .append(options.rowsAbove() == 1 ? " ROW" : " ROWS");
            }
        }
        if (table.hasEmptyRows) {
            clause.append(
                    table.fields.stream()
                            .map(field -> "trim(%s) <> ''".formatted(conversion(field).raw()))
                            .collect(Collectors.joining(" OR ", "\nWITH row WHERE ", "")));
        }
        return clause.toString();
    }

    private static void appendOption(StringBuilder clause, String option, @Nullable String value) {
        if (value != null) {
            clause.append(' ').append(option).append(' ').append(ValueText.literal(value));
        }
    }

    private String node() {
        return "(n:%s%s)".formatted(ValueText.name(requireNonNull(table.space).label()), map(key()));
    }

    private String labels(boolean withSpace) {
        Set<String> labels = new LinkedHashSet<>(table.names);
        if (table.space != null && withSpace) {
            labels.add(table.space.label());
        } else if (table.space != null) {
            labels.remove(table.space.label());
        }
        return Stream.concat(
                        labels.stream().map(ValueText::name),
                        table.withRole(Heading.Role.LABEL).stream()
                                .map(field -> "$(" + conversion(field).value() + ")"))
                .map(label -> ":" + label)
                .collect(Collectors.joining());
    }

    private Map<String, String> key() {
        KeySpace space = table.space;
        Map<String, String> key = new LinkedHashMap<>();
        if (space != null && table.admin && table.keys().size() > 1) {
            key.put(space.key().getFirst(), joined(table.keys(), space));
        } else if (space != null) {
            table.keys()
                    .forEach(
                            field ->
                                    key.put(
                                            table.admin ? space.key().getFirst() : field.property,
                                            conversion(field).value()));
        }
        return key;
    }

    /// Several columns make one id. A mark keeps (1, 23) apart from (12, 3), unless some file has such ids without it.
    private String joined(List<Field> parts, KeySpace space) {
        return parts.stream()
                .map(field -> "toString(" + conversion(field).raw() + ")")
                .collect(Collectors.joining(table.writtenWhole.contains(space) ? " + " : " + '␟' + "));
    }

    private String endValue(int end, Function<Conversion, String> ofOne) {
        List<Field> parts = table.endParts(end);
        return parts.size() > 1 ? joined(parts, table.ends.get(end)) : ofOne.apply(conversion(parts.getFirst()));
    }

    private Map<String, String> relationshipKey() {
        Map<String, String> key = new LinkedHashMap<>();
        table.keys().forEach(field -> key.put(field.property, conversion(field).value()));
        return key;
    }

    /// A property that has a column for each of its types takes the one that the row fills.
    private Map<String, String> properties() {
        Map<String, List<String>> values = new LinkedHashMap<>();
        for (Field field : table.fields) {
            if (!field.property.isEmpty()) {
                values.computeIfAbsent(field.property, _ -> new ArrayList<>()).add(conversion(field).value());
            }
        }
        Map<String, String> properties = new LinkedHashMap<>();
        values.forEach(
                (key, all) ->
                        properties.put(
                                key, all.size() == 1 ? all.getFirst() : "coalesce(" + String.join(", ", all) + ")"));
        return properties;
    }

    private String matchEnds() {
        return "\nMATCH " + end(0) + ", " + end(1);
    }

    private String end(int end) {
        KeySpace space = table.ends.get(end);
        String value = endValue(end, Conversion::value);
        return "(%s:%s%s)"
                .formatted(
                        end == 0 ? "a" : "b",
                        ValueText.name(space.label()),
                        map(Map.of(space.key().getFirst(), value)));
    }

    private String relationship() {
        return "(a)-[r%s%s]->(b)".formatted(type(), map(relationshipKey()));
    }

    private String type() {
        List<Field> columns = table.withRole(Heading.Role.TYPE);
        if (columns.isEmpty()) {
            return ":" + ValueText.name(table.owner());
        }
        String value = conversion(columns.getFirst()).value();
        return table.names.isEmpty()
                ? ":$(" + value + ")"
                : ":$(coalesce(%s, %s))".formatted(value, ValueText.literal(table.owner()));
    }

    private Conversion conversion(Field field) {
        return new Conversion(table, field, hints);
    }

    private static String map(Map<String, String> entries) {
        var map = new StringJoiner(", ", " {", "}").setEmptyValue("");
        entries.forEach((key, value) -> map.add(ValueText.name(key) + ": " + value));
        return map.toString();
    }

    /// A property stays as it is if the row's object does not mention it.
    private List<String> assignments(String variable, Map<String, String> properties) {
        Map<String, String> values = new LinkedHashMap<>(properties);
        for (Field field : table.fields) {
            if (field.sparse) {
                values.computeIfPresent(
                        field.property,
                        (key, value) ->
                                "CASE WHEN %s IN keys(row) THEN %s ELSE %s.%s END"
                                        .formatted(
                                                ValueText.literal(field.title), value, variable, ValueText.name(key)));
            }
        }
        List<String> items = new ArrayList<>();
        values.forEach((key, value) -> items.add(variable + "." + ValueText.name(key) + " = " + value));
        return items;
    }
}
