package dev.weft.engine.file;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;

import org.jspecify.annotations.Nullable;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/// A directory of the real file system.
public final class LocalDisk implements Disk {
    private static final String LOCK_FILE = "weft.lock";

    /// Closing any descriptor of a file drops the process's lock on it, so a second opener must not get that far.
    private static final Set<Path> LOCKED = ConcurrentHashMap.newKeySet();

    private final Path directory;

    public LocalDisk(Path directory) {
        this.directory = directory.toAbsolutePath();
    }

    /// Makes the directory and those above it, durably, unless they exist. Only its owner may enter a new one, since
    /// whoever reads its files needs no password.
    public static LocalDisk create(Path directory) {
        try {
            createDurably(directory.toAbsolutePath(), permissions("rwx------"));
        } catch (IOException failure) {
            throw new WeftException(
                    ErrorCode.CANNOT_OPEN,
                    "Cannot make the directory %s: %s.".formatted(directory, Reasons.of(failure)),
                    null,
                    failure);
        }
        return new LocalDisk(directory);
    }

    @Override
    public DiskFile open(String name, Access access) throws IOException {
        Path path = directory.resolve(name);
        return switch (access) {
            case READ -> new LocalFile(FileChannel.open(path, READ));
            case UPDATE -> UninterruptibleFile.open(path, WRITE);
            case CREATE -> UninterruptibleFile.open(createPrivately(path), WRITE);
            case READ_STREAM -> new LocalFile(openUncached(path, READ));
            case CREATE_STREAM -> new LocalFile(openUncached(createPrivately(path), WRITE));
        };
    }

    @Override
    public List<String> list() throws IOException {
        try (Stream<Path> entries = Files.list(directory)) {
            return entries.map(entry -> entry.getFileName().toString()).toList();
        }
    }

    @Override
    public void rename(String from, String to) throws IOException {
        Files.move(directory.resolve(from), directory.resolve(to), StandardCopyOption.ATOMIC_MOVE);
    }

    @Override
    public void delete(String name) throws IOException {
        Files.deleteIfExists(directory.resolve(name));
    }

    @Override
    public void sync() throws IOException {
        syncDirectory(directory);
    }

    @Override
    public @Nullable Closeable tryLock() throws IOException {
        Path file = directory.toRealPath().resolve(LOCK_FILE);
        if (!LOCKED.add(file)) {
            return null;
        }
        FileChannel channel = null;
        boolean locked = false;
        try {
            channel = FileChannel.open(file, WRITE, CREATE);
            locked = channel.tryLock() != null;
        } finally {
            if (!locked) {
                unlock(file, channel);
            }
        }
        FileChannel holder = channel;
        return locked ? () -> unlock(file, holder) : null;
    }

    @Override
    public String describe(String name) {
        return directory.resolve(name).toString();
    }

    /// A new file, since someone may hold an old one open.
    private static Path createPrivately(Path path) throws IOException {
        Files.deleteIfExists(path);
        return Files.createFile(path, permissions("rw-------"));
    }

    private static FileAttribute<?> permissions(String letters) {
        return PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(letters));
    }

    private static void unlock(Path file, @Nullable FileChannel channel) throws IOException {
        try {
            if (channel != null) {
                channel.close();
            }
        } finally {
            LOCKED.remove(file);
        }
    }

    /// Direct I/O is several times as fast as filling a cold page cache, but not every file system offers it.
    private FileChannel openUncached(Path path, OpenOption... options) throws IOException {
        try {
            if (BLOCK_BYTES % Files.getFileStore(directory).getBlockSize() == 0) {
                OpenOption[] direct = Arrays.copyOf(options, options.length + 1);
                direct[options.length] = directOption();
                return FileChannel.open(path, direct);
            }
        } catch (IOException | UnsupportedOperationException _) {
            // If the fault lies elsewhere, the plain attempt reports it.
        }
        return FileChannel.open(path, options);
    }

    /// Naming the option in the source draws a warning from the compiler that can't be suppressed.
    private static OpenOption directOption() {
        try {
            return (OpenOption) Class.forName("com.sun.nio.file.ExtendedOpenOption").getField("DIRECT").get(null);
        } catch (ReflectiveOperationException absent) {
            throw new UnsupportedOperationException(absent);
        }
    }

    private static void createDurably(Path directory, FileAttribute<?>... attributes) throws IOException {
        Path parent = directory.getParent();
        if (parent != null && !Files.isDirectory(directory)) {
            createDurably(parent);
            Files.createDirectories(directory, attributes);
            syncDirectory(parent);
        }
    }

    private static void syncDirectory(Path directory) throws IOException {
        try (FileChannel channel = FileChannel.open(directory, READ)) {
            channel.force(true);
        }
    }

    private record LocalFile(FileChannel channel) implements DiskFile {
        @Override
        public void read(ByteBuffer buffer, long position) throws IOException {
            // Direct I/O refuses to start at the file's ragged end, so that is not left for the read to find.
            for (long at = position; buffer.hasRemaining() && at < channel.size(); ) {
                at += Math.max(0, channel.read(buffer, at));
            }
        }

        @Override
        public void write(ByteBuffer buffer, long position) throws IOException {
            for (long at = position; buffer.hasRemaining(); ) {
                at += channel.write(buffer, at);
            }
        }

        @Override
        public long size() throws IOException {
            return channel.size();
        }

        @Override
        public void truncate(long size) throws IOException {
            channel.truncate(size);
        }

        @Override
        public void sync() throws IOException {
            channel.force(false);
        }

        @Override
        public void close() throws IOException {
            channel.close();
        }
    }
}
