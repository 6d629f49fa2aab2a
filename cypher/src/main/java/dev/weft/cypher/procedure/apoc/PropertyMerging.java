package dev.weft.cypher.procedure.apoc;

import dev.weft.cypher.function.text.BoundedRegex;
import dev.weft.cypher.procedure.Options;
import dev.weft.engine.value.Lists;
import dev.weft.engine.value.ValueText;
import dev.weft.engine.value.ValueType;
import dev.weft.engine.work.Cancellation;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/// How `apoc.refactor.mergeNodes` makes one map of the properties of several nodes or relationships.
final class PropertyMerging {
    enum Strategy {
        /// The first value stays.
        DISCARD,
        /// The last value stays.
        OVERWRITE,
        OVERRIDE,
        /// The distinct values make a list.
        COMBINE
    }

    private static final String SETTING = "properties";

    private final Map<String, Strategy> byKey = new HashMap<>();
    private final Map<BoundedRegex, Strategy> byPattern = new LinkedHashMap<>();
    private final Strategy otherwise;
    private final boolean keepsSingleLists;

    /// @param unset what applies if the settings name no strategy
    PropertyMerging(Options options, Strategy unset, Cancellation cancellation) {
        keepsSingleLists = options.truth("singleElementAsArray", false);
        if (options.entries().get(SETTING) instanceof Map<?, ?> entries) {
            otherwise = Strategy.OVERWRITE;
            // A map's entries have no order, so the longest pattern is taken for the most particular.
            for (String key :
                    entries.keySet().stream()
                            .map(String.class::cast)
                            .sorted(Comparator.comparingInt(String::length).reversed())
                            .toList()) {
                Strategy strategy = new Options(entries).choice(key, otherwise);
                byKey.put(key, strategy);
                byPattern.put(new BoundedRegex(key, cancellation), strategy);
            }
        } else {
            otherwise = options.choice(SETTING, unset);
        }
    }

    Map<String, Object> merge(List<Map<String, Object>> maps) {
        Map<String, List<Object>> values = new LinkedHashMap<>();
        maps.forEach(
                map -> map.forEach((key, value) -> values.computeIfAbsent(key, _ -> new ArrayList<>()).add(value)));
        Map<String, Object> merged = new LinkedHashMap<>();
        values.forEach(
                (key, all) ->
                        merged.put(
                                key,
                                switch (all.size() == 1 ? Strategy.DISCARD : strategyFor(key)) {
                                    case DISCARD -> all.getFirst();
                                    case OVERWRITE, OVERRIDE -> all.getLast();
                                    case COMBINE -> combine(all);
                                }));
        return merged;
    }

    private Strategy strategyFor(String key) {
        Strategy named = byKey.get(key);
        return named != null
                ? named
                : byPattern.entrySet().stream()
                        .filter(entry -> entry.getKey().matches(key))
                        .map(Map.Entry::getValue)
                        .findFirst()
                        .orElse(otherwise);
    }

    /// A stored list has one type, so values of several become text.
    private Object combine(List<Object> values) {
        List<?> distinct =
                values.stream()
                        .flatMap(value -> Lists.isList(value) ? Lists.elements(value).stream() : Stream.of(value))
                        .distinct()
                        .toList();
        if (distinct.size() == 1 && !keepsSingleLists) {
            return distinct.getFirst();
        }
        boolean alike =
                distinct.stream().allMatch(Number.class::isInstance)
                        || distinct.stream().map(ValueType::of).distinct().count() == 1;
        return alike ? distinct : distinct.stream().map(ValueText::scalar).distinct().toList();
    }
}
