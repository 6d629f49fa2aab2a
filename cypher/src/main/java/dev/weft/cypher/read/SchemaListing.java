package dev.weft.cypher.read;

import static java.util.Objects.requireNonNull;

import dev.weft.cypher.bound.Listing;
import dev.weft.engine.graph.GraphTransaction;
import dev.weft.engine.schema.Definition;
import dev.weft.engine.schema.EntityKind;
import dev.weft.engine.schema.Rule;
import dev.weft.engine.schema.RuleKind;
import dev.weft.engine.schema.Subject;
import dev.weft.engine.search.SearchIndex;
import dev.weft.engine.value.ValueText;

import org.jspecify.annotations.Nullable;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// The rows of SHOW INDEXES and SHOW CONSTRAINTS, and of Memgraph's SHOW INDEX INFO and SHOW CONSTRAINT INFO.
public final class SchemaListing {
    private SchemaListing() {}

    /// In the order of their names. Each row is a map from a column's name, and a column that is left out is null.
    public static List<Map<String, Object>> rows(Listing listing, GraphTransaction transaction) {
        Stream<Definition> all = transaction.definitions().stream().sorted(Comparator.comparing(Definition::name));
        Stream<Map<String, Object>> rows =
                switch (listing) {
                    case INDEXES ->
                            all.filter(each -> each.kind().indexType() != null).map(each -> index(each, transaction));
                    case CONSTRAINTS -> all.filter(each -> each.kind().isConstraint()).map(SchemaListing::constraint);
                    case INDEX_INFO ->
                            all.filter(each -> each.kind().indexesKeys() && !each.kind().isConstraint())
                                    .map(
                                            each ->
                                                    indexInfo(
                                                            each.rule(),
                                                            transaction.statistics().indexed(each.subject())));
                    case CONSTRAINT_INFO ->
                            all.filter(each -> each.kind().isConstraint()).map(each -> constraintInfo(each.rule()));
                    default -> throw new IllegalArgumentException(listing + " is not of the schema");
                };
        return rows.toList();
    }

    /// Neo4j's name for what keeps such a rule's index, if it has one.
    public static @Nullable String provider(RuleKind kind) {
        return switch (kind) {
            case RANGE, UNIQUENESS, KEY -> "range-1.0";
            case TEXT -> "text-2.0";
            case POINT -> "point-1.0";
            case LOOKUP -> "token-lookup-1.0";
            case FULLTEXT -> "fulltext-1.0";
            case VECTOR -> "vector-2.0";
            case EXISTENCE, PROPERTY_TYPE -> null;
        };
    }

    private static Map<String, Object> index(Definition definition, GraphTransaction transaction) {
        SearchIndex search = definition.kind().isSearch() ? transaction.searchIndex(definition) : null;
        double percent = search == null ? 100 : search.populationPercent();
        Map<String, Object> row = common(definition, "owningConstraint");
        row.put("type", requireNonNull(definition.kind().indexType()).name());
        row.put("state", percent < 100 ? "POPULATING" : "ONLINE");
        row.put("populationPercent", percent);
        row.put("indexProvider", requireNonNull(provider(definition.kind())));
        row.put("failureMessage", search == null ? "" : search.failure());
        return row;
    }

    private static Map<String, Object> constraint(Definition definition) {
        Map<String, Object> row = common(definition, "ownedIndex");
        row.put("type", definition.kind().constraintType(definition.subject().entity()));
        if (definition.rule().propertyType() != null) {
            row.put("propertyType", definition.rule().propertyType());
        }
        return row;
    }

