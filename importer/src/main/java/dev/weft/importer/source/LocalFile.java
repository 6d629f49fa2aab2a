package dev.weft.importer.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;

/// A file on disk.
final class LocalFile extends TextFile {
    private final Path path;
    private final BasicFileAttributes found;

    /// Serves the look at the header and the reading of the rows, as opening costs much of a small file's time.
    private final FileChannel channel;

    private final Packing packing;
    private final Charset charset;
    private final int start;

    LocalFile(String address, Path path, BasicFileAttributes found, @Nullable String encoding) throws IOException {
        super(address);
        this.path = path;
        this.found = found;
        channel = FileChannel.open(path);
        try {
            byte[] head = headOf(new ChannelInput(channel, false));
            packing = Packing.of(head);
            if (packing != Packing.NONE) {
                head = headOf(new StreamInput(packing.unpack(path)));
            }
            charset = charsetOf(head, encoding);
            start = markLength(charset.equals(UTF_8) ? head : headOf(open()));
        } catch (IOException | RuntimeException failure) {
            channel.close();
            throw failure;
        }
    }

    @Override
    public String location() {
        return path.toString();
    }

    @Override
    public boolean isRepeatable() {
        return true;
    }

    @Override
    public long sizeOnDisk() {
        return found.size();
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
        if (!charset.equals(UTF_8)) {
            return new StreamInput(new Transcoder(packing.unpack(path), charset));
        }
        return packing == Packing.NONE ? new ChannelInput(channel, false) : new StreamInput(packing.unpack(path));
    }

    @Override
    TextInput openToCount() throws IOException {
        return packing == Packing.NONE && charset.equals(UTF_8)
                ? new ChannelInput(FileChannel.open(path), true)
                : open();
    }

    @Override
    public TextInput openToEnd() throws IOException {
        return open();
    }

    @Override
    public boolean isUnchanged() {
        try {
            BasicFileAttributes now = Files.readAttributes(path, BasicFileAttributes.class);
            return now.size() == found.size() && now.lastModifiedTime().equals(found.lastModifiedTime());
        } catch (IOException _) {
            return false;
        }
    }

    @Override
    public void close() {
        try {
            channel.close();
        } catch (IOException e) {
            throw unreadable(e);
        }
    }
}
