package dev.weft.importer.parquet;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.hardwood.internal.thrift.FileMetaDataReader;
import dev.hardwood.metadata.FileMetaData;
import dev.weft.importer.source.TextFile;
import dev.weft.importer.source.TextInput;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/// A file's bytes. They are read, not mapped: were a mapped file cut short, a codec would crash the JVM.
final class Ranges {
    private static final int MARK_BYTES = 4;
    private static final int TAIL_BYTES = Integer.BYTES + MARK_BYTES;

    /// The codecs are native, and want their input off the heap.
    private static final ThreadLocal<ByteBuffer> PAGES = ThreadLocal.withInitial(() -> ByteBuffer.allocateDirect(0));

    private final TextFile file;
    private final TextInput input;
    private final long length;

    private Ranges(TextFile file, TextInput input) {
        this.file = file;
        this.input = input;
        this.length = file.sizeOnDisk();
    }

    /// It is open for as long as the file is.
    static Ranges of(TextFile file) throws IOException {
        TextInput input = file.open();
        if (!input.isRandomAccess()) {
            input.close();
            throw file.unreadable(
                    "Parquet is read from its end, so it must be a file on disk that is not packed. Download or unpack it.");
        }
        return new Ranges(file, input);
    }

    /// See [TextFile#charge].
    void charge(long bytes) {
        file.charge(bytes);
    }

    ByteBuffer readRange(long offset, int count) throws IOException {
        checkRange(offset, count);
        return fill(offset, ByteBuffer.allocate(count));
    }

    /// Like [#readRange], but valid only until the same thread borrows another.
    ByteBuffer borrowRange(long offset, int count) throws IOException {
        checkRange(offset, count);
        if (PAGES.get().capacity() < count) {
            PAGES.set(ByteBuffer.allocateDirect(Math.max(count, count + count / 4)));
        }
        return fill(offset, PAGES.get().slice(0, count));
    }

    /// Whether anything lies between the mark at the start and the footer, which its length and a mark follow.
    boolean hasPages() throws IOException {
        return footerStart() > MARK_BYTES;
    }

    FileMetaData readFooter() throws IOException {
        String mark = US_ASCII.decode(readRange(length - MARK_BYTES, MARK_BYTES)).toString();
        if (!mark.equals("PAR1")) {
            throw new IOException(mark.equals("PARE") ? "it is encrypted" : "it does not end with PAR1");
        }
        long start = footerStart();
        return FileMetaDataReader.read(new BoundedThrift(readRange(start, (int) (length - TAIL_BYTES - start))));
    }

    long length() {
        return length;
    }

    private long footerStart() throws IOException {
        return length
                - TAIL_BYTES
                - readRange(length - TAIL_BYTES, Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN).getInt();
    }

    private void checkRange(long offset, int count) throws IOException {
        if (offset < 0 || count < 0 || offset > length - count) {
            throw new IOException("it points past its own end");
        }
    }

    private ByteBuffer fill(long offset, ByteBuffer range) throws IOException {
        try {
            input.read(offset, range);
        } catch (IOException e) {
            throw file.unreadable(e);
        }
        if (range.hasRemaining()) {
            throw new IOException("it has shrunk since it was opened");
        }
        return range.flip();
    }
}
