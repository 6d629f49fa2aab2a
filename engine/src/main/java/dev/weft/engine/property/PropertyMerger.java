package dev.weft.engine.property;

import dev.weft.engine.column.Column;
import dev.weft.engine.column.Pair;
import dev.weft.engine.record.Header;
import dev.weft.engine.record.Records;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/// Makes the versions that entities have after a change.
///
/// It takes the batch in groups of one shape. A listed group is amended row by row, and another is patched if the
/// change fits it. Otherwise the old properties are read back as columns, and encoded afresh with the new ones.
public final class PropertyMerger {
    private final PropertyStore store;
    private final PropertyEncoder encoder;
    private final PropertyDecoder decoder;
    private final Patcher patcher;
    private final Records group = new Records();

    /// The group's rows of the changes.
    private final PropertyColumns given = new PropertyColumns();

    private final PropertyColumns merged = new PropertyColumns();
    private final List<Column> columns = new ArrayList<>();

    private Records current = group;
    private PropertyColumns changes = merged;
    private boolean replace;

    /// Each row's shape and number, sorted.
    private long[] order = {};

    private int[] rows = {};
    private int position;
    private int columnsInUse;
    private long changeCount;

    public PropertyMerger(PropertyStore store, PropertyEncoder encoder) {
        this.store = store;
        this.encoder = encoder;
        this.decoder = new PropertyDecoder(store);
        this.patcher = new Patcher(store);
    }

    /// A null that is given in `newChanges` removes a property, and so does giving nothing if `newReplace`.
    public void open(Records versions, PropertyColumns newChanges, boolean newReplace) {
        current = versions;
        changes = newChanges;
        replace = newReplace;
        if (order.length < versions.size) {
            order = new long[versions.ids.length];
            rows = new int[order.length];
        }
        for (int row = 0; row < versions.size; row++) {
            order[row] = Pair.of(Header.shape(versions.headers[row]), row);
        }
        Arrays.sort(order, 0, versions.size);
        position = 0;
        changeCount = replace ? changes.givenCount() : changes.valueCount();
    }

    /// Fills `out` with the next group's new versions, as [PropertyEncoder#encode] does, or returns false.
    public boolean nextGroup(Records out) {
        if (position == current.size) {
            return false;
        }
        Shape shape = selectGroup();
        out.resize(group.size);
        if (replace) {
            countReplaced(shape);
            encoder.encode(given, out);
            return true;
        }
        countRemoved();
        if (shape.isListed()) {
            encoder.amend(group, given, out);
        } else if (!patcher.tryPatch(group, given, out)) {
            encoder.encode(merge(shape), out);
        }
        return true;
    }

    /// The old versions of the group's entities.
    public Records group() {
        return group;
    }

    /// How many properties the groups so far have had set or removed. In a replacement, every given null counts.
    public long changeCount() {
        return changeCount;
    }

    private Shape selectGroup() {
        int shape = Pair.high(order[position]);
        group.resize(0);
        do {
            rows[group.size] = Pair.low(order[position]);
            group.add(current, Pair.low(order[position++]));
        } while (position < current.size && Pair.high(order[position]) == shape);
        columnsInUse = 0;
        given.clear();
        for (int i = 0; i < changes.count(); i++) {
            Column values = changes.column(i);
            if (group.size < current.size) {
                values = nextColumn();
                values.gather(changes.column(i), rows, group.size);
            }
            given.put(changes.key(i), values, changes.nullsGiven(i, rows, group.size));
        }
        return store.shapes.get(shape);
    }

    private PropertyColumns merge(Shape shape) {
        merged.clear();
        for (Field field : shape.fields) {
            int change = given.indexOf(field.key());
            if (change < 0) {
                merged.put(field.key(), readOld(field.key()));
            } else if (given.hasGaps(change)) {
                merged.put(field.key(), fillGaps(change));
            }
        }
        for (int i = 0; i < given.count(); i++) {
            if (merged.indexOf(given.key(i)) < 0) {
                merged.put(given.key(i), given.column(i));
            }
        }
        return merged;
    }

    private Column fillGaps(int change) {
        Column old = readOld(given.key(change));
        Column filled = nextColumn();
        filled.clear();
        for (int row = 0; row < group.size; row++) {
            filled.appendRow(given.isGiven(change, row) ? given.column(change) : old, row);
        }
        return filled;
    }

    private void countRemoved() {
        for (int i = 0; i < given.count(); i++) {
            if (given.removesAny(i)) {
                Column old = readOld(given.key(i));
                for (int row = 0; row < group.size; row++) {
                    changeCount += given.column(i).isNull(row) && given.isGiven(i, row) && !old.isNull(row) ? 1 : 0;
                }
            }
        }
    }

    private void countReplaced(Shape shape) {
        if (shape.isListed()) {
            for (int row = 0; row < group.size; row++) {
                for (int key : decoder.keys(group.headers[row], group.values[row])) {
                    changeCount += isLeftOut(given.indexOf(key), row) ? 1 : 0;
                }
            }
            return;
        }
        for (int field = 0; field < shape.fields.length; field++) {
            int change = given.indexOf(shape.fields[field].key());
            for (int row = 0; row < group.size; row++) {
                changeCount +=
                        isLeftOut(change, row) && !shape.isAbsent(field, group.headers[row], group.values[row]) ? 1 : 0;
            }
        }
    }

    private boolean isLeftOut(int change, int row) {
        return change < 0 || !given.isGiven(change, row);
    }

    private Column readOld(int key) {
        Column values = nextColumn();
        decoder.readToRewrite(group, key, values);
        return values;
    }

    private Column nextColumn() {
        if (columnsInUse == columns.size()) {
            columns.add(new Column());
        }
        return columns.get(columnsInUse++);
    }
}
