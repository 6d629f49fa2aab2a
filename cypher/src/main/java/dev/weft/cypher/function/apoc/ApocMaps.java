package dev.weft.cypher.function.apoc;

import dev.weft.cypher.function.Call;
import dev.weft.cypher.function.Family;
import dev.weft.cypher.function.Rule;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.value.EntityRef;
import dev.weft.engine.value.ValueText;

import org.jspecify.annotations.Nullable;

import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/// `apoc.map.*`. A node or a relationship serves as the map of its properties, and null as an empty one.
final class ApocMaps {
    private static final String MAP = "(map :: MAP, ";

    private ApocMaps() {}

    static void declare(Family family) {
        add(
                family,
                "merge",
                "(map1 :: MAP, map2 :: MAP)",
                "The entries of both. The second's win.",
                call -> merge(call, Arrays.asList(call.nullable(0), call.nullable(1))));
        add(
                family,
                "mergeList",
                "(maps :: LIST<MAP>)",
                "The entries of all. The last win.",
                call -> merge(call, ApocLists.elements(call, 0)));
        add(
                family,
                "setKey",
                MAP + "key :: STRING, value :: ANY)",
                "The map with an entry added or replaced.",
                call ->
                        merge(
                                call,
                                Arrays.asList(
                                        call.nullable(0), Collections.singletonMap(call.text(1), call.nullable(2)))));
        add(
                family,
                "removeKey",
                MAP + "key :: STRING)",
                "The map without a key.",
                call -> without(call, List.of(call.text(1))));
        add(
                family,
                "removeKeys",
                MAP + "keys :: LIST<STRING>)",
                "The map without some keys.",
                call -> without(call, ApocLists.elements(call, 1)));
        add(
                family,
                "clean",
                MAP + "keys :: LIST<STRING>, values :: LIST<ANY>)",
                "The map without some keys, some values, and nulls. A text also stands for the number or the boolean that it spells.",
                ApocMaps::clean);
        add(
                family,
                "fromPairs",
                "(pairs :: LIST<LIST<ANY>>)",
                "A map from lists of a key and a value. Those without a key are left out.",
                ApocMaps::fromPairs);
        add(
                family,
                "fromLists",
                "(keys :: LIST<STRING>, values :: LIST<ANY>)",
                "A map from each key to the value in its place.",
                ApocMaps::fromLists);
    }

    private static void add(Family family, String name, String parameters, String description, Rule rule) {
        family.add("apoc.map." + name, parameters + " :: MAP", description, rule).seeingNulls().readingGraph();
    }

    private static Map<Object, @Nullable Object> merge(Call call, List<?> maps) {
        Map<Object, @Nullable Object> merged = new LinkedHashMap<>();
        for (Object map : maps) {
            switch (map) {
                case null -> {}
                case Map<?, ?> entries -> entries.forEach(merged::put);
                case EntityRef entity -> merged.putAll(call.graph().properties(entity));
                default ->
                        throw call.failure(ErrorCode.TYPE, "expected a MAP, but got " + ValueText.describe(map) + ".");
            }
        }
        return merged;
    }

    private static Map<Object, @Nullable Object> without(Call call, List<?> keys) {
        Map<Object, @Nullable Object> map = merge(call, Collections.singletonList(call.nullable(0)));
        keys.forEach(map::remove);
        return map;
    }

    private static Map<?, ?> clean(Call call) {
        Map<Object, @Nullable Object> map = without(call, ApocLists.elements(call, 1));
        Set<ApocLists.Key> unwanted = ApocLists.set(call, 2);
        map.values()
                .removeIf(
                        value ->
                                value == null
                                        || unwanted.contains(new ApocLists.Key(value))
                                        || ((value instanceof Number || value instanceof Boolean)
                                                && unwanted.contains(new ApocLists.Key(value.toString()))));
        return map;
    }

    private static Map<?, ?> fromPairs(Call call) {
        Map<String, @Nullable Object> map = new LinkedHashMap<>();
        for (Object element : ApocLists.elements(call, 0)) {
            if (!(element instanceof List<?> pair)) {
                throw call.mismatch(0, "a LIST of pairs");
            }
            if (!pair.isEmpty() && pair.getFirst() != null) {
                map.put(key(call, pair.getFirst()), pair.size() > 1 ? pair.get(1) : null);
            }
        }
        return map;
    }

    private static Map<?, ?> fromLists(Call call) {
        List<?> keys = ApocLists.elements(call, 0);
        List<?> values = ApocLists.elements(call, 1);
        if (keys.size() != values.size()) {
            throw call.failure(
                    ErrorCode.ARGUMENT, "there are %d keys, but %d values.".formatted(keys.size(), values.size()));
        }
        Map<String, @Nullable Object> map = new LinkedHashMap<>();
        for (int at = 0; at < keys.size(); at++) {
            map.put(key(call, keys.get(at)), values.get(at));
        }
        return map;
    }

    private static String key(Call call, @Nullable Object given) {
        String key = given == null ? null : ValueText.scalar(given);
        if (key == null) {
            throw call.failure(ErrorCode.TYPE, "expected a key, but got " + ValueText.describe(given) + ".");
        }
        return key;
    }
}
