package dev.weft.engine.property;

import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.packet.Packet;
import dev.weft.engine.token.Interner;

import org.agrona.collections.LongArrayList;

/// Turns values into their tagged bytes, and keeps track of the large values that this takes references to.
final class Tagger {
    private final LargeValues largeValues;
    private final Packet value = new Packet();
    private final Packet list = new Packet();
    private final LongArrayList referenced = new LongArrayList();

    Tagger(LargeValues largeValues) {
        this.largeValues = largeValues;
    }

    /// Fills `out` with a slice of tagged bytes for each value.
    void tagEach(Column values, Column out) {
        out.clear();
        for (int row = 0; row < values.size(); row++) {
            if (values.isNull(row)) {
                out.appendNull();
            } else {
                tag(values, row);
                out.appendText(value.bytes, 0, value.position);
            }
        }
    }

    /// Fills `out` with each row's properties in the listed encoding: key, length and value, and a last key of -1.
    void listEach(PropertyColumns properties, int rows, Column out) {
        out.clear();
        for (int row = 0; row < rows; row++) {
            list.position = 0;
            for (int i = 0; i < properties.count(); i++) {
                if (!properties.column(i).isNull(row)) {
                    tag(properties.column(i), row);
                    list.putNumber(properties.key(i));
                    list.putBytes(value.bytes, 0, value.position);
                }
            }
            list.putNumber(Interner.ABSENT);
            out.appendText(list.bytes, 0, list.position);
        }
    }

    /// The bytes made so far have been stored, and the references are theirs.
    void keepReferences() {
        referenced.clear();
    }

    /// The bytes made so far will not be stored.
    void dropReferences() {
        for (int i = 0; i < referenced.size(); i++) {
            largeValues.release(new LargeValues.Handle(referenced.getLong(i)));
        }
        referenced.clear();
    }

    private void tag(Column values, int row) {
        value.position = 0;
        ValueCodec.write(values, row, value);
        if (values.kind() == ColumnKind.OBJECT
                && values.elements() == null
                && values.get(row) instanceof LargeValues.Handle handle) {
            largeValues.retain(handle);
            referenced.addLong(handle.address());
        } else if (value.position > LargeValues.THRESHOLD_BYTES) {
            long address = largeValues.store(value.bytes, 0, value.position);
            referenced.addLong(address);
            value.position = 0;
            ValueCodec.writeLarge(address, value);
        }
    }
}
