package dev.weft.engine.property;

import dev.weft.engine.column.Column;
import dev.weft.engine.column.Pair;
import dev.weft.engine.memory.Memory;
import dev.weft.engine.packet.Packet;
import dev.weft.engine.record.Header;
import dev.weft.engine.record.Records;

import org.agrona.collections.IntArrayList;
import org.agrona.collections.IntHashSet;
import org.jspecify.annotations.Nullable;

/// Reads properties out of records. An instance belongs to one thread.
public final class PropertyDecoder {
    private final PropertyStore store;
    private @Nullable Packet packet;
    private @Nullable Column misfits;

    public PropertyDecoder(PropertyStore store) {
        this.store = store;
    }

    /// Reads one property of each record. An absent record has no properties.
    public void read(Records records, int key, Column out) {
        read(records, key, out, true);
    }

    /// Like [#read], for an encoder to write again: large values stay where they are, and are passed by reference.
    void readToRewrite(Records records, int key, Column out) {
        read(records, key, out, false);
    }

    /// The keys that a version may have, ascending.
    public int[] keys(long header, long values) {
        Shape shape = shapeOf(header);
        return shape.isListed() ? new PropertyList().open(values).keys() : shape.keys.clone();
    }

    /// The keys that any of the records may have, ascending.
    public int[] keys(Records records) {
        IntHashSet keys = new IntHashSet();
        for (int from = 0; from < records.size; ) {
            for (int key : keys(records.headers[from], records.values[from])) {
                keys.add(key);
            }
            from = shapeOf(records.headers[from]).isListed() ? from + 1 : endOfShape(records, from);
        }
        return keys.stream().mapToInt(Integer::intValue).sorted().toArray();
    }

    /// Lists the keys that a version has a value for, ascending.
    public void presentKeys(long header, long values, IntArrayList keys) {
        Shape shape = shapeOf(header);
        keys.clear();
        if (shape.isListed()) {
            for (int key : keys(header, values)) {
                keys.addInt(key);
            }
            return;
        }
        for (int field = 0; field < shape.fields.length; field++) {
            if (!shape.isAbsent(field, header, values)) {
                keys.addInt(shape.fields[field].key());
            }
        }
    }

    /// A number that versions share only if they have the same keys, with values of the same types. It is 0 where only
    /// the values themselves can tell.
    public long layoutOf(long header, long values) {
        Shape shape = shapeOf(header);
        if (shape.hasTags || shape.bitmapBytes > Integer.BYTES) {
            return 0;
        }
        long absent = shape.bitmapBytes == 0 ? 0 : shape.bytesAt(0, header, values) & ((1L << shape.fields.length) - 1);
        return Pair.of(Header.shape(header) + 1, (int) absent);
    }

    private void read(Records records, int key, Column out, boolean fetchLarge) {
        out.clear();
        for (int from = 0, to; from < records.size; from = to) {
            to = endOfShape(records, from);
            Shape shape = shapeOf(records.headers[from]);
            int field = shape.fieldOf(key);
            if (shape.isListed()) {
                readListed(records, from, to, key, out, fetchLarge);
            } else if (field == Shape.NO_FIELD) {
                for (int row = from; row < to; row++) {
                    out.appendNull();
                }
            } else if (shape.fields[field].encoding() == Encoding.TAGGED) {
                readTagged(shape, field, records, from, to, out, fetchLarge);
            } else if (out.extend(shape.fields[field].encoding().kind, to - from)) {
                FieldReader.read(store, shape, field, records, from, to, out);
            } else {
                readMisfits(shape, field, records, from, to, out);
            }
        }
    }

    private static int endOfShape(Records records, int from) {
        long[] headers = records.headers;
        int shape = Header.shape(headers[from]);
        if (from == 0 && Header.shape(records.differingBits()) == 0) {
            return records.size;
        }
        int to = from + 1;
        while (to < records.size && Header.shape(headers[to]) == shape) {
            to++;
        }
        return to;
    }

    /// For a run whose kind is not that of the rows before it.
    private void readMisfits(Shape shape, int field, Records records, int from, int to, Column out) {
        if (misfits == null) {
            misfits = new Column();
        }
        misfits.start(shape.fields[field].encoding().kind, to);
        FieldReader.read(store, shape, field, records, from, to, misfits);
        for (int row = from; row < to; row++) {
            out.appendRow(misfits, row);
        }
    }

    private void readTagged(Shape shape, int field, Records records, int from, int to, Column out, boolean fetchLarge) {
        for (int row = from; row < to; row++) {
            if (shape.isAbsent(field, records.headers[row], records.values[row])) {
                out.appendNull();
            } else {
                long buffer = records.values[row];
                appendTagged(buffer, shape.start(field, buffer), shape.end(field, buffer), out, fetchLarge);
            }
        }
    }

    private void readListed(Records records, int from, int to, int key, Column out, boolean fetchLarge) {
        PropertyList list = new PropertyList();
        for (int row = from; row < to; row++) {
            int found = list.open(records.values[row]).find(key);
            if (found == PropertyList.MISSING) {
                out.appendNull();
            } else {
                appendTagged(records.values[row], list.start(found), list.end(found), out, fetchLarge);
            }
        }
    }

    private void appendTagged(long buffer, int start, int end, Column out, boolean fetchLarge) {
        if (packet == null) {
            packet = new Packet();
        }
        if (fetchLarge && Tag.LARGE.isAt(buffer + start)) {
            LargeValues.read(Memory.getLong(buffer + start + Tag.BYTES_IN_TAG), packet, out);
        } else {
            packet.load(buffer + start, end - start);
            ValueCodec.read(Tag.read(packet), packet, out);
        }
    }

    private Shape shapeOf(long header) {
        return store.shapes.get(Header.shape(header));
    }
}
