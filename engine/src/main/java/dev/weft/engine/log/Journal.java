package dev.weft.engine.log;

import dev.weft.engine.error.WeftException;
import dev.weft.engine.packet.Packet;
import dev.weft.engine.work.Spares;

import org.jspecify.annotations.Nullable;

/// The frames of one open transaction, in the order that its threads hand them over.
public final class Journal implements FrameSink {
    /// Growing a buffer to the size at which a transaction moves to a file would be most of an import's garbage.
    private static final Spares<Packet> BUFFERS = new Spares<>(Packet::new);

    private final Log log;
    private final int mostBufferedBytes;
    private Packet buffered = BUFFERS.take();
    private @Nullable DataFile bulkFile;
    private @Nullable StreamWriter stream;

    /// Whether the log may name the bulk file.
    private boolean named;

    Journal(Log log, int mostBufferedBytes) {
        this.log = log;
        this.mostBufferedBytes = mostBufferedBytes;
    }

    @Override
    public synchronized void accept(byte[] frames, int length) {
        if (stream == null && buffered.position + length > mostBufferedBytes) {
            bulkFile = log.newBulkFile();
            stream = new StreamWriter(log.directory, bulkFile, bulkFile);
            stream.accept(buffered.bytes, buffered.position);
            buffered.position = 0;
        }
        if (stream != null) {
            stream.accept(frames, length);
        } else {
            buffered.putRaw(frames, 0, length);
        }
    }

    /// Makes the frames durable, and then runs `publish`: commits do that in the order of the log, and it must be
    /// quick. After a failure it has not run, and the caller must [#discard].
    public synchronized void commit(Runnable publish) {
        if (stream != null && bulkFile != null) {
            long bulkBytes = stream.finish();
            closeStream();
            Frame include = new Frame();
            include.start(FrameKind.INCLUDE).putNumber(bulkFile.number());
            include.sendTo(this::buffer);
            named = true;
            try {
                log.commit(new Log.Commit(buffered, bulkFile, bulkBytes, publish));
            } catch (WeftException failure) {
                named = !log.isTrusted();
                throw failure;
            }
        } else if (buffered.position > 0) {
            log.commit(new Log.Commit(buffered, null, 0, publish));
        } else {
            publish.run();
        }
        releaseBuffer();
    }

    public synchronized void discard() {
        closeStream();
        if (bulkFile != null && !named) {
            log.directory.discard(bulkFile);
        }
        releaseBuffer();
    }

    private void buffer(byte[] frames, int length) {
        buffered.putRaw(frames, 0, length);
    }

    private void releaseBuffer() {
        buffered.position = 0;
        BUFFERS.giveBack(buffered);
        buffered = new Packet();
    }

    private void closeStream() {
        if (stream != null) {
            stream.close();
            stream = null;
        }
    }
}
