package dev.weft.cypher.function.apoc;

import dev.weft.cypher.function.Call;
import dev.weft.cypher.function.Family;
import dev.weft.cypher.function.Rule;
import dev.weft.cypher.function.ScalarFunction;
import dev.weft.cypher.function.Sizes;
import dev.weft.cypher.function.entity.Properties;
import dev.weft.engine.value.Equality;
import dev.weft.engine.value.Ordering;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// `apoc.coll.*`. Elements are the same if DISTINCT says so, and keep the order in which they first come.
final class ApocLists {
    private static final String LIST = "(coll :: LIST<ANY>) :: ";
    private static final String TWO_LISTS = "(list1 :: LIST<ANY>, list2 :: LIST<ANY>) :: ";
    private static final String AND_VALUE = "(coll :: LIST<ANY>, value :: ANY) :: ";

    /// An element of a set.
    record Key(@Nullable Object value) {
        @Override
        public boolean equals(Object other) {
            return other instanceof Key that && Equality.equivalent(value, that.value);
        }

        @Override
        public int hashCode() {
            return Long.hashCode(Equality.hash(value));
        }
    }

    private ApocLists() {}

    static void declare(Family family) {
        family.add("apoc.coll.toSet", LIST + "LIST<ANY>", "Each element once.", call -> values(set(call, 0).stream()));
        add(
                family,
                "union",
                TWO_LISTS + "LIST<ANY>",
                "Each element of either list, once. If one is null, the other as it is.",
                ApocLists::union);
        add(
                family,
                "intersection",
                TWO_LISTS + "LIST<ANY>",
                "Each element that both lists have, once.",
                call -> values(set(call, 0).stream().filter(set(call, 1)::contains)));
        add(
                family,
                "subtract",
                TWO_LISTS + "LIST<ANY>",
                "Each element that only the first list has, once. If either is null, the first as it is.",
                ApocLists::subtract);
        add(
                family,
                "containsAll",
                TWO_LISTS + "BOOLEAN",
                "Whether the first list has every element of the second. An empty list has nothing, and none has null.",
                ApocLists::containsAll);
        add(
                family,
                "contains",
                AND_VALUE + "BOOLEAN",
                "Whether the list has the value, which is not null.",
                call -> indexOf(call) >= 0);
        add(
                family,
                "indexOf",
                AND_VALUE + "INTEGER",
                "Where the value first is, or -1 if it is absent or null.",
                ApocLists::indexOf);
        add(
                family,
                "frequencies",
                LIST + "LIST<MAP>",
                "A map with `item` and `count` for each distinct element.",
                ApocLists::frequencies);
        add(
                family,
                "sort",
                LIST + "LIST<ANY>",
                "The elements in ascending order.",
                call -> elements(call, 0).stream().sorted(Ordering::compare).toList());
        add(
                        family,
                        "sortMaps",
                        "(list :: LIST<MAP>, prop :: STRING) :: LIST<ANY>",
                        "Maps by a key: descending, or ascending if `^` is before it. Those without it count as the least.",
                        ApocLists::sortMaps)
                .readingGraph();
        add(
                family,
                "min",
                LIST + "ANY",
                "The least element.",
                call -> present(call).min(Ordering::compare).orElse(null));
        add(
                family,
                "max",
                LIST + "ANY",
                "The greatest element.",
                call -> present(call).max(Ordering::compare).orElse(null));
        add(
                family,
                "sum",
                LIST + "FLOAT",
                "The sum of the numbers, or null if there are none.",
                call -> summary(call, DoubleSummaryStatistics::getSum));
        add(
                family,
                "avg",
                LIST + "FLOAT",
                "The mean of the numbers, or null if there are none.",
                call -> summary(call, DoubleSummaryStatistics::getAverage));
        add(
                family,
                "flatten",
                "(coll :: LIST<ANY>, recursive? :: BOOLEAN) :: LIST<ANY>",
                "Puts the elements of inner lists in their place: one level deep, or at any depth.",
                call ->
                        flatten(
                                call,
                                elements(call, 0),
                                call.count() > 1 && call.truth(1) ? Integer.MAX_VALUE : 1,
                                new ArrayList<>()));
        family.add(
                "apoc.coll.zip",
                TWO_LISTS + "LIST<ANY>",
                "Pairs each element of the first list with the one in its place in the second, or with null. An empty list gives no pairs.",
                call -> elements(call, 1).isEmpty() ? List.of() : zip(elements(call, 0), elements(call, 1)));
        family.add(
                "apoc.coll.pairsMin",
                LIST + "LIST<ANY>",
                "Each element paired with the next.",
                call -> {
                    List<?> list = elements(call, 0);
                    return list.isEmpty() ? list : zip(list.subList(0, list.size() - 1), list.subList(1, list.size()));
                });
    }

