package dev.weft.engine.property;

import dev.weft.engine.column.Column;
import dev.weft.engine.memory.BlockPool;
import dev.weft.engine.memory.Memory;
import dev.weft.engine.packet.Packet;

/// Long texts and lists, each in a block of its own that the versions of an entity share, so no update copies them.
///
/// ```
/// 0            4        8
/// +------------+--------+------------------+
/// | references | length | the tagged value |
/// +------------+--------+------------------+
/// ```
final class LargeValues {
    static final int THRESHOLD_BYTES = 2048;

    private static final int LENGTH = 4;
    private static final int VALUE = 8;

    /// Stands in for the value in a buffer, and in a column on its way from one buffer to the next.
    record Handle(long address) {}

    private final BlockPool pool;
    private volatile boolean everUsed;

    LargeValues(BlockPool pool) {
        this.pool = pool;
    }

    /// False lets a buffer be freed without looking inside it.
    boolean everUsed() {
        return everUsed;
    }

    /// Stores a value with one reference, and returns its address.
    long store(byte[] tagged, int start, int length) {
        everUsed = true;
        long address = pool.allocate((long) VALUE + length);
        Memory.putInt(address, 1);
        Memory.putInt(address + LENGTH, length);
        Memory.write(tagged, start, address + VALUE, length);
        return address;
    }

    /// Appends the value to `out`.
    void read(Handle handle, Column out) {
        Packet packet = new Packet();
        packet.load(handle.address() + VALUE, Memory.getInt(handle.address() + LENGTH));
        ValueCodec.read(Tag.read(packet), packet, out);
    }

    int length(long address) {
        return Memory.getInt(address + LENGTH);
    }

    /// Writes the tagged value, as [Packet#putBytes] would.
    void write(long address, Packet out) {
        out.putNumber(length(address));
        int at = out.advance(length(address));
        Memory.read(address + VALUE, out.bytes, at, length(address));
    }

    synchronized void retain(Handle handle) {
        Memory.putInt(handle.address(), Memory.getInt(handle.address()) + 1);
    }

    synchronized void release(Handle handle) {
        int references = Memory.getInt(handle.address()) - 1;
        Memory.putInt(handle.address(), references);
        if (references == 0) {
            pool.free(handle.address());
        }
    }
}
