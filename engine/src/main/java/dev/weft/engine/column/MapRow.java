package dev.weft.engine.column;

import dev.weft.engine.value.MapView;

import org.jspecify.annotations.Nullable;

import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.Arrays;
import java.util.Iterator;
import java.util.Set;

/// One map of a [MapTable]. Operators read many at once through [MapRows]; read as a `Map`, it boxes its values.
public final class MapRow extends AbstractMap<String, @Nullable Object> implements MapView {
    final MapTable table;
    final int index;

    /// The places of its keys, in order.
    final int[] layout;

    MapRow(MapTable table, int index, int[] layout) {
        this.table = table;
        this.index = index;
        this.layout = layout;
    }

    @Override
    public int size() {
        return layout.length;
    }

    @Override
    public @Nullable Object get(@Nullable Object key) {
        int place = table.find(key);
        return place == MapTable.UNKNOWN ? null : table.values(place).get(index);
    }

    @Override
    public boolean containsKey(@Nullable Object key) {
        int place = table.find(key);
        return place != MapTable.UNKNOWN
                && (!table.values(place).isNull(index) || Arrays.stream(layout).anyMatch(own -> own == place));
    }

    @Override
    public Set<Entry<String, @Nullable Object>> entrySet() {
        return new AbstractSet<>() {
            @Override
            public int size() {
                return layout.length;
            }

            @Override
            public Iterator<Entry<String, @Nullable Object>> iterator() {
                return Arrays.stream(layout).mapToObj(MapRow.this::entry).iterator();
            }
        };
    }

    private Entry<String, @Nullable Object> entry(int place) {
        return new SimpleImmutableEntry<String, @Nullable Object>(table.key(place), table.values(place).get(index));
    }
}
