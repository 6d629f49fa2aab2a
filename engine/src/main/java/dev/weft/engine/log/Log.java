package dev.weft.engine.log;

import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.file.Reasons;
import dev.weft.engine.packet.Packet;

import org.jspecify.annotations.Nullable;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;

/// Makes commits durable, in groups: those that arrive during one sync share the next.
///
/// The committers take turns, and each writes for all who are waiting. So a lone commit wakes no other thread.
public final class Log {
    /// The largest buffer that is kept for the next group.
    static final int MOST_KEPT_BYTES = 2 << 20;

    private static final int MOST_GROUP_BYTES = 4 << 20;

    record Commit(Packet frames, @Nullable DataFile bulkFile, long bulkBytes, Runnable publish) {}

    private record Waiting(Commit commit, CompletableFuture<@Nullable WeftException> outcome) {}

    /// The point between two logs. A snapshot of it has the `number` of the second, and makes files `obsolete`.
    record Cut(long number, List<DataFile> obsolete, long loggedBytes) {}

    final DataDirectory directory;
    private final Preamble preamble;
    private final Turns turns = new Turns();
    private final Queue<Waiting> waiting = new ConcurrentLinkedQueue<>();
    private final AtomicLong lastBulkNumber = new AtomicLong();
    private final AtomicLong loggedBytes = new AtomicLong();

    /// The logs and bulk files that no snapshot has replaced yet.
    private final Set<DataFile> files = ConcurrentHashMap.newKeySet();

    private SegmentWriter segment;
    private Packet room = new Packet();
    private volatile @Nullable String distrust;
    private volatile @Nullable String lastFailure;

    Log(History history, SegmentWriter segment, Preamble preamble) {
        this.directory = history.directory;
        this.segment = segment;
        this.preamble = preamble;
        files.addAll(history.loggedFiles());
        loggedBytes.set(history.loggedBytes);
        history.bulkFiles.forEach(file -> lastBulkNumber.accumulateAndGet(file.number(), Math::max));
    }

    /// A journal that moves to a bulk file when it outgrows `mostBufferedBytes`.
    public Journal newJournal(int mostBufferedBytes) {
        requireTrusted();
        return new Journal(this, mostBufferedBytes);
    }

    /// How much a start-up would have to replay after the snapshot.
    public long loggedBytes() {
        return loggedBytes.get();
    }

    /// Why the last write failed, or null if it succeeded. A full disk is a fault only until a write fits again.
    public @Nullable String fault() {
        return distrust != null ? distrust : lastFailure;
    }

    DataFile newBulkFile() {
        return DataFile.Kind.BULK.numbered(lastBulkNumber.incrementAndGet());
    }

    boolean isTrusted() {
        return distrust == null;
    }

    void commit(Commit commit) {
        Waiting entry = new Waiting(commit, new CompletableFuture<>());
        waiting.add(entry);
        while (turns.takeIf(() -> !entry.outcome().isDone())) {
            try {
                commitGroup();
            } finally {
                turns.end();
            }
        }
        WeftException failure = entry.outcome().join();
        if (failure != null) {
            throw failure;
        }
    }

    /// Starts a new log, and runs `atCut` when exactly the commits of the earlier ones have been published.
    Cut cut(Runnable atCut) {
        turns.take();
        try {
            return startNextSegment(atCut);
        } finally {
            turns.end();
        }
    }

    /// Deletes what a durable snapshot has replaced.
    void dropBefore(Cut cut) {
        loggedBytes.addAndGet(-cut.loggedBytes());
        for (DataFile file : cut.obsolete()) {
            files.remove(file);
            directory.discard(file);
        }
    }

    void close() throws IOException {

        segment.close();
    }

    private void commitGroup() {
        List<Waiting> group = new ArrayList<>();
        WeftException failure = null;
        boolean durable = false;
        try {
            for (int bytes = 0; bytes < MOST_GROUP_BYTES && !waiting.isEmpty(); ) {
                group.add(waiting.element());
                bytes += waiting.remove().commit().frames().position;
            }
            if (!group.isEmpty()) {
                write(group);
                durable = true;
                publish(group);
            }
        } catch (WeftException known) {
            failure = known;
        } catch (RuntimeException | Error unexpected) {
            // Some statement may have filled the heap for a moment, which is no reason to stop if nothing was written.
            failure = durable ? stopWriting(unexpected) : failedToAppend(unexpected);
        }
        for (Waiting entry : group) {
            entry.outcome().complete(failure);
        }
    }

    private void write(List<Waiting> group) {
        Packet frames = room.bytes.length <= MOST_KEPT_BYTES ? room : new Packet();
        room = frames;
        frames.position = 0;
        preamble.writeNew((bytes, length) -> frames.putRaw(bytes, 0, length));
        for (Waiting entry : group) {
            frames.putRaw(entry.commit().frames().bytes, 0, entry.commit().frames().position);
        }
        append(frames.bytes, frames.position);
    }

    private void publish(List<Waiting> group) {
        preamble.confirm();
        for (Waiting entry : group) {
            Commit commit = entry.commit();
            if (commit.bulkFile() != null) {
                files.add(commit.bulkFile());
                loggedBytes.addAndGet(commit.bulkBytes());
            }
            commit.publish().run();
        }
    }

    private Cut startNextSegment(Runnable atCut) {
        requireTrusted();
        DataFile name = segment.name.next();
        try {
            SegmentWriter unused = SegmentWriter.create(directory, name);
            try {
                Frame end = new Frame();
                end.start(FrameKind.END);
                end.sendTo(this::append);
                SegmentWriter next = unused;
                unused = segment;
                segment = next;
            } finally {
                files.add(segment.name);
                unused.close();
            }
        } catch (IOException failure) {
            throw directory.cannotWrite(name, failure);
        }
        atCut.run();
        return new Cut(name.number(), files.stream().filter(file -> !file.equals(name)).toList(), loggedBytes.get());
    }

    private void append(byte[] frames, int length) {
        requireTrusted();
        try {
            loggedBytes.addAndGet(segment.append(frames, length));
            lastFailure = null;
        } catch (IOException failure) {
            WeftException explained = failedToAppend(failure);
            lastFailure = explained.getMessage();
            throw explained;
        }
    }

    private WeftException failedToAppend(Throwable failure) {
        return segment.isTrusted() ? directory.cannotWrite(segment.name, failure) : stopWriting(failure);
    }

    private WeftException stopWriting(Throwable failure) {
        distrust =
                "%s could not be made durable: %s"
                        .formatted(directory.disk().describe(segment.name.name()), Reasons.of(failure));
        return new WeftException(
                ErrorCode.STORAGE_FAILED,
                distrust
                        + ". The transaction was rolled back, but a restart may find it committed, whole. Weft takes no more writes: check the disk, and restart.",
                null,
                failure);
    }

    private void requireTrusted() {
        if (distrust != null) {
            throw new WeftException(
                    ErrorCode.STORAGE_FAILED,
                    "Weft takes no more writes, because " + distrust + ". Check the disk, and restart.");
        }
    }
}
