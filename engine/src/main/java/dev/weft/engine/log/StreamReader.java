package dev.weft.engine.log;

import dev.weft.engine.file.Disk;
import dev.weft.engine.file.DiskFile;
import dev.weft.engine.file.Reasons;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.ByteBuffer;

/// Reads the frames of a snapshot or a bulk file, for one thread at a time.
public final class StreamReader implements AutoCloseable {
    private final DataDirectory directory;
    private final DataFile name;
    private final DiskFile file;
    private final Arena memory = Arena.ofShared();
    private final ByteBuffer buffer =
            memory.allocate(StreamWriter.BUFFER_BYTES, Disk.BLOCK_BYTES).asByteBuffer().limit(0);
    private final Frame.Source source = this::take;
    private long fetched;
    private long offset;
    private volatile boolean ended;

    /// The caller closes `file`.
    StreamReader(DataDirectory directory, DataFile name, DiskFile file) {
        this.directory = directory;
        this.name = name;
        this.file = file;
    }

    /// Returns false at the end of the file, and ever after a failure.
    public boolean next(Frame frame) {
        boolean more = false;
        try {
            more = !ended && read(frame) != FrameKind.END;
            return more;
        } catch (IOException failure) {
            throw directory.damaged(name, fetched, "it cannot be read (" + Reasons.of(failure) + ")");
        } finally {
            if (!more) {
                stop();
            }
        }
    }

    /// Gives up on the rest. Any thread may do this.
    public void stop() {
        ended = true;
    }

    /// Where the frame that was last read begins.
    long offset() {
        return offset;
    }

    @Override
    public void close() {
        memory.close();
    }

    private FrameKind read(Frame frame) throws IOException {
        if (fetched == 0) {
            byte[] header = new byte[Sectors.BYTES];
            take(header, 0, header.length);
            directory.checkHeader(name, Sectors.allocate(1).put(header));
        }
        offset = fetched - buffer.remaining();
        if (!frame.read(source)) {
            throw directory.damaged(name, offset, "a frame is cut short or does not match its checksum");
        }
        return frame.kind();
    }

    private boolean take(byte[] bytes, int start, int length) throws IOException {
        for (int done = 0; done < length; ) {
            if (!buffer.hasRemaining()) {
                file.read(buffer.clear(), fetched);
                fetched += buffer.flip().remaining();
                if (!buffer.hasRemaining()) {
                    return false;
                }
            }
            int part = Math.min(length - done, buffer.remaining());
            buffer.get(bytes, start + done, part);
            done += part;
        }
        return true;
    }
}
