package dev.weft.engine.value;

import org.jspecify.annotations.Nullable;

import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Set;

/// A map that is an array of values, under keys that it shares with others. Expressions make all their maps this way.
public final class ArrayMap extends AbstractMap<String, @Nullable Object> {
    private final MapKeys keys;
    private final @Nullable Object[] values;

    /// It keeps the array, which has a value for each key.
    public ArrayMap(MapKeys keys, @Nullable Object[] values) {
        this.keys = keys;
        this.values = values;
    }

    /// The map itself, or else a copy.
    public static ArrayMap of(Map<?, ?> map) {
        if (map instanceof ArrayMap same) {
            return same;
        }
        List<String> names = new ArrayList<>(map.size());
        @Nullable Object[] values = new Object[map.size()];
        for (Entry<?, ?> entry : map.entrySet()) {
            values[names.size()] = entry.getValue();
            names.add((String) entry.getKey());
        }
        return new ArrayMap(new MapKeys(names), values);
    }

    public List<String> keys() {
        return keys.names();
    }

    /// The entries of both maps. Those of `other` win.
    public ArrayMap with(ArrayMap other) {
        MapKeys both = keys.union(other.keys);
        @Nullable Object[] merged = Arrays.copyOf(values, both.names().size());
        for (int i = 0; i < other.values.length; i++) {
            merged[both.placeOf(other.keys().get(i))] = other.values[i];
        }
        return new ArrayMap(both, merged);
    }

    @Override
    public int size() {
        return values.length;
    }

    @Override
    public boolean containsKey(@Nullable Object key) {
        return keys.placeOf(key) != MapKeys.ABSENT;
    }

    @Override
    public @Nullable Object get(@Nullable Object key) {
        int place = keys.placeOf(key);
        return place == MapKeys.ABSENT ? null : values[place];
    }

    /// In the order of [#keys]. The caller must not change them.
    @Override
    public List<@Nullable Object> values() {
        return Arrays.asList(values);
    }

    @Override
    public Set<Entry<String, @Nullable Object>> entrySet() {
        return new AbstractSet<>() {
            @Override
            public int size() {
                return values.length;
            }

            @Override
            public Iterator<Entry<String, @Nullable Object>> iterator() {
                return new Entries();
            }
        };
    }

    /// The list that sorts in its place: its size, its keys in order, and then their values.
    List<?> parts() {
        MapKeys.Sorted sorted = keys.sorted();
        @Nullable Object[] parts = new Object[2 + values.length];
        parts[0] = (long) values.length;
        parts[1] = sorted.names();
        for (int i = 0; i < values.length; i++) {
            parts[2 + i] = values[sorted.places().get(i)];
        }
        return Arrays.asList(parts);
    }

    private final class Entries implements Iterator<Entry<String, @Nullable Object>> {
        private int place;

        @Override
        public boolean hasNext() {
            return place < values.length;
        }

        @Override
        public Entry<String, @Nullable Object> next() {
            if (!hasNext()) {
                throw new NoSuchElementException();
            }
            return new SimpleImmutableEntry<String, @Nullable Object>(keys().get(place), values[place++]);
        }
    }
}
