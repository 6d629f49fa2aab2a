package dev.weft.engine.index;

import dev.weft.engine.column.CellEquality;
import dev.weft.engine.column.Column;
import dev.weft.engine.property.PropertyDecoder;
import dev.weft.engine.record.Header;
import dev.weft.engine.record.Records;
import dev.weft.engine.schema.EntityKind;
import dev.weft.engine.token.LabelFilter;

import org.agrona.collections.Int2ObjectHashMap;

import java.util.Arrays;

/// The keys that a batch of versions have for one index or constraint. Scratch space for one thread.
final class StoredKeys {
    /// The versions that have the label. Of relationships, the caller passes only those that have the type.
    final Records covered = new Records();

    /// The row that each of those came from.
    int[] origins = {};

    Column[] values = {};

    private final Int2ObjectHashMap<Column[]> valuesByWidth = new Int2ObjectHashMap<>();
    private final LabelFilter filter;
    private final PropertyDecoder decoder;

    StoredKeys(Indexes indexes) {
        this.filter = new LabelFilter(indexes.tokens.labelSets());
        this.decoder = new PropertyDecoder(indexes.properties);
    }

    void read(Coverage coverage, Records versions) {
        select(coverage, versions);
        values = valuesByWidth.computeIfAbsent(coverage.keys.length, StoredKeys::newColumns);
        for (int i = 0; i < values.length; i++) {
            decoder.read(covered, coverage.keys[i], values[i]);
        }
    }

    boolean isComplete(int row) {
        for (Column value : values) {
            if (value.isNull(row)) {
                return false;
            }
        }
        return true;
    }

    boolean equal(int row, Column[] key, int keyRow) {
        for (int i = 0; i < values.length; i++) {
            if (!CellEquality.equal(values[i], row, key[i], keyRow)) {
                return false;
            }
        }
        return true;
    }

    static Column[] newColumns(int count) {
        Column[] columns = new Column[count];
        Arrays.setAll(columns, _ -> new Column());
        return columns;
    }

    /// True only if none of the versions is of a node with the label. It is quick, as most indexes are of other labels.
    boolean isForeign(Coverage coverage, Records versions) {
        return coverage.entity == EntityKind.NODE
                && versions.size > 0
                && !filter.lookFor(coverage.label).accepts(Header.labelSet(versions.headers[0]))
                && Header.labelSet(versions.differingBits()) == 0;
    }

    private void select(Coverage coverage, Records versions) {
        covered.resize(versions.size);
        if (origins.length < versions.size) {
            origins = new int[covered.ids.length];
        }
        int count = 0;
        filter.lookFor(coverage.label);
        boolean ofNodes = coverage.entity == EntityKind.NODE;
        for (int row = 0; row < versions.size; row++) {
            long header = versions.headers[row];
            covered.ids[count] = versions.ids[row];
            covered.headers[count] = header;
            covered.values[count] = versions.values[row];
            origins[count] = row;
            count += (ofNodes ? filter.accepts(Header.labelSet(header)) : !Header.isAbsent(header)) ? 1 : 0;
        }
        covered.size = count;
    }
}
