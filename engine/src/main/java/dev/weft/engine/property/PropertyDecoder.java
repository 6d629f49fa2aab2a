package dev.weft.engine.property;

import dev.weft.engine.column.Column;
import dev.weft.engine.column.Slice;
import dev.weft.engine.packet.Packet;
import dev.weft.engine.record.Header;
import dev.weft.engine.record.Records;
import dev.weft.engine.token.Interner;

import org.agrona.collections.IntArrayList;
import org.jspecify.annotations.Nullable;

import java.util.Arrays;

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
        IntArrayList keys = new IntArrayList();
        if (shape.isListed()) {
            Packet list = load(shape, 0, values);
            for (int key = nextKey(list); key != Interner.ABSENT; key = nextKey(list)) {
                keys.addInt(key);
                list.slice();
            }
        } else {
            for (Field field : shape.fields) {
                keys.addInt(field.key());
            }
        }
        return keys.toIntArray();
    }

    /// Lists the keys that a version has a value for, ascending.
    public void presentKeys(long header, long values, IntArrayList keys) {
        Shape shape = shapeOf(header);
        keys.clear();
        if (shape.isListed()) {
            Arrays.stream(keys(header, values)).forEach(keys::addInt);
            return;
        }
        for (int field = 0; field < shape.fields.length; field++) {
            if (!shape.isAbsent(field, header, values)) {
                keys.addInt(shape.fields[field].key());
            }
        }
    }

    /// Whether a version has values, and needs no buffer for them.
    boolean isInRecord(long header) {
        Shape shape = shapeOf(header);
        return shape.inline && shape.fields.length > 0;
    }

    /// Lists where in a buffer the addresses of its large values are.
    void findLargeValues(long header, long buffer, IntArrayList offsets) {
        Shape shape = shapeOf(header);
        offsets.clear();
        for (int field = 0; shape.hasTags && field < shape.fields.length; field++) {
            if (shape.isListed()) {
                Packet list = load(shape, field, buffer);
                while (nextKey(list) != Interner.ABSENT) {
                    long value = list.slice();
                    list.position = Slice.start(value);
                    noteIfLarge(list, shape.fixedBytes, offsets);
                    list.position = Slice.start(value) + Slice.length(value);
                }
            } else if (shape.fields[field].encoding() == Encoding.TAGGED && !shape.isAbsent(field, header, buffer)) {
                noteIfLarge(load(shape, field, buffer), shape.start(field, buffer), offsets);
            }
        }
    }

    private static void noteIfLarge(Packet tagged, int packetOffset, IntArrayList offsets) {
        if (Tag.read(tagged) == Tag.LARGE) {
            offsets.addInt(packetOffset + tagged.position);
        }
    }

    private void read(Records records, int key, Column out, boolean fetchLarge) {
        out.clear();
        for (int from = 0, to; from < records.size; from = to) {
            to = endOfShape(records, from);
            Shape shape = shapeOf(records.headers[from]);
            int field = shape.fieldOf(key);
            if (shape.isListed()) {
                readListed(shape, records, from, to, key, out, fetchLarge);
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
                appendTagged(load(shape, field, records.values[row]), out, fetchLarge);
            }
        }
    }

    private void readListed(Shape shape, Records records, int from, int to, int key, Column out, boolean fetchLarge) {
        for (int row = from; row < to; row++) {
            Packet list = load(shape, 0, records.values[row]);
            int found = nextKey(list);
            while (found != key && found != Interner.ABSENT) {
                list.slice();
                found = nextKey(list);
            }
            if (found == Interner.ABSENT) {
                out.appendNull();
            } else {
                list.position = Slice.start(list.slice());
                appendTagged(list, out, fetchLarge);
            }
        }
    }

    private static int nextKey(Packet list) {
        return list.smallNumber();
    }

    private void appendTagged(Packet in, Column out, boolean fetchLarge) {
        Tag tag = Tag.read(in);
        if (fetchLarge && tag == Tag.LARGE) {
            store.largeValues.read(new LargeValues.Handle(in.word()), out);
        } else {
            ValueCodec.read(tag, in, out);
        }
    }

    private Packet load(Shape shape, int field, long buffer) {
        if (packet == null) {
            packet = new Packet();
        }
        int start = shape.start(field, buffer);
        packet.load(buffer + start, shape.end(field, buffer) - start);
        return packet;
    }

    private Shape shapeOf(long header) {
        return store.shapes.get(Header.shape(header));
    }
}
