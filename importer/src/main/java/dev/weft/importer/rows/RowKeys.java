package dev.weft.importer.rows;

import java.util.LinkedHashMap;
import java.util.Map;

/// The keys that every row of a file has, when it is read as a map.
public final class RowKeys {
    /// Each key, in order, with its place among them.
    public final Map<String, Integer> places;

    /// The field of each place.
    public final int[] fields;

    public RowKeys(RowFile file) {
        Map<String, Integer> columns = file.columns();
        places = LinkedHashMap.newLinkedHashMap(columns.size());
        columns.keySet().forEach(key -> places.put(key, places.size()));
        fields = columns.values().stream().mapToInt(field -> field).toArray();
    }
}
