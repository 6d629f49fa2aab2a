package dev.weft.engine.file;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.file.OpenOption;
import java.nio.file.Path;

/// A file that threads take turns to write, as committers do the log. A `FileChannel` would be closed for them all by
/// an interrupt of any one.
///
/// @param channel only for its sync, which leaves out the file's times where that of `file` would not
record UninterruptibleFile(RandomAccessFile file, AsynchronousFileChannel channel) implements DiskFile {
    static DiskFile open(Path path, OpenOption... options) throws IOException {
        AsynchronousFileChannel channel = AsynchronousFileChannel.open(path, options);
        try {
            return new UninterruptibleFile(new RandomAccessFile(path.toFile(), "rw"), channel);
        } catch (IOException failure) {
            channel.close();
            throw failure;
        }
    }

    @Override
    public void read(ByteBuffer buffer, long position) throws IOException {
        byte[] bytes = new byte[Math.clamp(size() - position, 0, buffer.remaining())];
        file.seek(position);
        file.readFully(bytes);
        buffer.put(bytes);
    }

    @Override
    public void write(ByteBuffer buffer, long position) throws IOException {
        ByteBuffer onHeap = buffer.hasArray() ? buffer : ByteBuffer.allocate(buffer.remaining()).put(buffer).flip();
        file.seek(position);
        file.write(onHeap.array(), onHeap.arrayOffset() + onHeap.position(), onHeap.remaining());
        buffer.position(buffer.limit());
    }

    @Override
    public long size() throws IOException {
        return file.length();
    }

    @Override
    public void truncate(long size) throws IOException {
        file.setLength(Math.min(size, size()));
    }

    @Override
    public void sync() throws IOException {
        channel.force(false);
    }

    @Override
    public void close() throws IOException {
        try (file) {
            channel.close();
        }
    }
}
