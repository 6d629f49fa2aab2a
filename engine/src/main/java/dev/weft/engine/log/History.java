package dev.weft.engine.log;

import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.file.Disk;
import dev.weft.engine.file.DiskFile;

import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/// The files that make up a database, found by following each to the next. Reading them changes nothing.
final class History {
    /// A log file, whose whole groups end before sector `end`. If it is `torn`, not all is blank from there on.
    record Segment(DataFile name, int end, boolean torn) {}

    interface Visitor {
        void visitStream(DataFile name) throws IOException;

        void visitFrame(Frame frame);
    }

    final DataDirectory directory;
    final DataFile snapshot;
    final List<Segment> segments = new ArrayList<>();
    final List<DataFile> bulkFiles = new ArrayList<>();

    /// The size of the logs and bulk files that have been replayed.
    long loggedBytes;

    private History(DataDirectory directory, DataFile snapshot) {
        this.directory = directory;
        this.snapshot = snapshot;
    }

    /// Null if the directory holds no database, or only what a crash left of creating one.
    static @Nullable History find(Disk disk) throws IOException {
        List<DataFile> files = DataDirectory.list(disk);
        long newest = 0;
        for (DataFile file : files) {
            newest = file.kind() == DataFile.Kind.SNAPSHOT ? Math.max(newest, file.number()) : newest;
        }
        if (newest > 0) {
            DataFile snapshot = DataFile.Kind.SNAPSHOT.numbered(newest);
            return new History(DataDirectory.of(disk, snapshot), snapshot);
        }
        for (DataFile file : files) {
            if (file.number() != 1
                    || file.kind() == DataFile.Kind.BULK
                    || (file.kind() == DataFile.Kind.LOG && SegmentReader.isUsed(disk, file))) {
                throw DataDirectory.missing(disk, "the snapshot that comes before " + file.name());
            }
        }
        return null;
    }

    static History require(Disk disk) throws IOException {
        History history = find(disk);
        if (history == null) {
            throw new WeftException(ErrorCode.CANNOT_OPEN, "There is no database in " + disk.describe("") + ".");
        }
        return history;
    }

    void replay(Replay replay) throws IOException {
        visit(
                new Visitor() {
                    @Override
                    public void visitStream(DataFile name) throws IOException {
                        try (DiskFile file = directory.open(name, Disk.Access.READ_STREAM);
                                StreamReader frames = new StreamReader(directory, name, file)) {
                            try {
                                replay.applyAll(frames);
                            } catch (RuntimeException failure) {
                                throw senseless(name, frames.offset(), failure);
                            }
                            loggedBytes += name.equals(snapshot) ? 0 : file.size();
                        }
                    }

                    @Override
                    public void visitFrame(Frame frame) {
                        replay.apply(frame);
                    }
                });
        for (Segment segment : segments) {
            loggedBytes += Sectors.offset(segment.end());
        }
    }

    void visit(Visitor visitor) throws IOException {
        visitor.visitStream(snapshot);
        DataFile name = DataFile.Kind.LOG.numbered(snapshot.number());
        while (visitSegment(name, visitor)) {
            name = name.next();
        }
        for (DataFile file : DataDirectory.list(directory.disk())) {
            if (file.kind() == DataFile.Kind.LOG
                    && file.number() > name.number()
                    && SegmentReader.isUsed(directory.disk(), file)) {
                throw directory.damaged(
                        name,
                        Sectors.offset(segments.getLast().end()),
                        "it lacks its end, which " + file.name() + " follows");
            }
        }
    }

    /// The logs and the bulk files.
    List<DataFile> loggedFiles() {
        List<DataFile> files = new ArrayList<>(bulkFiles);
        segments.forEach(segment -> files.add(segment.name()));
        return files;
    }

    /// Returns whether another follows.
    private boolean visitSegment(DataFile name, Visitor visitor) throws IOException {
        try (DiskFile file = directory.open(name, Disk.Access.READ)) {
            SegmentReader reader = new SegmentReader(directory, name, file);
            Frame frame = new Frame();
            boolean ended = false;
            try {
                while (!ended && reader.next(frame)) {
                    switch (frame.kind()) {
                        case END -> ended = true;
                        case INCLUDE -> {
                            bulkFiles.add(DataFile.Kind.BULK.numbered(frame.payload().number()));
                            visitor.visitStream(bulkFiles.getLast());
                        }
                        default -> visitor.visitFrame(frame);
                    }
                }
            } catch (RuntimeException failure) {
                throw senseless(name, reader.offset(), failure);
            }
            segments.add(reader.extent());
            return ended;
        }
    }

    /// In a stream, whose frames are applied side by side, the offset may be a few frames late.
    private WeftException senseless(DataFile name, long offset, RuntimeException failure) {
        return Damage.explain(
                failure, problem -> directory.damaged(name, offset, "a frame matches its checksum, but " + problem));
    }
}
