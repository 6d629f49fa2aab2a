package dev.weft.engine.search;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.nio.ByteOrder.LITTLE_ENDIAN;

import org.apache.lucene.store.IndexInput;
import org.apache.lucene.store.MemorySegmentAccessInput;
import org.apache.lucene.store.RandomAccessInput;
import org.jspecify.annotations.Nullable;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Optional;

/// Reads all or part of an [OffHeapFile]. Through [MemorySegmentAccessInput], Lucene scores vectors where they lie.
final class OffHeapInput extends IndexInput implements MemorySegmentAccessInput {
    private static final ValueLayout.OfShort SHORT = ValueLayout.JAVA_SHORT_UNALIGNED.withOrder(LITTLE_ENDIAN);
    private static final ValueLayout.OfInt INT = ValueLayout.JAVA_INT_UNALIGNED.withOrder(LITTLE_ENDIAN);
    private static final ValueLayout.OfLong LONG = ValueLayout.JAVA_LONG_UNALIGNED.withOrder(LITTLE_ENDIAN);
    private static final ValueLayout.OfFloat FLOAT = ValueLayout.JAVA_FLOAT_UNALIGNED.withOrder(LITTLE_ENDIAN);

    private final MemorySegment bytes;

    /// Null in clones and slices, which Lucene does not use after it has closed their original.
    private @Nullable OffHeapFile held;

    private long position;

    OffHeapInput(String name, MemorySegment bytes, @Nullable OffHeapFile held) {
        super(name);
        this.bytes = bytes;
        this.held = held;
    }

    @Override
    public long length() {
        return bytes.byteSize();
    }

    @Override
    public long getFilePointer() {
        return position;
    }

    @Override
    public void seek(long to) {
        position = to;
    }

    @Override
    public byte readByte() {
        return readByte(position++);
    }

    @Override
    public short readShort() {
        return readShort(advance(Short.BYTES));
    }

    @Override
    public int readInt() {
        return readInt(advance(Integer.BYTES));
    }

    @Override
    public long readLong() {
        return readLong(advance(Long.BYTES));
    }

    @Override
    public void readBytes(byte[] to, int start, int count) {
        readBytes(advance(count), to, start, count);
    }

    @Override
    public void readInts(int[] to, int start, int count) {
        MemorySegment.copy(bytes, INT, advance((long) count * Integer.BYTES), to, start, count);
    }

    @Override
    public void readFloats(float[] to, int start, int count) {
        MemorySegment.copy(bytes, FLOAT, advance((long) count * Float.BYTES), to, start, count);
    }

    @Override
    public byte readByte(long at) {
        return bytes.get(JAVA_BYTE, at);
    }

    @Override
    public short readShort(long at) {
        return bytes.get(SHORT, at);
    }

    @Override
    public int readInt(long at) {
        return bytes.get(INT, at);
    }

    @Override
    public long readLong(long at) {
        return bytes.get(LONG, at);
    }

    @Override
    public void readBytes(long at, byte[] to, int start, int count) {
        MemorySegment.copy(bytes, JAVA_BYTE, at, to, start, count);
    }

    @Override
    public MemorySegment segmentSliceOrNull(long offset, long length) {
        return bytes.asSlice(offset, length);
    }

    @Override
    public OffHeapInput slice(String name, long offset, long length) {
        return new OffHeapInput(name, bytes.asSlice(offset, length), null);
    }

    @Override
    public RandomAccessInput randomAccessSlice(long offset, long length) {
        return slice(toString(), offset, length);
    }

    @Override
    public OffHeapInput clone() {
        OffHeapInput clone = (OffHeapInput) super.clone();
        clone.held = null;
        return clone;
    }

    // Both supertypes have these two.

    @Override
    public void prefetch(long offset, long length) {}

    @Override
    public Optional<Boolean> isLoaded() {
        return Optional.of(true);
    }

    @Override
    public void close() {
        if (held != null) {
            held.release();
            held = null;
        }
    }

    private long advance(long count) {
        position += count;
        return position - count;
    }
}
