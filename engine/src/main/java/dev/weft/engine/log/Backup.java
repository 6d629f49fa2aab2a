package dev.weft.engine.log;

import static java.util.Objects.requireNonNull;

import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.file.Disk;
import dev.weft.engine.file.DiskFile;
import dev.weft.engine.file.PrivateFile;
import dev.weft.engine.file.Reasons;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;

/// Copies a database, which a server may be running on, and verifies all that it copies.
///
/// It takes no lock on the source. Files only grow, and one that is open outlives its deletion, so it is enough to open
/// them all first and to copy the logs as far as they went then. If a snapshot replaces them during that, it starts
/// over.
public final class Backup implements Closeable {
    private static final int ATTEMPTS = 20;
    private static final int COPY_SECTORS = 2048;

    private final History history;
    private final Map<DataFile, DiskFile> opened = new HashMap<>();

    private Backup(History history) {
        this.history = history;
    }

    /// The copy holds every commit that was acknowledged before the call. Returns its size in bytes.
    public static long copy(Disk source, Disk target) {
        try (Backup backup = open(source)) {
            requireVacant(target);
            try (Closeable _ = DatabaseFiles.lock(target)) {
                requireVacant(target);
                byte[] users = PrivateFile.users(source).read();
                if (users != null) {
                    PrivateFile.users(target).write(users);
                }
                return backup.copyTo(new DataDirectory(target, backup.history.directory.identity()));
            }
        } catch (IOException failure) {
            throw new WeftException(
                    ErrorCode.STORAGE_FAILED,
                    "Cannot copy %s to %s: %s."
                            .formatted(source.describe(""), target.describe(""), Reasons.of(failure)),
                    null,
                    failure);
        }
    }

    @Override
    public void close() throws IOException {
        for (DiskFile file : opened.values()) {
            file.close();
        }
    }

    private static void requireVacant(Disk target) throws IOException {
        if (!DataDirectory.list(target).isEmpty()) {
            throw new WeftException(
                    ErrorCode.CANNOT_OPEN,
                    target.describe("") + " already holds a database, or part of one. Back up to a new directory.");
        }
    }

    private static Backup open(Disk source) throws IOException {
        for (int attempt = 1; ; attempt++) {
            Backup backup = null;
            try {
                backup = new Backup(History.require(source));
                backup.openFiles();
                return backup;
            } catch (IOException | WeftException failure) {
                if (backup != null) {
                    backup.close();
                }
                if (attempt == ATTEMPTS) {
                    throw failure;
                }
            }
        }
    }

    private void openFiles() throws IOException {
        history.visit(
                new History.Visitor() {
                    @Override
                    public void visitStream(DataFile name) throws IOException {
                        opened.put(name, history.directory.open(name, Disk.Access.READ_STREAM));
                    }

                    @Override
                    public void visitFrame(Frame frame) {}
                });
        for (History.Segment segment : history.segments) {
            opened.put(segment.name(), history.directory.open(segment.name(), Disk.Access.READ));
        }
    }

    /// The snapshot comes last, so that an unfinished copy can't be taken for a database.
    private long copyTo(DataDirectory target) throws IOException {
        long bytes = file(history.snapshot).size();
        for (History.Segment segment : history.segments) {
            bytes += copySegment(segment, target);
        }
        for (DataFile name : history.bulkFiles) {
            try (StreamWriter stream = new StreamWriter(target, name, name)) {
                copyFrames(name, stream);
                bytes += stream.finish();
            }
        }
        DatabaseFiles.writeSnapshot(target, history.snapshot.number(), sink -> copyFrames(history.snapshot, sink));
        return bytes;
    }

    private void copyFrames(DataFile name, FrameSink sink) {
        try (StreamReader frames = new StreamReader(history.directory, name, file(name))) {
            for (Frame frame = new Frame(); frames.next(frame); ) {
                frame.copyTo(sink);
            }
        }
    }

    private long copySegment(History.Segment segment, DataDirectory target) throws IOException {
        ByteBuffer buffer = Sectors.allocate(COPY_SECTORS);
        try (DiskFile copy = target.disk().open(segment.name().name(), Disk.Access.CREATE)) {
            for (int sector = 0; sector < segment.end(); sector += COPY_SECTORS) {
                buffer.clear().limit(Math.min(COPY_SECTORS, segment.end() - sector) * Sectors.BYTES);
                file(segment.name()).read(buffer, Sectors.offset(sector));
                copy.write(buffer.flip(), Sectors.offset(sector));
            }
            copy.write(Sectors.allocate(1), Sectors.offset(segment.end()));
            copy.sync();
            return copy.size();
        }
    }

    private DiskFile file(DataFile name) {
        return requireNonNull(opened.get(name));
    }
}
