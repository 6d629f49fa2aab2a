package dev.weft.engine.property;

import dev.weft.engine.bytes.Bytes;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.column.Pair;
import dev.weft.engine.column.Slice;
import dev.weft.engine.memory.Memory;
import dev.weft.engine.packet.Packet;
import dev.weft.engine.record.Records;

import org.agrona.collections.LongArrayList;
import org.jspecify.annotations.Nullable;

/// Writes rows as a [PropertyList] reads them, but for the length, which is the [BufferAssembler]'s to add.
final class Lister {
    private final PropertyList old = new PropertyList();
    private final Packet values = new Packet();

    /// The key of each value, and where it starts.
    private final LongArrayList entries = new LongArrayList();

    /// Fills `out` with a slice for each row.
    ///
    /// @param beneath listed versions, whose properties stay unless they are given. Those are copied as bytes.
    void listEach(PropertyColumns properties, @Nullable Records beneath, int rows, Tagger tagger, Column out) {
        out.clear();
        for (int row = 0; row < rows; row++) {
            values.position = 0;
            entries.clear();
            long buffer = beneath == null ? 0 : beneath.values[row];
            int size = beneath == null ? 0 : old.open(buffer).size();
            int passed = 0;
            for (int i = 0; i < properties.count(); i++) {
                if (properties.isGiven(i, row)) {
                    int key = properties.key(i);
                    passed = keepBefore(key, buffer, passed, size);
                    passed += passed < size && old.key(passed) == key ? 1 : 0;
                    if (!properties.column(i).isNull(row)) {
                        entries.addLong(Pair.of(key, values.position));
                        tagger.tag(properties.column(i), row, values);
                    }
                }
            }
            keepBefore(Integer.MAX_VALUE, buffer, passed, size);
            append(out);
        }
    }

    /// Copies the old properties from `first` on whose keys are below `key`, and returns the index after them.
    private int keepBefore(int key, long buffer, int first, int size) {
        int next = first;
        for (; next < size && old.key(next) < key; next++) {
            entries.addLong(Pair.of(old.key(next), values.position + old.start(next) - old.start(first)));
        }
        if (next > first) {
            int length = old.end(next - 1) - old.start(first);
            int at = values.advance(length);
            Memory.read(buffer + old.start(first), values.bytes, at, length);
        }
        return next;
    }

    private void append(Column out) {
        int count = entries.size();
        int keyBytes = count == 0 ? 1 : bytesFor(Pair.high(entries.getLong(count - 1)));
        int offsetBytes = 1;
        while (bytesFor(PropertyList.ENTRIES + count * (keyBytes + offsetBytes) + values.position) > offsetBytes) {
            offsetBytes++;
        }
        int firstValue = PropertyList.ENTRIES + count * (keyBytes + offsetBytes);
        int length = firstValue + values.position - PropertyList.WIDTHS;
        int start = out.reserveText(length);
        byte[] bytes = out.bytes();
        bytes[start] = (byte) PropertyList.widths(keyBytes, offsetBytes);
        int at = start + 1;
        for (int i = 0; i < count; i++, at += keyBytes + offsetBytes) {
            long offset = firstValue + (long) Pair.low(entries.getLong(i));
            Bytes.putWord(bytes, at, offset << (keyBytes * Byte.SIZE) | Pair.high(entries.getLong(i)));
        }
        System.arraycopy(values.bytes, 0, bytes, at, values.position);
        out.appendWord(ColumnKind.TEXT, Slice.of(start, length));
    }

    private static int bytesFor(int number) {
        return Math.ceilDiv(Integer.SIZE - Integer.numberOfLeadingZeros(number | 1), Byte.SIZE);
    }
}
