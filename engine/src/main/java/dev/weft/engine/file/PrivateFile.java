package dev.weft.engine.file;

import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;

import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.zip.CRC32C;

/// A small file that only its owner can read, and that is replaced as a whole. A checksum follows its contents.
public record PrivateFile(Disk disk, String name) {
    /// The users of the database on a disk. They lie beside the graph, so that no snapshot or export holds them.
    public static PrivateFile users(Disk disk) {
        return new PrivateFile(disk, "weft.users");
    }

    /// Null if there is no such file.
    public byte @Nullable [] read() {
        try {
            if (!disk.list().contains(name)) {
                return null;
            }
            try (DiskFile file = disk.open(name, Disk.Access.READ)) {
                ByteBuffer stored = ByteBuffer.allocate(Math.toIntExact(file.size()));
                file.read(stored, 0);
                byte[] contents = Arrays.copyOf(stored.array(), Math.max(0, stored.capacity() - Integer.BYTES));
                if (!withChecksum(contents).equals(stored.flip())) {
                    throw new WeftException(
                            ErrorCode.STORAGE_DAMAGED,
                            disk.describe(name) + " is damaged: its checksum is wrong. Restore it from a backup.");
                }
                return contents;
            }
        } catch (IOException failure) {
            throw failed(ErrorCode.CANNOT_OPEN, "read", failure);
        }
    }

    /// After a crash the file holds either these contents or the earlier ones.
    public void write(byte[] contents) {
        String draft = name + ".new";
        try {
            try (DiskFile file = disk.open(draft, Disk.Access.CREATE)) {
                file.write(withChecksum(contents), 0);
                file.sync();
            }
            disk.rename(draft, name);
            disk.sync();
        } catch (IOException failure) {
            throw failed(ErrorCode.STORAGE_FAILED, "write", failure);
        }
    }

    private static ByteBuffer withChecksum(byte[] contents) {
        CRC32C checksum = new CRC32C();
        checksum.update(contents);
        return ByteBuffer.allocate(contents.length + Integer.BYTES)
                .put(contents)
                .putInt((int) checksum.getValue())
                .flip();
    }

    private WeftException failed(ErrorCode code, String verb, IOException failure) {
        return new WeftException(
                code, "Cannot %s %s: %s.".formatted(verb, disk.describe(name), Reasons.of(failure)), null, failure);
    }
}
