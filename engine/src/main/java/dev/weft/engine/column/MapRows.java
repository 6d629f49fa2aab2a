package dev.weft.engine.column;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

import java.util.Arrays;
import java.util.BitSet;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;

/// Reads a run of maps a key at a time, with no boxing. They are of one [MapTable], or else are the [ListElements] of
/// their column. It is reused, and belongs to one thread.
public final class MapRows {
    private static final int[] NONE = {};

    private @Nullable MapTable table;
    private @Nullable ListElements elements;

    /// Of each map: its row of the table, or the first of its elements.
    private int[] indexes = NONE;

    private int[][] layouts = {};
    private int[] shifted = NONE;
    private int size;

    /// The places of the keys that any of the maps has.
    private final BitSet places = new BitSet(0);

    /// Takes the rows of `maps` from `from` on, for as long as they come from one table, and returns how many that is.
    public int open(Column maps, int from) {
        size = 0;
        elements = maps.lists();
        if (elements != null) {
            return elements.keys == null ? 0 : openElements(maps, from);
        }
        if (maps.kind() != ColumnKind.OBJECT || from == maps.size() || !(maps.get(from) instanceof MapRow first)) {
            return 0;
        }
        indexes = indexes.length < maps.size() ? new int[maps.size()] : indexes;
        layouts = layouts.length < maps.size() ? new int[maps.size()][] : layouts;
        table = first.table;
        places.clear();
        int[] layout = addKeys(first);
        while (from + size < maps.size() && maps.get(from + size) instanceof MapRow row && row.table == table) {
            if (!Arrays.equals(row.layout, layout)) {

                layout = addKeys(row);
            }
            layouts[size] = layout;
            indexes[size++] = row.index;
        }
        return size;
    }

    /// Makes `out` the maps' values for a key. It borrows their text.
    public void read(String key, Column out) {
        if (elements != null) {
            readElements(elements, key, out);
            return;
        }
        int place = requireNonNull(table).find(key);
        if (place == MapTable.UNKNOWN) {
            out.fill(null, size);
        } else {
            out.gather(table.values(place), indexes, size);
        }
    }

    /// Visits each key that any of the maps has.
    public void forEachKey(Consumer<String> visitor) {
        if (elements != null) {
            requireNonNull(elements.keys).keySet().forEach(visitor);
            return;
        }
        for (int place = places.nextSetBit(0); place >= 0; place = places.nextSetBit(place + 1)) {
            visitor.accept(requireNonNull(table).key(place));
        }
    }

    /// Visits the key and the number of the map for each entry whose value is null.
    public void forEachNull(ObjIntConsumer<String> visitor) {
        if (elements != null) {
            Column values = elements.values;
            requireNonNull(elements.keys)
                    .forEach(
                            (key, place) -> {
                                for (int i = 0; values.hasNulls() && i < size; i++) {
                                    if (values.isNull(indexes[i] + place)) {
                                        visitor.accept(key, i);
                                    }
                                }
                            });
            return;
        }
        MapTable columns = requireNonNull(table);
        boolean any = places.stream().anyMatch(place -> columns.values(place).hasNulls());
        for (int i = 0; any && i < size; i++) {
            for (int place : layouts[i]) {
                if (columns.values(place).isNull(indexes[i])) {
                    visitor.accept(columns.key(place), i);
                }
            }
        }
    }

    private int openElements(Column maps, int from) {
        if (shifted.length < maps.size()) {
            indexes = new int[maps.size()];
            shifted = new int[maps.size()];
        }
        while (from + size < maps.size() && !maps.isNull(from + size)) {
            indexes[size] = Slice.start(maps.words()[from + size]);
            size++;
        }
        return size;
    }

    private void readElements(ListElements named, String key, Column out) {
        Integer place = requireNonNull(named.keys).get(key);
        if (place == null) {
            out.fill(null, size);
            return;
        }
        for (int i = 0; i < size; i++) {
            shifted[i] = indexes[i] + place;
        }
        out.gather(named.values, shifted, size);
    }

    private int[] addKeys(MapRow row) {
        for (int place : row.layout) {
            places.set(place);
        }
        return row.layout;
    }
}
