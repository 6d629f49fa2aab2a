package dev.weft.engine.property;

import dev.weft.engine.bytes.Bytes;
import dev.weft.engine.column.Pair;
import dev.weft.engine.memory.Memory;
import dev.weft.engine.packet.IntRuns;
import dev.weft.engine.packet.Malformed;
import dev.weft.engine.packet.Packet;
import dev.weft.engine.record.Header;
import dev.weft.engine.record.Records;

import org.agrona.collections.IntArrayList;

import java.util.Arrays;

/// Copies versions to and from the form that a file holds: their bytes as they are, but no addresses. It belongs to one
/// thread.
///
/// ```
/// form | shapes | upper halves of the headers | lengths of the buffers | for each row: its inline word or its buffer
/// ```
///
/// In the form [#WITH_LARGE_VALUES], each buffer is followed by its large values, and has zeros for their addresses.
public final class Images {
    /// Relationships without properties, of which there is no more to say.
    private static final int BLANK = 0;

    private static final int PLAIN = 1;
    private static final int WITH_LARGE_VALUES = 2;

    /// Small enough to stay in the cache on its way to the file.
    private static final int TARGET_BYTES = 1 << 17;

    private final PropertyStore store;
    private final PropertyDecoder decoder;
    private final IntArrayList largeOffsets = new IntArrayList(0, -1);
    private int[] shapes = {};
    private int[] upperHalves = {};
    private int[] lengths = {};
    private int form;

    public Images(PropertyStore store) {
        this.store = store;
        this.decoder = new PropertyDecoder(store);
    }

    /// Comes before [#write]. Returns the row after the last one that should go into a frame with `from`.
    public int measure(Records versions, int from) {
        long anyHeader = 0;
        for (int row = from; row < versions.size; row++) {
            anyHeader |= versions.headers[row];
        }
        form = anyHeader == 0 ? BLANK : PLAIN;
        if (form == BLANK) {
            return versions.size;
        }
        makeRoom(versions.size);
        boolean mayHaveLarge = store.largeValues.everUsed();
        int row = from;
        for (long bytes = 0; row < versions.size && bytes < TARGET_BYTES; row++) {
            long header = versions.headers[row];
            shapes[row] = Header.shape(header);
            upperHalves[row] = Pair.high(header);
            Shape shape = store.shapes.get(shapes[row]);
            lengths[row] = shape.inline ? 0 : shape.length(versions.values[row]);
            bytes += lengths[row] + (mayHaveLarge && shape.hasTags ? measureLarge(header, versions.values[row]) : 0);
        }
        return row;
    }

    public void write(Records versions, int from, int to, Packet out) {
        out.putNumber(form);
        if (form == BLANK) {
            return;
        }
        IntRuns.write(shapes, from, to, 0, out);
        IntRuns.write(upperHalves, from, to, 0, out);
        IntRuns.write(lengths, from, to, 0, out);
        for (int row = from; row < to; row++) {
            if (lengths[row] > 0) {
                int at = out.advance(lengths[row]);
                Memory.read(versions.values[row], out.bytes, at, lengths[row]);
                if (form == WITH_LARGE_VALUES) {
                    writeLarge(versions.headers[row], versions.values[row], at, out);
                }
            } else if (shapes[row] != Shapes.EMPTY) {
                out.putWord(versions.values[row]);
            }
        }
    }

    /// Sets the headers and values of `out`, which has the right size. The caller owns the buffers.
    public void read(Packet in, Records out) {
        form = in.smallNumber();
        Malformed.unless(form >= BLANK && form <= WITH_LARGE_VALUES, "the properties are in an unknown form");
        if (form == BLANK) {
            Arrays.fill(out.headers, 0, out.size, 0);
            Arrays.fill(out.values, 0, out.size, 0);
            return;
        }
        makeRoom(out.size);
        IntRuns.read(in, 0, shapes, out.size);
        IntRuns.read(in, 0, upperHalves, out.size);
        IntRuns.read(in, 0, lengths, out.size);
        int knownShapes = store.shapes.size();
        long total = 0;
        for (int row = 0; row < out.size; row++) {
            Malformed.unless(shapes[row] >= 0 && shapes[row] < knownShapes, "a shape is unknown");
            Shape shape = store.shapes.get(shapes[row]);
            Malformed.unless(
                    shape.inline ? lengths[row] == 0 : lengths[row] >= Math.max(1, shape.fixedBytes),
                    "a buffer is too short for its shape, or should not be there");
            out.headers[row] = Header.of(shapes[row], upperHalves[row]);
            out.values[row] = lengths[row];
            total += lengths[row];
        }
        Malformed.unless(total <= in.bytes.length - in.position, "the buffers exceed their frame");
        store.buffers.allocateEach(out.values, out.size);
        for (int row = 0; row < out.size; row++) {
            if (lengths[row] > 0) {
                Memory.write(in.bytes, in.position, out.values[row], lengths[row]);
                Shape shape = store.shapes.get(shapes[row]);
                ImageCheck.verify(shape, out.values[row], lengths[row], in, form == WITH_LARGE_VALUES);
                if (form == WITH_LARGE_VALUES) {
                    readLarge(out.headers[row], out.values[row], in);
                }
            } else if (shapes[row] != Shapes.EMPTY) {
                out.values[row] = in.word();
            }
        }
    }

    private long measureLarge(long header, long buffer) {
        decoder.findLargeValues(header, buffer, largeOffsets);
        long bytes = 0;
        for (int i = 0; i < largeOffsets.size(); i++) {
            form = WITH_LARGE_VALUES;
            bytes += store.largeValues.length(Memory.getLong(buffer + largeOffsets.getInt(i)));
        }
        return bytes;
    }

    private void writeLarge(long header, long buffer, int copyAt, Packet out) {
        decoder.findLargeValues(header, buffer, largeOffsets);
        for (int i = 0; i < largeOffsets.size(); i++) {
            Bytes.putWord(out.bytes, copyAt + largeOffsets.getInt(i), 0);
            store.largeValues.write(Memory.getLong(buffer + largeOffsets.getInt(i)), out);
        }
    }

    private void readLarge(long header, long buffer, Packet in) {
        decoder.findLargeValues(header, buffer, largeOffsets);
        for (int i = 0; i < largeOffsets.size(); i++) {
            int length = in.count();
            int start = in.position;
            ImageCheck.verifyTagged(in, start + length, false);
            long address = store.largeValues.store(in.bytes, start, length);
            Memory.putLong(buffer + largeOffsets.getInt(i), address);
        }
    }

    private void makeRoom(int rows) {
        if (shapes.length < rows) {
            shapes = new int[Math.max(rows, 2 * shapes.length)];
            upperHalves = new int[shapes.length];
            lengths = new int[shapes.length];
        }
    }
}
