package dev.weft.engine.log;

import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.file.Disk;
import dev.weft.engine.file.Reasons;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;

/// A data directory that this process has to itself.
public final class DatabaseFiles implements AutoCloseable {
    private final Closeable lock;
    private final Log log;
    private DataFile snapshot;

    private DatabaseFiles(Closeable lock, Log log, DataFile snapshot) {
        this.lock = lock;
        this.log = log;
        this.snapshot = snapshot;
    }

    /// Replays the database, or creates one if there is none. Nothing on disk is changed until all has been read.
    public static DatabaseFiles open(Disk disk, Replay replay, Preamble preamble) {
        try {
            Closeable lock = lock(disk);
            try {
                if (History.find(disk) == null) {
                    create(disk);
                }
                History history = History.require(disk);
                history.replay(replay);
                return new DatabaseFiles(lock, new Log(history, tidyUp(history), preamble), history.snapshot);
            } catch (IOException | RuntimeException | Error failure) {
                lock.close();
                throw failure;
            }
        } catch (IOException failure) {
            throw cannotOpen(disk, failure);
        }
    }

    /// Replays a database that exists, and leaves its files as they are. Returns whether the log has a torn tail.
    public static boolean read(Disk disk, Replay replay) {
        try {
            History.require(disk); // So that no lock file is left in a directory that was named by mistake.
            try (Closeable _ = lock(disk)) {
                History history = History.require(disk);
                history.replay(replay);
                return history.segments.getLast().torn();
            }
        } catch (IOException failure) {
            throw cannotOpen(disk, failure);
        }
    }

    /// Whether there is a database, sound or not. One that is running counts too.
    public static boolean exist(Disk disk) {
        try {
            return !DataDirectory.list(disk).isEmpty();
        } catch (IOException failure) {
            throw cannotOpen(disk, failure);
        }
    }

    public Log log() {
        return log;
    }

    public Identity identity() {
        return new Identity(log.directory.identity());
    }

    public IndexFiles indexFiles() {
        return new IndexFiles(log.directory);
    }

    /// Writes a snapshot, and drops all that came before it. One thread at a time may do this.
    ///
    /// @param atCut runs, on another thread, when the published commits are exactly those that the snapshot must hold
    /// @param contents then writes them
    public void writeSnapshot(Runnable atCut, Consumer<FrameSink> contents) {
        Log.Cut cut = log.cut(atCut);
        DataFile replaced = snapshot;
        snapshot = writeSnapshot(log.directory, cut.number(), contents);
        log.directory.discard(replaced);
        log.dropBefore(cut);
    }

    @Override
    public void close() {
        try (lock) {
            log.close();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    static DataFile writeSnapshot(DataDirectory directory, long number, Consumer<FrameSink> contents) {
        DataFile whole = DataFile.Kind.SNAPSHOT.numbered(number);
        directory.writeWhole(DataFile.Kind.PARTIAL.numbered(number), whole, contents);
        return whole;
    }

    static Closeable lock(Disk disk) throws IOException {
        Closeable lock = disk.tryLock();
        if (lock == null) {
            throw new WeftException(
                    ErrorCode.CANNOT_OPEN,
                    "The database in %s is in use: another Weft has it locked. Stop that one first. If it is a server, 'weft shell --uri bolt://HOST:PORT' connects to it, and 'weft backup' takes a copy."
                            .formatted(disk.describe("")));
        }
        return lock;
    }

    private static void create(Disk disk) throws IOException {
        DataDirectory directory = new DataDirectory(disk, Identity.create().bits());
        SegmentWriter.create(directory, DataFile.Kind.LOG.numbered(1)).close();
        writeSnapshot(directory, 1, _ -> {});
    }

    /// Makes what was replayed durable, deletes what a crash has left over, and returns the log to go on with.
    private static SegmentWriter tidyUp(History history) throws IOException {
        DataDirectory directory = history.directory;
        directory.disk().sync();
        for (History.Segment ended : history.segments.subList(0, history.segments.size() - 1)) {
            SegmentWriter.resume(directory, ended).close();
        }
        Set<DataFile> leftOver = new HashSet<>(DataDirectory.list(directory.disk()));
        history.loggedFiles().forEach(leftOver::remove);
        leftOver.remove(history.snapshot);
        leftOver.removeIf(file -> file.kind() == DataFile.Kind.INDEX);
        // First, because a commit that is torn in the page cache may be whole on the disk, and name a bulk file.
        SegmentWriter last = SegmentWriter.resume(directory, history.segments.getLast());
        leftOver.forEach(directory::discard);
        return last;
    }

    private static WeftException cannotOpen(Disk disk, IOException failure) {
        return new WeftException(
                ErrorCode.CANNOT_OPEN,
                "Cannot open the database in %s: %s.".formatted(disk.describe(""), Reasons.of(failure)),
                null,
                failure);
    }
}
