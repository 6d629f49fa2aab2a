package dev.weft.api;

import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;

import org.jspecify.annotations.Nullable;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// Finds columns by name, for all the rows of a result.
final class Header {
    /// So many are searched faster than they are indexed.
    private static final int FEW = 16;

    private static final int NONE = -1;

    final List<String> columns;
    private volatile @Nullable Map<String, Integer> places;

    Header(List<String> columns) {
        this.columns = columns;
    }

    int placeOf(String column) {
        int place = columns.size() <= FEW ? columns.indexOf(column) : placeFor(column);
        if (place == NONE || !columns.get(place).equals(column)) {
            throw missing(column);
        }
        return place;
    }

    /// The column `name`, or else the only one such as `p.name`.
    int placeOfComponent(String name) {
        int place = placeFor(name);
        if (place == NONE) {
            throw missing(name);
        }
        return place;
    }

    boolean hasComponent(String name) {
        return placeFor(name) != NONE;
    }

    private int placeFor(String name) {
        Map<String, Integer> known = places;
        if (known == null) {
            known = index();
            places = known;
        }
        return known.getOrDefault(name, NONE);
    }

    private Map<String, Integer> index() {
        Map<String, Integer> index = new HashMap<>();
        for (int place = 0; place < columns.size(); place++) {
            String column = columns.get(place);
            index.merge(column.substring(column.lastIndexOf('.') + 1), place, (_, _) -> NONE);
        }
        for (int place = 0; place < columns.size(); place++) {
            index.put(columns.get(place), place);
        }
        return index;
    }

    private WeftException missing(String column) {
        return new WeftException(
                ErrorCode.ARGUMENT, "The result has no column '%s'. It has %s.".formatted(column, columns));
    }
}
