package dev.weft.importer.source;

import dev.weft.importer.rows.RefilledStream;

import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;

/// An open [TextFile]: its UTF-8, not yet validated.
public interface TextInput extends AutoCloseable {
    /// Whether any thread may read any range at any time. If not, reads must come one at a time and only go forward.
    boolean isRandomAccess();

    /// Fills the rest of a heap buffer with the text from `offset` on. Only the end of the text leaves it part filled.
    /// With random access, the buffer may be a direct one.
    void read(long offset, ByteBuffer into) throws IOException;

    /// The text from an offset on. Closing the stream leaves this open.
    default InputStream streamFrom(long offset) {
        return new RefilledStream() {
            private final ByteBuffer buffer = ByteBuffer.allocate(64 * 1024);
            private long position = offset;

            @Override
            protected @Nullable ByteBuffer next() throws IOException {
                TextInput.this.read(position, buffer.clear());
                position += buffer.position();
                return buffer.flip().hasRemaining() ? buffer : null;
            }
        };
    }

    @Override
    void close() throws IOException;
}
