package dev.weft.engine.property;

import static java.util.Objects.requireNonNull;

import dev.weft.engine.bytes.Bytes;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.Pair;
import dev.weft.engine.memory.Memory;
import dev.weft.engine.packet.IntRuns;
import dev.weft.engine.packet.Malformed;
import dev.weft.engine.packet.Packet;
import dev.weft.engine.record.Header;
import dev.weft.engine.record.Records;

import java.util.Arrays;
import java.util.function.Consumer;

/// Copies versions to and from the form that a file holds: their bytes as they are, but no addresses. It belongs to one
/// thread.
///
/// ```
/// form | shapes | upper halves of the headers | lengths of the buffers | for each row: its inline word or its buffer
/// ```
///
/// In the form [#WITH_LARGE_VALUES], each buffer is followed by its large values, and has zeros for their addresses. An
/// update has a length of 0 for one that the version before it has under the same key.
public final class Images {
    /// Relationships without properties, of which there is no more to say.
    private static final int BLANK = 0;

    private static final int PLAIN = 1;
    private static final int WITH_LARGE_VALUES = 2;

    /// Small enough to stay in the cache on its way to the file.
    private static final int TARGET_BYTES = 1 << 17;

    private final PropertyStore store;
    private boolean updates;
    private int[] shapes = {};
    private int[] upperHalves = {};
    private int[] lengths = {};
    private int form;

    public Images(PropertyStore store) {
        this.store = store;
    }

    /// Comes before [#write]. Returns the row after the last one that should go into a frame with `from`.
    ///
    /// @param areUpdates whether whoever reads them will have the versions before them
    public int measure(Records versions, int from, boolean areUpdates) {
        updates = areUpdates;
        long anyHeader = 0;
        for (int row = from; row < versions.size; row++) {
            anyHeader |= versions.headers[row];
        }
        form = anyHeader == 0 ? BLANK : PLAIN;
        if (form == BLANK) {
            return versions.size;
        }
        makeRoom(versions.size);

        int row = from;
        for (long bytes = 0; row < versions.size && bytes < TARGET_BYTES; row++) {
            long header = versions.headers[row];
            shapes[row] = Header.shape(header);
            upperHalves[row] = Pair.high(header);
            Shape shape = store.shapes.get(shapes[row]);
            lengths[row] = shape.inline ? 0 : shape.length(versions.values[row]);
            bytes += lengths[row] + (store.largeValues.mayBeIn(shape) ? measureLarge(shape, versions.values[row]) : 0);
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
                    writeLarge(store.shapes.get(shapes[row]), versions.values[row], at, out);
                }
            } else if (shapes[row] != Shapes.EMPTY) {
                out.putWord(versions.values[row]);
            }
        }
    }

    /// Sets the headers and values of `out`, which has the right size. The caller owns the buffers.
    ///
    /// @param before for updates, reads the version that an id has so far into a batch that holds the id
    public void read(Packet in, Records out, Consumer<Records> before) {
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
                    readLarge(shape, out.ids[row], out.values[row], in, before);
                }
            } else if (shapes[row] != Shapes.EMPTY) {
                out.values[row] = in.word();
            }
        }
    }

    private long measureLarge(Shape shape, long buffer) {
        long[] bytes = {0};
        LargeValues.forEach(
                shape,
                buffer,
                (_, offset) -> {
                    long address = Memory.getLong(buffer + offset);
                    form = WITH_LARGE_VALUES;
                    bytes[0] += isKnownToReader(address) ? 0 : LargeValues.length(address);
                });
        return bytes[0];
    }

    private void writeLarge(Shape shape, long buffer, int copyAt, Packet out) {
        LargeValues.forEach(
                shape,
                buffer,
                (_, offset) -> {
                    long address = Memory.getLong(buffer + offset);
                    Bytes.putWord(out.bytes, copyAt + offset, 0);
                    if (isKnownToReader(address)) {
                        out.putNumber(0);
                    } else {
                        LargeValues.write(address, out);
                    }
                });
    }

    private boolean isKnownToReader(long largeValue) {
        return updates && LargeValues.isInherited(largeValue);
    }

    private void readLarge(Shape shape, int id, long buffer, Packet in, Consumer<Records> before) {
        LargeValues.forEach(
                shape,
                buffer,
                (key, offset) -> {
                    int length = in.count();
                    Memory.putLong(buffer + offset, length == 0 ? inherit(id, key, before) : readLarge(in, length));
                });
        store.largeValues.holdAll(shape, buffer);
    }

    private long readLarge(Packet in, int length) {
        int start = in.position;
        ImageCheck.verifyTagged(in, start + length, false);
        return store.largeValues.store(in.bytes, start, length);
    }

    private long inherit(int id, int key, Consumer<Records> before) {
        Records last = new Records().add(id, Header.ABSENT, 0);
        before.accept(last);
        Column value = new Column();
        new PropertyDecoder(store).readToRewrite(last, key, value);
        Object kept = value.get(0);
        Malformed.unless(kept instanceof LargeValues.Handle, "an update keeps a large value that is not there");
        return ((LargeValues.Handle) requireNonNull(kept)).address();
    }

    private void makeRoom(int rows) {
        if (shapes.length < rows) {
            shapes = new int[Math.max(rows, 2 * shapes.length)];
            upperHalves = new int[shapes.length];
            lengths = new int[shapes.length];
        }
    }
}
