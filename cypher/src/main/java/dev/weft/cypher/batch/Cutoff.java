package dev.weft.cypher.batch;

import dev.weft.engine.column.Column;

import org.jspecify.annotations.Nullable;

/// What a sort before a LIMIT tells a source that is in the order of its first key: rows beyond this value are too
/// late.
public final class Cutoff {
    private final Column value = new Column();
    private boolean tiesMatter;

    /// A column of one row, or null while any row may still be wanted.
    public @Nullable Column value() {
        return value.size() == 0 ? null : value;
    }

    /// Whether a row that has the value itself may still be wanted, for the sake of later keys.
    public boolean tiesMatter() {
        return tiesMatter;
    }

    public void set(Column values, int row, boolean laterKeys) {
        value.clear();
        value.appendRow(values, row);
        tiesMatter = laterKeys;
    }

    public void clear() {
        value.clear();
    }
}
