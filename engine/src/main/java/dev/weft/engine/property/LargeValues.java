package dev.weft.engine.property;

import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.column.Slice;
import dev.weft.engine.memory.BlockPool;
import dev.weft.engine.memory.Memory;
import dev.weft.engine.packet.Packet;

/// Long texts and lists, each in a block of its own that the versions of an entity share, so that no update copies them
/// or logs them again.
///
/// ```
/// 0         4           8        12
/// +---------+-----------+--------+------------------+
/// | holders | inherited | length | the tagged value |
/// +---------+-----------+--------+------------------+
/// ```
final class LargeValues {
    static final int THRESHOLD_BYTES = 2048;

    private static final int INHERITED = 4;
    private static final int LENGTH = 8;
    private static final int VALUE = 12;

    /// Stands in for the value in a column, on its way from one buffer to the next.
    record Handle(long address) {}

    interface Visitor {
        /// `offset` is where in the buffer the value's address is.
        void visit(int key, int offset);
    }

    private final BlockPool pool;

    /// False spares looking inside buffers.
    private volatile boolean everUsed;

    LargeValues(BlockPool pool) {
        this.pool = pool;
    }

    boolean mayBeIn(Shape shape) {
        return shape.hasTags && everUsed;
    }

    static void forEach(Shape shape, long buffer, Visitor visitor) {
        if (shape.isListed()) {
            PropertyList list = new PropertyList().open(buffer);
            for (int i = 0, size = list.size(); i < size; i++) {
                visitIfLarge(buffer, list.key(i), list.start(i), visitor);
            }
            return;
        }
        for (int field : shape.variableFields) {
            if (shape.fields[field].encoding() == Encoding.TAGGED && !shape.isAbsent(field, 0, buffer)) {
                visitIfLarge(buffer, shape.fields[field].key(), shape.start(field, buffer), visitor);
            }
        }
    }

    /// Stores a value that no buffer holds yet, and returns its address.
    long store(byte[] tagged, int start, int length) {
        everUsed = true;
        long address = pool.allocate((long) VALUE + length);
        Memory.putInt(address, 0);
        Memory.putInt(address + INHERITED, 0);
        Memory.putInt(address + LENGTH, length);
        Memory.write(tagged, start, address + VALUE, length);
        return address;
    }

    /// Appends the value to `out`. A text goes there straight, after its head.
    static void read(long address, Packet scratch, Column out) {
        if (!Tag.TEXT.isAt(address + VALUE)) {
            scratch.load(address + VALUE, length(address));
            ValueCodec.read(Tag.read(scratch), scratch, out);
            return;
        }
        scratch.load(address + VALUE, Math.min(length(address), Long.BYTES));
        scratch.position = Tag.BYTES_IN_TAG;
        scratch.number();
        int length = length(address) - scratch.position;
        int at = out.reserveText(length);
        Memory.read(address + VALUE + scratch.position, out.bytes(), at, length);
        out.appendWord(ColumnKind.TEXT, Slice.of(at, length));
    }

    static int length(long address) {
        return Memory.getInt(address + LENGTH);
    }

    /// Whether it has gone from one version to a later one.
    static boolean isInherited(long address) {
        return Memory.getInt(address + INHERITED) != 0;
    }

    /// Writes the tagged value, as [Packet#putBytes] would.
    static void write(long address, Packet out) {
        out.putNumber(length(address));
        int at = out.advance(length(address));
        Memory.read(address + VALUE, out.bytes, at, length(address));
    }

    /// Makes a new buffer a holder of the values that it refers to.
    void holdAll(Shape shape, long buffer) {
        if (mayBeIn(shape)) {
            forEach(shape, buffer, (_, offset) -> hold(Memory.getLong(buffer + offset)));
        }
    }

    void releaseAll(Shape shape, long buffer) {
        if (mayBeIn(shape)) {
            forEach(shape, buffer, (_, offset) -> release(Memory.getLong(buffer + offset)));
        }
    }

    synchronized void freeIfUnheld(long address) {
        if (Memory.getInt(address) == 0) {
            pool.free(address);
        }
    }

    private synchronized void hold(long address) {
        int holders = Memory.getInt(address);
        Memory.putInt(address, holders + 1);
        Memory.putInt(address + INHERITED, holders);
    }

    private synchronized void release(long address) {
        Memory.putInt(address, Memory.getInt(address) - 1);
        freeIfUnheld(address);
    }

    private static void visitIfLarge(long buffer, int key, int start, Visitor visitor) {
        if (Tag.LARGE.isAt(buffer + start)) {
            visitor.visit(key, start + Tag.BYTES_IN_TAG);
        }
    }
}
