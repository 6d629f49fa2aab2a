package dev.weft.importer.parquet;

import dev.hardwood.InputFile;
import dev.weft.importer.source.TextFile;
import dev.weft.importer.source.TextInput;

import java.io.IOException;
import java.nio.ByteBuffer;

/// A file's bytes, for Hardwood. They are read, not mapped: were a mapped file cut short, a codec would crash the JVM.
final class Ranges implements InputFile {
    static final String NAME = "file";

    /// A channel copies each read through a buffer of that size, which its thread then keeps.
    private static final int READ_BYTES = 128 * 1024;

    private final TextInput input;
    private final long length;

    private Ranges(TextInput input, long length) {
        this.input = input;
        this.length = length;
    }

    /// It is open for as long as the file is.
    static InputFile of(TextFile file) throws IOException {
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
        if (offset < 0 || count < 0 || offset > length - count) {
            throw new IOException("it points past its own end");
        }
        ByteBuffer range = ByteBuffer.allocate(count);
        while (range.position() < count) {
            range.limit(range.position() + Math.min(READ_BYTES, count - range.position()));
            input.read(offset + range.position(), range);
            if (range.hasRemaining()) {
                throw new IOException("it has shrunk since it was opened");
            }
        }
        return range.flip();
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
}
