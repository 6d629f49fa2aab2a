package dev.weft.engine.column;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// Many maps that have much the same keys, such as the rows that a driver sends, as a column for each key.
///
/// One thread fills it, a map at a time, and then [#seal]s it. Each map is then a [MapRow], which any thread may read.
/// It keeps its own keys in its own order, and each value keeps its type.
public final class MapTable {
    public static final int UNKNOWN = -1;

    /// How many cells there may be for each entry. Maps with keys of their own would otherwise take quadratic room.
    private static final int MOST_CELLS_PER_ENTRY = 16;

    private static final class Field {
        final String key;
        final byte[] utf8;
        final Column values = new Column();

        /// The field that came after this one the last time.
        int follower = UNKNOWN;

        /// For the values that are maps themselves.
        @Nullable MapTable inner;

        Field(String key) {
            this.key = key;
            this.utf8 = key.getBytes(UTF_8);
        }
    }

    private final List<Field> fields = new ArrayList<>();
    private final Map<String, Integer> places = new HashMap<>();
    private int rows;
    private long entries;

    /// The places of the keys of the last map, which the next one shares if it can, and of the map being filled.
    private int[] lastLayout = {};

    private int[] layout = new int[8];
    private int layoutSize;

    public int width() {
        return fields.size();
    }

    public int rows() {
        return rows;
    }

    /// The table for a map of `size` entries: this, or else a new one, in which case this is sealed.
    public MapTable withRoomFor(int size) {
        if (((long) width() + size) * (rows + 1) <= MOST_CELLS_PER_ENTRY * (entries + size)) {
            return this;
        }
        seal();
        return new MapTable();
    }

    /// How many columns it has, with those of the tables inside it.
    public long columns() {
        long columns = width();
        for (Field field : fields) {
            columns += field.inner == null ? 0 : field.inner.columns();
        }
        return columns;
    }

    /// Makes room in its [#columns], which spares growing them step by step.
    public void reserve(int expectedRows) {
        for (Field field : fields) {
            field.values.reserve(expectedRows);
            if (field.inner != null) {
                field.inner.reserve(expectedRows);
            }
        }
    }

    /// The place of the next key, if it is the one that earlier maps lead us to expect. Otherwise [#UNKNOWN].
    public int expectedPlace(byte[] utf8, int start, int length) {
        int place =
                layoutSize > 0
                        ? fields.get(layout[layoutSize - 1]).follower
                        : lastLayout.length > 0 ? lastLayout[0] : UNKNOWN;
        if (place == UNKNOWN) {
            return UNKNOWN;
        }
        byte[] key = fields.get(place).utf8;
        return Arrays.equals(key, 0, key.length, utf8, start, start + length) ? place : UNKNOWN;
    }

    /// The place of the next key, which gets one if it is new.
    public int place(String key) {
        int place = places.computeIfAbsent(key, _ -> width());
        if (place == width()) {
            fields.add(new Field(key));
        }
        if (layoutSize > 0) {
            fields.get(layout[layoutSize - 1]).follower = place;
        }
        return place;
    }

    /// Adds a key to the map being filled, and returns the column that its one value must be appended to. A key that
    /// comes twice has the later value.
    public Column addEntry(int place) {
        Column values = fields.get(place).values;
        if (values.size() > rows) {
            values.truncate(rows);
            return values;
        }
        if (layoutSize == layout.length) {
            layout = Arrays.copyOf(layout, 2 * layoutSize);
        }
        layout[layoutSize++] = place;
        return padded(values);
    }

    /// The table for a map of `size` entries that is the value of a key. It is sealed with this one.
    public MapTable inner(int place, int size) {
        Field field = fields.get(place);
        field.inner = field.inner == null ? new MapTable() : field.inner.withRoomFor(size);
        return field.inner;
    }

    /// Ends the map being filled.
    public MapRow finishRow() {
        if (!Arrays.equals(layout, 0, layoutSize, lastLayout, 0, lastLayout.length)) {
            lastLayout = Arrays.copyOf(layout, layoutSize);
        }
        entries += layoutSize;
        layoutSize = 0;
        return new MapRow(this, rows++, lastLayout);
    }

    public void seal() {
        for (Field field : fields) {
            padded(field.values);
            if (field.inner != null) {
                field.inner.seal();
            }
        }
    }

    int find(@Nullable Object key) {
        return places.getOrDefault(key, UNKNOWN);
    }

    String key(int place) {
        return fields.get(place).key;
    }

    /// Null where a map lacks the key.
    Column values(int place) {
        return fields.get(place).values;
    }

    private Column padded(Column values) {
        while (values.size() < rows) {
            values.appendNull();
        }
        return values;
    }
}