    /// @param partner the column that ties a constraint and its index to each other
    private static Map<String, Object> common(Definition definition, String partner) {
        Map<String, Object> row = new HashMap<>();
        Subject subject = definition.subject();
        row.put("id", definition.id());
        row.put("name", definition.name());
        row.put("entityType", subject.entity().name());
        row.put("createStatement", createStatement(definition));
        if (definition.kind() != RuleKind.LOOKUP) {
            row.put("labelsOrTypes", subject.labels());
            row.put("properties", subject.keys());
        }
        if (definition.kind().isUnique()) {
            row.put(partner, definition.name());
        }
        String provider = provider(definition.kind());
        if (provider != null) {
            row.put("options", new TreeMap<>(Map.of("indexConfig", config(definition), "indexProvider", provider)));
        }
        return row;
    }

    private static Map<String, Object> config(Definition definition) {
        Map<String, Object> config = new TreeMap<>();
        definition.rule().settings().forEach((setting, value) -> config.put(setting.key(), value));
        return config;
    }

    private static Map<String, Object> indexInfo(Rule rule, long count) {
        Subject subject = rule.subject();
        boolean ofNodes = subject.entity() == EntityKind.NODE;
        String range = ofNodes ? "label+property" : "edge-type+property";
        String type = rule.kind() == RuleKind.RANGE ? range : rule.kind().name().toLowerCase(Locale.ROOT);
        boolean listed = subject.keys().size() > 1 || (ofNodes && rule.kind() == RuleKind.RANGE);
        Object keys = listed ? subject.keys() : subject.keys().getFirst();
        return Map.of("index type", type, "label", subject.label(), "property", keys, "count", count);
    }

    private static Map<String, Object> constraintInfo(Rule rule) {
        Subject subject = rule.subject();
        String type =
                switch (rule.kind()) {
                    case EXISTENCE -> "exists";
                    case PROPERTY_TYPE -> "data_type";
                    case KEY -> "key";
                    default -> "unique";
                };
        Object keys = rule.kind().isUnique() ? subject.keys() : subject.keys().getFirst();
        String dataType = Objects.requireNonNullElse(rule.propertyType(), "");
        return Map.of("constraint type", type, "label", subject.label(), "properties", keys, "data_type", dataType);
    }

    private static String createStatement(Definition definition) {
        Subject subject = definition.subject();
        RuleKind kind = definition.kind();
        boolean ofNodes = subject.entity() == EntityKind.NODE;
        String variable = ofNodes ? "n" : "r";
        String labels = subject.labels().stream().map(ValueText::quoted).collect(Collectors.joining("|"));
        String element = kind == RuleKind.LOOKUP ? variable : variable + ":" + labels;
        String listed =
                subject.keys().stream()
                        .map(key -> variable + "." + ValueText.quoted(key))
                        .collect(Collectors.joining(", "));
        String keys = "(" + listed + ")";
        String ending =
                switch (kind) {
                    case RANGE, TEXT, POINT -> "ON " + keys;
                    case FULLTEXT -> "ON EACH [" + listed + "] " + options(definition);
                    case VECTOR -> "ON " + keys + " " + options(definition);
                    case LOOKUP -> ofNodes ? "ON EACH labels(n)" : "ON EACH type(r)";
                    case UNIQUENESS -> "REQUIRE " + keys + " IS UNIQUE";
                    case KEY -> "REQUIRE " + keys + " IS " + subject.entity() + " KEY";
                    case EXISTENCE -> "REQUIRE " + keys + " IS NOT NULL";
                    case PROPERTY_TYPE -> "REQUIRE " + keys + " IS :: " + definition.rule().propertyType();
                };
        return "CREATE %s %s FOR %s %s"
                .formatted(
                        kind.isConstraint() ? "CONSTRAINT" : kind + " INDEX",
                        ValueText.quoted(definition.name()),
                        ofNodes ? "(" + element + ")" : "()-[" + element + "]-()",
                        ending);
    }

    private static String options(Definition definition) {
        return config(definition).entrySet().stream()
                .map(setting -> ValueText.quoted(setting.getKey()) + ": " + ValueText.literal(setting.getValue()))
                .collect(Collectors.joining(",", "OPTIONS {indexConfig: {", "}}"));
    }
}
