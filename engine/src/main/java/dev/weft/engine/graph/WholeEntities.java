package dev.weft.engine.graph;

import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.column.Pair;
import dev.weft.engine.column.Slice;
import dev.weft.engine.property.PropertyDecoder;
import dev.weft.engine.record.Header;
import dev.weft.engine.record.Records;
import dev.weft.engine.token.Names;
import dev.weft.engine.token.Tokens;
import dev.weft.engine.value.ArrayMap;
import dev.weft.engine.value.MapKeys;

import org.agrona.collections.IntArrayList;
import org.agrona.collections.Long2LongHashMap;
import org.jspecify.annotations.Nullable;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/// Reads all the labels, keys or properties of each entity in a batch. Entities that have the same names share one list
/// of them. An instance belongs to one thread.
final class WholeEntities {
    private static final long UNSEEN = -1;
    private static final int MOST_KEY_SETS = 1 << 10;

    private final Tokens tokens;
    private final PropertyDecoder decoder;

    // Slices of the column being filled: of its text by token, and of its elements by label set.
    private final Long2LongHashMap texts = new Long2LongHashMap(UNSEEN);
    private final Long2LongHashMap labelLists = new Long2LongHashMap(UNSEEN);

    private final Map<IntArrayList, MapKeys> keySets = new HashMap<>();
    private final IntArrayList keys = new IntArrayList();
    private final IntArrayList nextKeys = new IntArrayList();
    private final Records run = new Records();
    private final Column values = new Column();

    WholeEntities(Tokens tokens, PropertyDecoder decoder) {
        this.tokens = tokens;
        this.decoder = decoder;
    }

    void readTypes(Column relationships, Column out) {
        start(out);
        for (int row = 0; row < relationships.size(); row++) {
            if (relationships.isNull(row)) {
                out.appendNull();
            } else {
                appendName(tokens.types(), Pair.high(relationships.words()[row]), out);
            }
        }
    }

    /// Here and below, an absent record gives null.
    void readLabels(Records nodes, Column out) {
        start(out);
        labelLists.clear();
        for (int row = 0; row < nodes.size; row++) {
            if (Header.isAbsent(nodes.headers[row])) {
                out.appendNull();
            } else {
                long list = labelList(Header.labelSet(nodes.headers[row]), out.ownElements());
                out.appendList(Slice.start(list), Slice.length(list));
            }
        }
    }

    void readKeys(Records entities, Column out) {
        start(out);
        Column names = out.ownElements();
        for (int row = 0; row < entities.size; ) {
            if (Header.isAbsent(entities.headers[row])) {
                out.appendNull();
                row++;
                continue;
            }
            int end = endOfKeys(entities, row);
            for (int i = 0; i < keys.size(); i++) {
                appendName(tokens.keys(), keys.getInt(i), names);
            }
            for (; row < end; row++) {
                out.appendList(names.size() - keys.size(), keys.size());
            }
        }
    }

    void readProperties(Records entities, Column out) {
        out.clear();
        for (int row = 0; row < entities.size; ) {
            if (Header.isAbsent(entities.headers[row])) {
                out.appendNull();
                row++;
                continue;
            }
            int end = endOfKeys(entities, row);
            appendMaps(entities, row, end, out);
            row = end;
        }
    }

    private void start(Column out) {
        out.clear();
        texts.clear();
    }

    private long labelList(int labelSet, Column names) {
        long list = labelLists.get(labelSet);
        if (list == UNSEEN) {
            int[] labels = tokens.labelSets().labels(labelSet);
            list = Slice.of(names.size(), labels.length);
            for (int label : labels) {
                appendName(tokens.labels(), label, names);
            }
            labelLists.put(labelSet, list);
        }
        return list;
    }

    private void appendName(Names names, int token, Column out) {
        long text = texts.get(token);
        if (text == UNSEEN) {
            out.append(names.name(token));
            texts.put(token, out.words()[out.size() - 1]);
        } else {
            out.appendWord(ColumnKind.TEXT, text);
        }
    }

    /// Finds the `keys` of a row, and returns where the run of rows with just those ends.
    private int endOfKeys(Records entities, int from) {
        decoder.presentKeys(entities.headers[from], entities.values[from], keys);
        int end = from + 1;
        for (; end < entities.size && !Header.isAbsent(entities.headers[end]); end++) {
            if (entities.ids[end] != entities.ids[end - 1]) {
                decoder.presentKeys(entities.headers[end], entities.values[end], nextKeys);
                if (!nextKeys.equals(keys)) {
                    break;
                }
            }
        }
        return end;
    }

    /// The rows all have the `keys`. Those that repeat an entity, as after UNWIND, share its values.
    private void appendMaps(Records entities, int from, int to, Column out) {
        run.resize(0);
        for (int row = from; row < to; row++) {
            if (row == from || entities.ids[row] != entities.ids[row - 1]) {
                run.add(entities, row);
            }
        }
        @Nullable Object[][] maps = new Object[run.size][];
        Arrays.setAll(maps, _ -> new Object[keys.size()]);
        for (int place = 0; place < keys.size(); place++) {
            decoder.read(run, keys.getInt(place), values);
            for (int row = 0; row < maps.length; row++) {
                maps[row][place] = values.get(row);
            }
        }
        MapKeys shared = sharedKeys();
        int row = from;
        for (int i = 0; i < maps.length; i++) {
            ArrayMap map = new ArrayMap(shared, maps[i]);
            for (; row < to && entities.ids[row] == run.ids[i]; row++) {
                out.append(map);
            }
        }
    }

    private MapKeys sharedKeys() {
        MapKeys shared = keySets.get(keys);
        if (shared == null) {
            if (keySets.size() == MOST_KEY_SETS) {
                keySets.clear();
            }
            shared = new MapKeys(keys.stream().map(tokens.keys()::name).toList());
            keySets.put(new IntArrayList(keys.toIntArray(), keys.size(), keys.nullValue()), shared);
        }
        return shared;
    }
}
