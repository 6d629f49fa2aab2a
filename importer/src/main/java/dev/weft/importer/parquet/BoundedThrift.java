package dev.weft.importer.parquet;

import dev.hardwood.internal.thrift.ThriftCompactReader;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;

/// Hardwood makes room for a string or a list before it looks whether that much follows, so a damaged length would take
/// 2 GB.
final class BoundedThrift extends ThriftCompactReader {
    private final int size;

    BoundedThrift(ByteBuffer bytes) {
        super(bytes);
        size = bytes.remaining();
    }

    @Override
    public byte[] readBinary() throws IOException {
        long length = readVarint();
        requireRoom(length);
        byte[] bytes = new byte[(int) length];
        readBytes(bytes);
        return bytes;
    }

    @Override
    public CollectionHeader readListHeader() throws IOException {
        CollectionHeader list = super.readListHeader();
        requireRoom(list.size());
        return list;
    }

    private void requireRoom(long length) throws EOFException {
        if (length < 0 || length > size - getBytesRead()) {
            throw new EOFException("a string or a list is longer than what follows it");
        }
    }
}
