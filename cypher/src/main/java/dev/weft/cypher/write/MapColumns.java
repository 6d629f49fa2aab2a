package dev.weft.cypher.write;

import dev.weft.engine.column.Column;
import dev.weft.engine.column.MapRows;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.graph.GraphReader;
import dev.weft.engine.property.PropertyColumns;
import dev.weft.engine.token.Names;
import dev.weft.engine.value.EntityRef;
import dev.weft.engine.value.ValueText;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/// Takes maps that are only known at run time apart, into a column for each key. A node or a relationship stands for
/// its properties.
final class MapColumns {
    /// Rows with keys of their own would otherwise make a column for each, nearly all null.
    private static final int MOST_NEW_KEYS = 128;

    private record Entries(Column values, BitSet nullsGiven) {}

    private final GraphReader graph;
    private final Names tokens;
    private final Map<String, Entries> byName = new LinkedHashMap<>();
    private final List<Entries> spare = new ArrayList<>();
    private final MapRows tableRows = new MapRows();

    MapColumns(Writing writing) {
        this.graph = writing.context().functions().graph();
        this.tokens = writing.writer().tokens().keys();
    }

    /// Fills `out` with the rows from `from` on, as many as go well together, and returns the row after them.
    int take(Column maps, int from, PropertyColumns out) {
        byName.clear();
        int row = from + tableRows.open(maps, from);
        if (row > from) {
            tableRows.forEachKey(name -> tableRows.read(name, entriesOf(name).values));
            tableRows.forEachNull((name, at) -> entriesOf(name).nullsGiven.set(at));
        } else {
            row = from == 0 && tryReadEntities(maps) ? maps.size() : takeApart(maps, from);
        }
        out.clear();
        for (Map.Entry<String, Entries> entry : byName.entrySet()) {
            Entries entries = entry.getValue();
            out.put(tokens.intern(entry.getKey()), pad(entries.values, row - from), entries.nullsGiven);
        }
        return row;
    }

    private boolean tryReadEntities(Column entities) {
        if (entities.hasNulls() || !entities.kind().isEntity()) {
            return false;
        }
        List<String> keys = graph.possibleKeys(entities);
        if (keys.size() > MOST_NEW_KEYS && keys.size() > MOST_NEW_KEYS + asMap(entities.get(0)).size()) {
            return false;
        }
        keys.forEach(key -> graph.readProperty(entities, key, entriesOf(key).values));
        return true;
    }

    private int takeApart(Column maps, int from) {
        int row = from;
        for (int mostKeys = 0; row < maps.size() && byName.size() <= mostKeys + MOST_NEW_KEYS; row++) {
            Map<?, ?> map = asMap(maps.get(row));
            mostKeys = Math.max(mostKeys, map.size());
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                Entries entries = entriesOf((String) entry.getKey());
                pad(entries.values, row - from).append(entry.getValue());
                if (entry.getValue() == null) {
                    entries.nullsGiven.set(row - from);
                }
            }
        }
        return row;
    }

    private Map<?, ?> asMap(@Nullable Object value) {
        return switch (value) {
            case Map<?, ?> map -> map;
            case EntityRef entity -> graph.properties(entity);
            case null, default ->
                    throw new WeftException(
                            ErrorCode.TYPE,
                            "Expected a map of properties, but got %s.".formatted(ValueText.describe(value)));
        };
    }

    private Entries entriesOf(String name) {
        Entries entries = byName.get(name);
        if (entries == null) {
            if (spare.size() == byName.size()) {
                spare.add(new Entries(new Column(), new BitSet()));
            }
            entries = spare.get(byName.size());
            entries.values.clear();
            entries.nullsGiven.clear();
            byName.put(name, entries);
        }
        return entries;
    }

    private static Column pad(Column column, int rows) {
        while (column.size() < rows) {
            column.appendNull();
        }
        return column;
    }
}