    /// A null list has none.
    static List<?> elements(Call call, int index) {
        List<?> list = call.nullable(index) == null ? List.of() : call.list(index);
        Sizes.checkList(list.size());
        return list;
    }

    static Set<Key> set(Call call, int index) {
        return elements(call, index).stream().map(Key::new).collect(Collectors.toCollection(LinkedHashSet::new));
    }

    private static ScalarFunction add(Family family, String name, String signature, String description, Rule rule) {
        return family.add("apoc.coll." + name, signature, description, rule).seeingNulls();
    }

    private static List<?> values(Stream<Key> keys) {
        return keys.map(Key::value).toList();
    }

    private static Stream<?> present(Call call) {
        return elements(call, 0).stream().filter(Objects::nonNull);
    }

    private static @Nullable List<?> union(Call call) {
        if (call.nullable(0) == null || call.nullable(1) == null) {
            return asGiven(call, call.nullable(0) == null ? 1 : 0);
        }
        return values(Stream.concat(set(call, 0).stream(), set(call, 1).stream()).distinct());
    }

    private static @Nullable List<?> subtract(Call call) {
        if (call.nullable(0) == null || call.nullable(1) == null) {
            return asGiven(call, 0);
        }
        return values(set(call, 0).stream().filter(Predicate.not(set(call, 1)::contains)));
    }

    private static @Nullable List<?> asGiven(Call call, int index) {
        return call.nullable(index) == null ? null : call.list(index);
    }

    private static boolean containsAll(Call call) {
        Set<Key> held = set(call, 0);
        return !held.isEmpty()
                && call.nullable(1) != null
                && elements(call, 1).stream().allMatch(value -> value != null && held.contains(new Key(value)));
    }

    private static long indexOf(Call call) {
        List<?> list = elements(call, 0);
        return IntStream.range(0, list.size())
                .filter(at -> list.get(at) != null && Equality.equivalent(list.get(at), call.nullable(1)))
                .findFirst()
                .orElse(-1);
    }

    private static List<?> frequencies(Call call) {
        Map<Key, Long> counts = new LinkedHashMap<>();
        elements(call, 0).forEach(element -> counts.merge(new Key(element), 1L, Long::sum));
        List<Map<String, @Nullable Object>> maps = new ArrayList<>();
        counts.forEach(
                (key, count) -> {
                    Map<String, @Nullable Object> map = new LinkedHashMap<>();
                    map.put("item", key.value());
                    map.put("count", count);
                    maps.add(map);
                });
        return maps;
    }

    private static List<?> sortMaps(Call call) {
        boolean ascending = call.text(1).startsWith("^");
        String key = call.text(1).substring(ascending ? 1 : 0);
        Comparator<Object> order =
                Comparator.<Object, @Nullable Object>comparing(
                        map -> Properties.of(map, key, call.graph()), Comparator.nullsFirst(Ordering::compare));
        return elements(call, 0).stream().sorted(ascending ? order : order.reversed()).toList();
    }

    private static @Nullable Double summary(Call call, ToDoubleFunction<DoubleSummaryStatistics> figure) {
        var numbers = new DoubleSummaryStatistics();
        present(call)
                .forEach(
                        element -> {
                            if (!(element instanceof Number number)) {
                                throw call.mismatch(0, "a LIST of numbers");
                            }
                            numbers.accept(number.doubleValue());
                        });
        return numbers.getCount() == 0 ? null : figure.applyAsDouble(numbers);
    }

    private static List<?> flatten(Call call, List<?> list, int depth, List<@Nullable Object> flat) {
        call.context().cancellation().check();
        for (Object element : list) {
            if (depth > 0 && element instanceof List<?> inner) {
                flatten(call, inner, depth - 1, flat);
            } else {
                Sizes.checkList(flat.size() + 1L);
                flat.add(element);
            }
        }
        return flat;
    }

    private static List<?> zip(List<?> first, List<?> second) {
        return IntStream.range(0, first.size())
                .mapToObj(
                        at ->
                                Arrays.<@Nullable Object>asList(
                                        first.get(at), at < second.size() ? second.get(at) : null))
                .toList();
    }
}
