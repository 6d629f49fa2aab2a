package dev.weft.importer.json;

import com.fasterxml.jackson.core.JsonParser;

import dev.weft.engine.value.ArrayMap;
import dev.weft.engine.value.MapKeys;

import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/// Reads objects as maps. One that has the keys of the object before shares them, so they are checked only once.
final class WholeObjects {
    private final List<String> names = new ArrayList<>();
    private final List<@Nullable Object> values = new ArrayList<>();
    private @Nullable MapKeys keys;

    /// Reads the object that the parser is at the start of, which is the innermost of `depth` lists and maps.
    ArrayMap read(JsonParser parser, int depth) throws IOException {
        names.clear();
        values.clear();
        for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
            parser.nextToken();
            names.add(key);
            values.add(JsonValues.box(parser, depth));
        }
        if (keys == null || !names.equals(keys.names())) {
            Set<String> seen = HashSet.newHashSet(names.size());
            for (String key : names) {
                if (!seen.add(JsonValues.wellFormed(key))) {
                    throw JsonValues.repeated(key);
                }
            }
            keys = new MapKeys(names);
        }
        return new ArrayMap(keys, values.toArray());
    }
}
