package dev.weft.cypher.write;

import dev.weft.api.Counter;
import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.bound.Change;
import dev.weft.engine.column.Column;
import dev.weft.engine.token.Names;

/// Adds labels, or takes them away.
final class LabelWrite extends Write {
    private final boolean add;
    private final TokenNames names;
    private final Column nodes = new Column();

    LabelWrite(Change.SetLabels change, Writing writing) {
        super(change, false, writing);
        this.add = change.add();
        this.names = new TokenNames(change.labels(), "label", writing.context());
    }

    @Override
    void write(Batch rows, Column targets) {
        Names tokens = writing.writer().tokens().labels();
        names.open(rows);
        for (Batch group = names.nextGroup(); group != null; group = names.nextGroup()) {
            nodes.clear();
            for (int row = 0; row < group.size(); row++) {
                nodes.appendRow(targets, names.rowNumber(row));
            }
            for (String label : names.names()) {
                int changed = writing.writer().setLabel(nodes, add ? tokens.intern(label) : tokens.find(label), add);
                writing.counters().add(add ? Counter.LABELS_ADDED : Counter.LABELS_REMOVED, changed);
            }
        }
    }
}
