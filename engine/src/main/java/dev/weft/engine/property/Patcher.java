package dev.weft.engine.property;

import dev.weft.engine.bytes.Bytes;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.Pair;
import dev.weft.engine.memory.Memory;
import dev.weft.engine.packet.Packet;
import dev.weft.engine.record.Header;
import dev.weft.engine.record.Records;

import java.util.ArrayList;
import java.util.List;

/// Makes new versions by copying the old ones and overwriting fields, where the new values fit those. Counters, flags
/// and states usually do. The other properties then cost only their bytes, and the shape stays as narrow as it was.
final class Patcher {
    private final PropertyStore store;
    private final Tagger tagger;
    private final List<FieldDraft> drafts = new ArrayList<>();
    private final Packet copy = new Packet();
    private int[] fields = {};
    private int count;

    Patcher(PropertyStore store) {
        this.store = store;
        this.tagger = new Tagger(store.largeValues);
    }

    /// Like [PropertyEncoder#encode], or returns false. The `old` versions have one shape.
    boolean tryPatch(Records old, PropertyColumns changes, Records out) {
        int number = Header.shape(old.headers[0]);
        Shape shape = store.shapes.get(number);
        if (!fit(shape, changes)) {
            return false;
        }
        if (shape.inline) {
            patchRecords(number, shape, old, out);
        } else {
            patchBuffers(number, shape, old, out);
        }
        return true;
    }

    private boolean fit(Shape shape, PropertyColumns changes) {
        count = changes.count();
        if (fields.length < count) {
            fields = new int[count];
        }
        for (int i = 0; i < count; i++) {
            fields[i] = shape.fieldOf(changes.key(i));
            if (drafts.size() == i) {
                drafts.add(new FieldDraft());
            }
            if (fields[i] == Shape.NO_FIELD || !fits(shape.fields[fields[i]], changes.column(i), drafts.get(i))) {
                return false;
            }
        }
        return true;
    }

    private boolean fits(Field field, Column values, FieldDraft draft) {
        if (!field.encoding().isNumber() || field.encoding().kind != values.kind() || values.nullCount() > 0) {
            return false;
        }
        if (field.encoding() == Encoding.CODE) {
            return draft.tryKnownCodes(field.key(), values, store.dictionary(field.key())) && draft.fits(field, 0);
        }
        draft.measure(field.key(), values, true, tagger);
        return draft.fits(field, 0);
    }

    private void patchRecords(int number, Shape shape, Records old, Records out) {
        for (int row = 0; row < old.size; row++) {
            copy.position = 0;
            copy.putWord(old.values[row]);
            copy.putWord(Pair.high(old.headers[row]));
            overwrite(shape, row);
            out.values[row] = Bytes.word(copy.bytes, 0);
            out.headers[row] = Header.of(number, (int) Bytes.word(copy.bytes, Long.BYTES));
        }
    }

    private void patchBuffers(int number, Shape shape, Records old, Records out) {
        for (int row = 0; row < old.size; row++) {
            out.values[row] = shape.length(old.values[row]);
        }
        store.buffers.allocateEach(out.values, old.size);
        for (int row = 0; row < old.size; row++) {
            int length = shape.length(old.values[row]);
            copy.load(old.values[row], length);
            overwrite(shape, row);
            Memory.write(copy.bytes, 0, out.values[row], length);
            out.headers[row] = Header.of(number, 0);
            store.largeValues.holdAll(shape, out.values[row]);
        }
    }

    private void overwrite(Shape shape, int row) {
        byte[] bytes = copy.bytes;
        for (int i = 0; i < count; i++) {
            int field = fields[i];
            long before = Bytes.word(bytes, shape.offsets[field]);
            long flipped = Bytes.upTo(before ^ drafts.get(i).content.words()[row], shape.fields[field].width());
            Bytes.putWord(bytes, shape.offsets[field], before ^ flipped);
            if (shape.fields[field].nullable()) {
                bytes[field >>> 3] &= (byte) ~(1 << (field & 7));
            }
        }
    }
}
