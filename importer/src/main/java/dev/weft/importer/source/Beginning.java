package dev.weft.importer.source;

import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;

/// Remembers how a text begins that has to be unpacked or decoded. Finding a file's format, separator and header takes
/// many looks at its beginning, and opening it again for each would cost more than all of them.
final class Beginning {
    private static final int BYTES = 64 * 1024;

    interface Opener {
        InputStream open() throws IOException;
    }

    private final Opener opener;
    private byte @Nullable [] bytes;

    Beginning(Opener opener) {
        this.opener = opener;
    }

    /// The whole text. Only a read past the beginning opens the file.
    TextInput open() throws IOException {
        byte[] known = bytes();
        return new TextInput() {
            private @Nullable StreamInput rest;

            @Override
            public boolean isRandomAccess() {
                return false;
            }

            @Override
            public void read(long offset, ByteBuffer into) throws IOException {
                int count = Math.clamp(known.length - offset, 0, into.remaining());
                into.put(known, (int) Math.min(offset, known.length), count);
                if (into.hasRemaining() && known.length == BYTES) {
                    rest = rest == null ? new StreamInput(opener.open()) : rest;
                    rest.read(offset + count, into);
                }
            }

            @Override
            public void close() throws IOException {
                if (rest != null) {
                    rest.close();
                }
            }
        };
    }

    private synchronized byte[] bytes() throws IOException {
        if (bytes == null) {
            try (InputStream text = opener.open()) {
                bytes = text.readNBytes(BYTES);
            }
        }
        return bytes;
    }
}
