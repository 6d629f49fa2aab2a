package dev.weft.importer.parquet;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.hardwood.InputFile;
import dev.weft.importer.source.TextFile;
import dev.weft.importer.source.TextInput;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/// A file's bytes, for Hardwood. They are read, not mapped: were a mapped file cut short, a codec would crash the JVM.
final class Ranges implements InputFile {
    static final String NAME = "file";
    private static final int MARK_BYTES = 4;
    private static final int TAIL_BYTES = Integer.BYTES + MARK_BYTES;
    private static final ByteBuffer MARK = US_ASCII.encode("PAR1");

    /// The codecs are native, and want their input off the heap.
    private static final ThreadLocal<ByteBuffer> PAGES = ThreadLocal.withInitial(() -> ByteBuffer.allocateDirect(0));

    private final TextInput input;
    private final long length;

    private Ranges(TextInput input, long length) {
        this.input = input;
        this.length = length;
    }

    /// It is open for as long as the file is.
    static Ranges of(TextFile file) throws IOException {
        TextInput input = file.open();
        if (!input.isRandomAccess()) {
            input.close();
            throw file.unreadable(
                    "Parquet is read from its end, so it must be a file on disk that is not packed. Download or unpack it.");
        }
        return new Ranges(input, file.sizeOnDisk());
    }

    @Override
    public void open() {}

    @Override
    public ByteBuffer readRange(long offset, int count) throws IOException {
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

    /// Steps through the footer, because Hardwood believes the sizes in it. Hardwood reports a footer that is missing.
    void checkFooter() throws IOException {
        if (length > MARK_BYTES + TAIL_BYTES && readRange(length - MARK_BYTES, MARK_BYTES).equals(MARK)) {
            long start = footerStart();
            new BoundedThrift(readRange(start, (int) (length - TAIL_BYTES - start))).skipStruct();
        }
    }

    private long footerStart() throws IOException {
        return length
                - TAIL_BYTES
                - readRange(length - TAIL_BYTES, Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN).getInt();
    }

    @Override
    public long length() {
        return length;
    }

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public void close() throws IOException {
        input.close();
    }

    private void checkRange(long offset, int count) throws IOException {
        if (offset < 0 || count < 0 || offset > length - count) {
            throw new IOException("it points past its own end");
        }
    }

    private ByteBuffer fill(long offset, ByteBuffer range) throws IOException {
        input.read(offset, range);
        if (range.hasRemaining()) {
            throw new IOException("it has shrunk since it was opened");
        }
        return range.flip();
    }
}
