package dev.weft.cypher.catalog;

import dev.weft.api.Product;
import dev.weft.cypher.function.Category;
import dev.weft.cypher.function.Declaration;
import dev.weft.cypher.procedure.Procedure;
import dev.weft.cypher.procedure.ServerFacts;
import dev.weft.cypher.procedure.builtin.Procedures;
import dev.weft.engine.value.ValueText;

import org.jspecify.annotations.Nullable;

import java.time.Instant;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/// The rows of the listings, each a map from a column's name. A column that is left out is null.
public final class CatalogListing {
    private CatalogListing() {}

    /// Those whose `isBuiltIn` is among these values, or all if there are none. As in Neo4j, APOC's are not built in.
    public static List<Map<String, Object>> functions(List<@Nullable Object> builtIn) {
        return FunctionEntry.all().stream()
                .map(CatalogListing::function)
                .filter(row -> builtIn.isEmpty() || builtIn.contains(row.get("isBuiltIn")))
                .toList();
    }

    /// Those with these names, each a string or a list of them, or all if there are no names.
    public static List<Map<String, Object>> settings(List<@Nullable Object> names, List<ServerFacts.Setting> settings) {
        List<?> wanted =
                names.stream().flatMap(name -> name instanceof List<?> list ? list.stream() : Stream.of(name)).toList();
        return settings.stream()
                .filter(setting -> names.isEmpty() || wanted.contains(setting.name()))
                .map(
                        setting ->
                                Map.<String, Object>of(
                                        "name",
                                        setting.name(),
                                        "value",
                                        setting.value(),
                                        "description",
                                        setting.description(),
                                        "isDynamic",
                                        false,
                                        "isDeprecated",
                                        false))
                .toList();
    }

    public static List<Map<String, Object>> procedures(Procedures procedures) {
        return procedures.all().stream().map(CatalogListing::procedure).toList();
    }

    /// Those with these names, or all of them if there are no names.
    public static List<Map<String, Object>> databases(List<@Nullable Object> names, ServerFacts facts) {
        return Stream.of(Product.DATABASE, Product.SYSTEM_DATABASE)
                .filter(
                        name ->
                                names.isEmpty()
                                        || names.stream()
                                                .anyMatch(
                                                        wanted ->
                                                                wanted instanceof String text
                                                                        && text.equalsIgnoreCase(name)))
                .map(name -> database(name, facts))
                .toList();
    }

    private static Map<String, Object> function(FunctionEntry function) {
        Declaration declaration = Declaration.parse(function.signature());
        Map<String, Object> row = routine(declaration.name(), function.signature(), function.description());
        row.put("category", function.category().title());
        row.put("isBuiltIn", function.category() != Category.APOC);
        row.put("aggregating", function.category() == Category.AGGREGATING);
        row.put(
                "argumentDescription",
                declaration.parameters().stream().map(each -> field(each.name(), each.type())).toList());
        row.put("returnDescription", declaration.result());
        return row;
    }

    private static Map<String, Object> procedure(Procedure procedure) {
        Map<String, Object> row = routine(procedure.name(), procedure.signature(), procedure.description());
        row.put("mode", procedure.mode().name());
        row.put("worksOnSystem", procedure.mode() == Procedure.Mode.DBMS || procedure.mode() == Procedure.Mode.READ);
        row.put("admin", false);
        row.put("argumentDescription", procedure.parameters().stream().map(CatalogListing::field).toList());
        row.put("returnDescription", procedure.outputs().stream().map(CatalogListing::field).toList());
        row.put("option", Map.of("deprecated", false));
        return row;
    }

    private static Map<String, Object> routine(String name, String signature, String description) {
        return new HashMap<>(
                Map.of("name", name, "signature", signature, "description", description, "isDeprecated", false));
    }

    private static Map<String, Object> field(Procedure.Field field) {
        Map<String, Object> described = field(field.name(), field.type());
        if (field.defaultValue() != null) {
            described.put("default", ValueText.literal(field.defaultValue()));
        }
        return described;
    }

    private static Map<String, Object> field(String name, String type) {
        return new HashMap<>(
                Map.of("name", name, "type", type, "description", name + " :: " + type, "isDeprecated", false));
    }

    private static Map<String, Object> database(String name, ServerFacts facts) {
        boolean home = name.equals(Product.DATABASE);
        Map<String, Object> row = new HashMap<>();
        row.put("name", name);
        row.put("type", home ? "standard" : "system");
        row.put("aliases", List.of());
        row.put("access", "read-write");
        row.put("role", "primary");
        row.put("writer", true);
        row.put("requestedStatus", "online");
        row.put("currentStatus", "online");
        row.put("statusMessage", "");
        row.put("default", home);
        row.put("home", home);
        if (home) {
            row.put("databaseID", facts.identity().toString());
        }
        row.put("currentPrimariesCount", 1L);
        row.put("currentSecondariesCount", 0L);
        row.put("creationTime", facts.identity().created().atZone(ZoneOffset.UTC));
        row.put("lastStartTime", Instant.ofEpochMilli(facts.startMillis()).atZone(ZoneOffset.UTC));
        row.put("replicationLag", 0L);
        row.put("options", Map.of());
        row.put("constituents", List.of());
        return row;
    }
}
