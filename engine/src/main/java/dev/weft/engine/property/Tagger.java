package dev.weft.engine.property;

import dev.weft.engine.column.Column;
import dev.weft.engine.packet.Packet;

import org.agrona.collections.LongArrayList;

/// Turns values into their tagged bytes, and moves the large ones out of line.
final class Tagger {
    private final LargeValues largeValues;
    private final Packet value = new Packet();
    private final LongArrayList stored = new LongArrayList();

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
                value.position = 0;
                tag(values, row, value);
                out.appendText(value.bytes, 0, value.position);
            }
        }
    }

    /// Appends a row that is not null.
    void tag(Column values, int row, Packet out) {
        int start = out.position;
        ValueCodec.write(values, row, out);
        if (out.position - start > LargeValues.THRESHOLD_BYTES) {
            long address = largeValues.store(out.bytes, start, out.position - start);
            stored.addLong(address);
            out.position = start;
            ValueCodec.writeLarge(address, out);
        }
    }

    /// Frees the large values so far that have not come to be in a buffer.
    void finish() {
        for (int i = 0; i < stored.size(); i++) {
            largeValues.freeIfUnheld(stored.getLong(i));
        }
        stored.clear();
    }
}
