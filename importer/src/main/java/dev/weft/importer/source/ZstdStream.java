package dev.weft.importer.source;

import com.github.luben.zstd.ZstdDecompressCtx;
import com.github.luben.zstd.ZstdException;

import dev.weft.importer.rows.RefilledStream;

import org.jspecify.annotations.Nullable;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;

/// Unpacks zstd. The library's own stream can take a file that is cut short after its first frame for a whole one.
final class ZstdStream extends RefilledStream {
    private static final int BUFFER_BYTES = 32 * 1024;

    private final InputStream packed;
    private final ZstdDecompressCtx context = new ZstdDecompressCtx();
    private final byte[] transfer = new byte[BUFFER_BYTES];
    private final ByteBuffer input = ByteBuffer.allocateDirect(BUFFER_BYTES).flip();
    private final ByteBuffer output = ByteBuffer.allocateDirect(BUFFER_BYTES);
    private boolean betweenFrames;
    private boolean holdsOutput;

    private ZstdStream(InputStream packed) {
        this.packed = packed;
    }

    static InputStream of(InputStream packed) {
        return new ZstdStream(packed);
    }

    @Override
    protected @Nullable ByteBuffer next() throws IOException {
        if (!input.hasRemaining() && !holdsOutput) {
            int count = packed.read(transfer);
            if (count < 0 && betweenFrames) {
                return null;
            }
            if (count < 0) {
                throw new EOFException();
            }
            input.clear().put(transfer, 0, count).flip();
        }
        try {
            betweenFrames = context.decompressDirectByteBufferStream(output.clear(), input);
        } catch (ZstdException e) {
            throw new IOException("it can't be unpacked as zstd: " + e.getMessage(), e);
        }
        holdsOutput = !betweenFrames && !output.hasRemaining();
        return output.flip();
    }

    @Override
    public void close() throws IOException {
        try (packed) {
            context.close();
        }
    }
}
