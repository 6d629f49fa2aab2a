package dev.weft.cypher.function.apoc;

import dev.weft.api.Product;
import dev.weft.cypher.function.Call;
import dev.weft.cypher.function.Family;
import dev.weft.cypher.function.entity.Properties;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.value.EntityRef;
import dev.weft.engine.value.ValueText;
import dev.weft.importer.json.JsonText;

import org.jspecify.annotations.Nullable;

import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/// The functions of the APOC library that importers, frameworks and everyday queries call, written from its manual.
public final class ApocFunctions {
    private static final String PATH = "path? :: STRING";

    private ApocFunctions() {}

    public static void declare(Family family) {
        declareJson(family);
        ApocLists.declare(family);
        ApocMaps.declare(family);
        ApocTexts.declare(family);
        ApocDates.declare(family);
        family.add(
                "apoc.version",
                "() :: STRING",
                "The release of APOC that Weft's share of it follows.",
                _ -> Product.NEO4J_VERSION);
        family.add("apoc.create.uuid", "() :: STRING", "A random UUID.", _ -> UUID.randomUUID().toString()).varying();
        family.add(
                        "apoc.any.property",
                        "(object :: ANY, key :: STRING) :: ANY",
                        "A property of a node or a relationship, or an entry of a map.",
                        call -> Properties.of(call.value(0), call.text(1), call.graph()))
                .readingGraph();
        family.add(
                        "apoc.any.properties",
                        "(object :: ANY, keys? :: LIST<STRING>) :: MAP",
                        "The properties of a node, a relationship or a map: all of them, or those with these keys.",
                        ApocFunctions::properties)
                .readingGraph();
        family.add(
                        "apoc.meta.cypher.type",
                        "(value :: ANY) :: STRING",
                        "APOC's name for a value's type, such as `DATE_TIME` or `LIST OF STRING`.",
                        call -> ApocTypes.inFull(call.nullable(0)))
                .seeingNulls();
        family.add(
                        "apoc.meta.cypher.isType",
                        "(value :: ANY, type :: STRING) :: BOOLEAN",
                        "Whether `apoc.meta.cypher.type` gives this name.",
                        call -> ApocTypes.inFull(call.nullable(0)).equalsIgnoreCase(call.text(1)))
                .seeingNulls();
        family.add(
                        "apoc.meta.cypher.types",
                        "(props :: ANY) :: MAP",
                        "APOC's name for the type of each property of a node, a relationship or a map.",
                        ApocFunctions::types)
                .readingGraph();
    }

    private static void declareJson(Family family) {
        family.add(
                        "apoc.convert.toJson",
                        "(value :: ANY) :: STRING",
                        "A value as JSON.",
                        call -> JsonWriting.of(call.nullable(0), call.context(), null))
                .seeingNulls()
                .readingGraph();
        family.add(
                        "apoc.convert.toSortedJsonMap",
                        "(value :: ANY, ignoreCase? :: BOOLEAN) :: STRING",
                        "A value as JSON, with the keys of each map in order. Letter case is ignored by default.",
                        call ->
                                JsonWriting.of(
                                        call.value(0),
                                        call.context(),
                                        call.count() == 1 || call.truth(1)
                                                ? String.CASE_INSENSITIVE_ORDER
                                                : Comparator.naturalOrder()))
                .readingGraph();
        family.add(
                "apoc.convert.fromJsonMap",
                "(map :: STRING, " + PATH + ") :: MAP",
                "The object in a JSON text, or at a path in it.",
                call -> expect(call, parse(call, call.text(0), 1), Map.class, "an object"));
        family.add(
                "apoc.convert.fromJsonList",
                "(list :: STRING, " + PATH + ") :: LIST<ANY>",
                "The array in a JSON text, or at a path in it.",
                call -> expect(call, parse(call, call.text(0), 1), List.class, "an array"));
        family.add(
                        "apoc.convert.getJsonProperty",
                        "(node :: NODE, key :: STRING, " + PATH + ") :: ANY",
                        "The value in a property that holds JSON, or at a path in it.",
                        ApocFunctions::jsonProperty)
                .readingGraph();
        family.add(
                        "apoc.convert.getJsonPropertyMap",
                        "(node :: NODE, key :: STRING, " + PATH + ") :: MAP",
                        "The object in a property that holds JSON, or at a path in it.",
                        call -> expect(call, jsonProperty(call), Map.class, "an object"))
                .readingGraph();
    }

    private static @Nullable Object parse(Call call, String text, int pathIndex) {
        Object document = JsonText.parse(text);
        return call.count() > pathIndex ? JsonPath.select(document, call.text(pathIndex)) : document;
    }

    private static @Nullable Object jsonProperty(Call call) {
        Object stored = call.graph().property(call.as(0, EntityRef.class, "a NODE"), call.text(1));
        return expect(call, stored, String.class, "a property that holds JSON text") instanceof String text
                ? parse(call, text, 2)
                : null;
    }

    private static @Nullable Object expect(Call call, @Nullable Object value, Class<?> type, String expected) {
        if (value != null && !type.isInstance(value)) {
            throw call.failure(
                    ErrorCode.TYPE, "expected %s, but found %s.".formatted(expected, ValueText.describe(value)));
        }
        return value;
    }

    private static Map<?, ?> properties(Call call) {
        Map<?, ?> all = new LinkedHashMap<>(call.entries(0));
        if (call.count() > 1) {
            all.keySet().retainAll(new HashSet<>(call.list(1)));
        }
        return all;
    }

    private static Map<Object, String> types(Call call) {
        Map<Object, String> types = new LinkedHashMap<>();
        call.entries(0).forEach((key, value) -> types.put(key, ApocTypes.inFull(value)));
        return types;
    }
}
