package dev.weft.importer.rows;

import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;

/// A stream whose bytes are made a piece at a time.
public abstract class RefilledStream extends InputStream {
    private ByteBuffer piece = ByteBuffer.allocate(0);

    /// The next piece, which may be empty, or null at the end. The one before has been read.
    protected abstract @Nullable ByteBuffer next() throws IOException;

    @Override
    public int read() throws IOException {
        return refill() ? Byte.toUnsignedInt(piece.get()) : -1;
    }

    @Override
    public int read(byte[] into, int at, int length) throws IOException {
        if (length > 0 && !refill()) {
            return -1;
        }
        int count = Math.min(length, piece.remaining());
        piece.get(into, at, count);
        return count;
    }

    private boolean refill() throws IOException {
        while (!piece.hasRemaining()) {
            ByteBuffer next = next();
            if (next == null) {
                return false;
            }
            piece = next;
        }
        return true;
    }
}
