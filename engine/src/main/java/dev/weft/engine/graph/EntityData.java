package dev.weft.engine.graph;

import static java.util.Objects.requireNonNull;

import dev.weft.engine.column.Column;
import dev.weft.engine.property.PropertyDecoder;
import dev.weft.engine.record.Records;
import dev.weft.engine.token.Tokens;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/// The labels and properties of one node or relationship, unboxed. It is reused: see [GraphReader#read].
public final class EntityData {
    private static final int NO_LABEL_SET = -1;

    private final List<String> keys = new ArrayList<>();
    private final List<Column> values = new ArrayList<>();
    private int labelSet = NO_LABEL_SET;
    private List<String> labels = List.of();

    /// Of a node. The list does not change.
    public List<String> labels() {
        return labels;
    }

    public List<String> keys() {
        return keys;
    }

    /// For each key, a column with its one value. More columns may follow.
    public List<Column> values() {
        return values;
    }

    /// A copy of the properties, boxed.
    public Map<String, Object> properties() {
        Map<String, Object> properties = LinkedHashMap.newLinkedHashMap(keys.size());
        for (int i = 0; i < keys.size(); i++) {
            properties.put(keys.get(i), requireNonNull(values.get(i).get(0)));
        }
        return properties;
    }

    /// Makes this the data of an entity that has been deleted.
    void clear() {
        keys.clear();
        labelSet = NO_LABEL_SET;
        labels = List.of();
    }

    void readLabels(int newLabelSet, Tokens tokens) {
        if (labelSet != newLabelSet) {
            labelSet = newLabelSet;
            labels = ViewReader.labelNames(labelSet, tokens);
        }
    }

    /// Reads the first of the records.
    void readProperties(Records records, PropertyDecoder decoder, Tokens tokens) {
        keys.clear();
        for (int key : decoder.keys(records.headers[0], records.values[0])) {
            if (values.size() == keys.size()) {
                values.add(new Column());
            }
            Column value = values.get(keys.size());
            decoder.read(records, key, value);
            if (!value.isNull(0)) {
                keys.add(tokens.keys().name(key));
            }
        }
    }
}
