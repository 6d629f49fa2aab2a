package dev.weft.importer.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.OptionalDouble;
import java.util.concurrent.atomic.AtomicLong;

/// A file on disk that is text, packed or not.
final class LocalFile extends DiskFile {
    /// Serves the look at the header and the reading of the rows, as opening costs much of a small file's time.
    private final FileChannel channel;

    private final Packing packing;
    private final Charset charset;
    private final int start;

    private final AtomicLong bytesRead = new AtomicLong();
    private final Beginning beginning = new Beginning(() -> decode(new AtomicLong()));

    private LocalFile(
            String address,
            Path path,
            BasicFileAttributes found,
            FileChannel channel,
            byte[] packedHead,
            @Nullable String encoding)
            throws IOException {
        super(address, path, found);
        this.channel = channel;
        packing = Packing.of(packedHead);
        byte[] head =
                packing == Packing.NONE ? packedHead : headOf(new StreamInput(packing.unpack(path, new AtomicLong())));
        charset = charsetOf(head, encoding);
        start = markLength(charset.equals(UTF_8) ? head : headOf(open()));
    }

    /// Opens a file of text or a sheet of a workbook, as its content tells.
    static TextFile of(
            String address, Path path, BasicFileAttributes found, @Nullable String sheet, @Nullable String encoding)
            throws IOException {
        FileChannel channel = FileChannel.open(path);
        try {
            byte[] head = headOf(new ChannelInput(channel, false, new AtomicLong()));
            if (Packing.of(head) == Packing.ZIP && Packing.isWorkbook(path)) {
                channel.close();
                return new SheetFile(address, path, found, sheet);
            }
            if (sheet != null) {
                throw new IOException("what follows # names a sheet, but the file is no XLSX workbook");
            }
            return new LocalFile(address, path, found, channel, head, encoding);
        } catch (IOException | RuntimeException failure) {
            channel.close();
            throw failure;
        }
    }

    @Override
    public Charset charset() {
        return charset;
    }

    @Override
    public int start() {
        return start;
    }

    @Override
    public TextInput open() throws IOException {
        return isPlain() ? new ChannelInput(channel, false, new AtomicLong()) : beginning.open();
    }

    @Override
    TextInput openToCount() throws IOException {
        return isPlain() ? new ChannelInput(FileChannel.open(path), true, new AtomicLong()) : open();
    }

    @Override
    public TextInput openToEnd() throws IOException {
        return isPlain() ? new ChannelInput(channel, false, bytesRead) : new StreamInput(decode(bytesRead));
    }

    /// By the bytes on disk, which a zip archive's reader does not show.
    @Override
    public OptionalDouble fractionRead() {
        return packing == Packing.ZIP
                ? OptionalDouble.empty()
                : OptionalDouble.of(Math.min(1, (bytesRead.get() + 1.0) / (sizeOnDisk() + 1)));
    }

    @Override
    void release() {
        try {
            channel.close();
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    private boolean isPlain() {
        return packing == Packing.NONE && charset.equals(UTF_8);
    }

    private InputStream decode(AtomicLong counter) throws IOException {
        InputStream bytes = packing.unpack(path, counter);
        return charset.equals(UTF_8) ? bytes : new Transcoder(bytes, charset);
    }
}
