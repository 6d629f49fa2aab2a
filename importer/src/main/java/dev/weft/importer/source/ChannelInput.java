package dev.weft.importer.source;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;

/// A file that is UTF-8 as it lies on disk.
final class ChannelInput implements TextInput {
    private final FileChannel channel;
    private final boolean ownsChannel;

    ChannelInput(FileChannel channel, boolean ownsChannel) {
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
    }

    @Override
    public void close() throws IOException {
        if (ownsChannel) {
            channel.close();
        }
    }
}
