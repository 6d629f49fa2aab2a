package dev.weft.engine.column;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

import java.util.Arrays;
import java.util.BitSet;
import java.util.function.Consumer;

/// Reads a run of maps from one [MapTable] a key at a time, with no boxing. It is reused, and belongs to one thread.
public final class MapRows {
    private static final int[] NONE = {};

    private @Nullable MapTable table;
    private int[] indexes = NONE;
    private int size;

    /// The places of the keys that any of the maps has.
    private final BitSet places = new BitSet(0);

    /// Takes the rows of `maps` from `from` on, for as long as they come from one table, and returns how many that is.
    ///
    /// @param sameKeys whether to stop at a map whose keys are not those of the first, too
    public int open(Column maps, int from, boolean sameKeys) {
        size = 0;
        if (maps.kind() != ColumnKind.OBJECT || from == maps.size() || !(maps.get(from) instanceof MapRow first)) {
            return 0;
        }
        if (indexes.length < maps.size()) {
            indexes = new int[maps.size()];
        }
        table = first.table;
        places.clear();
        int[] layout = addKeys(first);
        while (from + size < maps.size() && maps.get(from + size) instanceof MapRow row && row.table == table) {
            if (!Arrays.equals(row.layout, layout)) {
                if (sameKeys && !hasSameKeys(row, first)) {
                    break;
                }
                layout = addKeys(row);
            }
            indexes[size++] = row.index;
        }
        return size;
    }

    /// Makes `out` the maps' values for a key. It borrows their text.
    public void read(String key, Column out) {
        int place = requireNonNull(table).find(key);
        if (place == MapTable.UNKNOWN) {
            out.fill(null, size);
        } else {
            out.gather(table.values(place), indexes, size);
        }
    }

    /// Visits each key that any of the maps has.
    public void forEachKey(Consumer<String> visitor) {
        for (int place = places.nextSetBit(0); place >= 0; place = places.nextSetBit(place + 1)) {
            visitor.accept(requireNonNull(table).key(place));
        }
    }

    private int[] addKeys(MapRow row) {
        for (int place : row.layout) {
            places.set(place);
        }
        return row.layout;
    }

    private boolean hasSameKeys(MapRow row, MapRow first) {
        return row.size() == first.size() && Arrays.stream(row.layout).allMatch(places::get);
    }
}
