package dev.weft.engine.value;

import org.jspecify.annotations.Nullable;

import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/// The keys that many [ArrayMap]s share, in order. Any thread may use them.
public final class MapKeys {
    static final int ABSENT = -1;

    private static final int MOST_SEARCHED = 8;

    /// The keys in the order by which maps compare, and the place of each.
    record Sorted(List<String> names, List<Integer> places) {}

    private record Union(MapKeys other, MapKeys both) {}

    private final List<String> names;

    // Each is made when it is first wanted. Threads that race make equal ones.
    private volatile @Nullable Map<String, Integer> places;
    private @Nullable Sorted sorted;
    private @Nullable Union lastUnion;

    /// No name may come twice.
    public MapKeys(Collection<String> names) {
        this.names = List.copyOf(names);
    }

    public List<String> names() {
        return names;
    }

    int placeOf(@Nullable Object key) {
        if (names.size() <= MOST_SEARCHED) {
            return key == null ? ABSENT : names.indexOf(key);
        }
        Map<String, Integer> known = places;
        if (known == null) {
            known = HashMap.newHashMap(names.size());
            for (String name : names) {
                known.put(name, known.size());
            }
            places = known;
        }
        return known.getOrDefault(key, ABSENT);
    }

    Sorted sorted() {
        Sorted known = sorted;
        if (known == null) {
            List<String> inOrder = names.stream().sorted(Ordering::compare).toList();
            known = new Sorted(inOrder, inOrder.stream().map(this::placeOf).toList());
            sorted = known;
        }
        return known;
    }

    /// These keys, and then those of the others that are new.
    MapKeys union(MapKeys other) {
        Union known = lastUnion;
        if (known == null || known.other != other) {
            Set<String> both = new LinkedHashSet<>(names);
            both.addAll(other.names);
            known = new Union(other, both.size() == names.size() ? this : new MapKeys(both));
            lastUnion = known;
        }
        return known.both;
    }
}
