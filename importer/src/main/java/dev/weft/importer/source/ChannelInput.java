package dev.weft.importer.source;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.concurrent.atomic.AtomicLong;

/// A file that is UTF-8 as it lies on disk.
final class ChannelInput implements TextInput {
    private final FileChannel channel;
    private final boolean ownsChannel;
    private final AtomicLong bytesRead;

    ChannelInput(FileChannel channel, boolean ownsChannel, AtomicLong bytesRead) {
        this.bytesRead = bytesRead;
        this.channel = channel;
        this.ownsChannel = ownsChannel;
    }

    @Override
    public boolean isRandomAccess() {
        return true;
    }

    @Override
    public void read(long offset, ByteBuffer into) throws IOException {
        long origin = offset - into.position();
        int count = 0;
        while (count >= 0 && into.hasRemaining()) {
            count = channel.read(into, origin + into.position());
        }
        bytesRead.accumulateAndGet(origin + into.position(), Math::max);
    }

    @Override
    public void close() throws IOException {
        if (ownsChannel) {
            channel.close();
        }
    }
}
