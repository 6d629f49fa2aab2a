package dev.weft.engine.log;

import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.file.Disk;
import dev.weft.engine.file.DiskFile;
import dev.weft.engine.file.Reasons;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/// The files of one database, and the header that each begins with.
///
/// ```
/// 0      4         8          16       24     25      508       512
/// +------+---------+----------+--------+------+-------+---------+
/// | WEFT | version | database | number | kind | zeros | CRC-32C |
/// +------+---------+----------+--------+------+-------+---------+
/// ```
///
/// @param identity the bits of an [Identity], which keeps the files of two databases from being mixed
record DataDirectory(Disk disk, long identity) {
    static final int FORMAT_VERSION = 1;

    private static final int MAGIC = 'W' | 'E' << 8 | 'F' << 16 | 'T' << 24;
    private static final int VERSION = 4;
    private static final int IDENTITY = 8;

    /// The directory that `file` belongs to, by its own account.
    static DataDirectory of(Disk disk, DataFile file) throws IOException {
        ByteBuffer header = Sectors.allocate(1);
        try (DiskFile opened = new DataDirectory(disk, 0).open(file, Disk.Access.READ)) {
            opened.read(header, 0);
        }
        DataDirectory directory = new DataDirectory(disk, header.getLong(IDENTITY));
        directory.checkHeader(file, header);
        return directory;
    }

    static List<DataFile> list(Disk disk) throws IOException {
        List<DataFile> files = new ArrayList<>();
        for (String name : disk.list()) {
            DataFile file = DataFile.parse(name);
            if (file != null) {
                files.add(file);
            }
        }
        return files;
    }

    static WeftException missing(Disk disk, String what) {
        return new WeftException(
                ErrorCode.STORAGE_DAMAGED,
                "The database in %s is damaged: %s is missing. Put it back, or restore a backup."
                        .formatted(disk.describe(""), what));
    }

    /// Opens a file that has to be there.
    DiskFile open(DataFile file, Disk.Access access) throws IOException {
        try {
            return disk.open(file.name(), access);
        } catch (NoSuchFileException _) {
            throw missing(disk, file.name());
        }
    }

    ByteBuffer header(DataFile file) {
        ByteBuffer header = Sectors.allocate(1);
        header.putInt(MAGIC).putInt(FORMAT_VERSION).putLong(identity).putLong(file.number());
        header.put((byte) file.name().charAt(0));
        Sectors.seal(header, 0, 0);
        return header.clear();
    }

    /// `header` is one sector, with zeros for whatever the file lacks.
    void checkHeader(DataFile file, ByteBuffer header) {
        if (header.getInt(0) != MAGIC || !Sectors.isSound(header, 0, 0)) {
            throw damaged(file, 0, "its header is not sound");
        }
        if (header.getInt(VERSION) != FORMAT_VERSION) {
            throw new WeftException(
                    ErrorCode.CANNOT_OPEN,
                    "%s has format version %d (at offset %d), and this Weft reads version %d. Use the Weft that wrote it."
                            .formatted(disk.describe(file.name()), header.getInt(VERSION), VERSION, FORMAT_VERSION));
        }
        if (!header.clear().equals(header(file))) {
            throw damaged(file, IDENTITY, "it comes from another database, or has been renamed");
        }
    }

    WeftException damaged(DataFile file, long offset, String problem) {
        return new WeftException(
                ErrorCode.STORAGE_DAMAGED,
                "%s is damaged at offset %d: %s. Restore a backup."
                        .formatted(disk.describe(file.name()), offset, problem));
    }

    /// Writes a file that gets its name only when it is whole.
    void writeWhole(DataFile partial, DataFile whole, Consumer<FrameSink> contents) {
        try (StreamWriter stream = new StreamWriter(this, partial, whole)) {
            contents.accept(stream);
            stream.finish();
            disk.rename(partial.name(), whole.name());
            disk.sync();
        } catch (IOException failure) {
            throw cannotWrite(whole, failure);
        } finally {
            discard(partial);
        }
    }

    /// Deletes a file that nothing needs. If that fails, the next start-up does it.
    void discard(DataFile file) {
        try {
            disk.delete(file.name());
        } catch (IOException _) {
            // It costs only space meanwhile, and must not fail a rollback or a snapshot that has otherwise succeeded.
        }
    }

    WeftException cannotWrite(DataFile file, Throwable failure) {
        return new WeftException(
                ErrorCode.STORAGE_FAILED,
                "Cannot write %s: %s. Nothing was changed. If the disk is full, make room and try again."
                        .formatted(disk.describe(file.name()), Reasons.of(failure)),
                null,
                failure);
    }
}
