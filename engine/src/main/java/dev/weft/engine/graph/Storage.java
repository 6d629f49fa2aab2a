package dev.weft.engine.graph;

import static java.util.Objects.requireNonNull;

import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.file.Disk;
import dev.weft.engine.log.Damage;
import dev.weft.engine.log.DatabaseFiles;
import dev.weft.engine.log.Identity;
import dev.weft.engine.log.IndexFiles;
import dev.weft.engine.log.Journal;
import dev.weft.engine.log.Log;
import dev.weft.engine.memory.MemoryUse;
import dev.weft.engine.mvcc.Intent;
import dev.weft.engine.mvcc.View;
import dev.weft.engine.redo.SchemaFrames;
import dev.weft.engine.schema.Definition;
import dev.weft.engine.work.Cancellation;

import org.jspecify.annotations.Nullable;

import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantLock;

/// Keeps a graph on disk: logs its commits, and takes its snapshots.
final class Storage {
    /// @param journalBytes a transaction that logs more than this gets a file of its own
    /// @param logBytes a log smaller than this is never worth a snapshot
    record Thresholds(int journalBytes, long logBytes) {
        static final Thresholds DEFAULT = new Thresholds(1 << 20, 64 << 20);
    }

    /// A log is replaced when it is this many times the graph's size. That of a plain import never is.
    private static final int LOG_TO_GRAPH = 2;

    private final Graph graph;
    private final Thresholds thresholds;
    private final DatabaseFiles files;
    private final ReentrantLock snapshotLock = new ReentrantLock();
    private final Cancellation closing = new Cancellation();

    /// As last committed. The indexes' own list changes earlier than that.
    private volatile List<Definition> schema;

    private volatile long leastBytesForSnapshot;
    private volatile CompletableFuture<?> background = CompletableFuture.completedFuture(true);

    private final AtomicLong snapshots = new AtomicLong();
    private final AtomicLong failedSnapshots = new AtomicLong();
    private volatile @Nullable Instant lastSnapshot;

    // What the snapshot under way must hold.
    private @Nullable View viewAtCut;
    private List<Definition> schemaAtCut = List.of();

    /// Fills the graph, which is empty.
    Storage(Graph graph, Disk disk, Thresholds thresholds) {
        this.graph = graph;
        this.thresholds = thresholds;
        this.leastBytesForSnapshot = thresholds.logBytes();
        Recovery recovery = new Recovery(graph);
        this.files = DatabaseFiles.open(disk, recovery, recovery.catalog);
        try {
            this.schema = recovery.finish();
        } catch (RuntimeException failure) {
            files.close();
            throw Damage.inGraph(disk, failure);
        } catch (Error failure) {
            files.close();
            throw failure;
        }
    }

    Identity identity() {
        return files.identity();
    }

    IndexFiles indexFiles() {
        return files.indexFiles();
    }

    /// Null in the analytical mode.
    @Nullable Journal newJournal() {
        return graph.isAnalytical() ? null : files.log().newJournal(thresholds.journalBytes());
    }

    void commit(@Nullable Journal journal, Runnable publish) {
        if (journal == null) {
            publish.run();
            return;
        }
        journal.commit(publish);
        long logged = files.log().loggedBytes();
        if (logged > leastBytesForSnapshot && logged > LOG_TO_GRAPH * graphBytes()) {
            startBackgroundSnapshot();
        }
    }

    /// `written` is the journal of the transaction's data, if it has any. The caller then discards it after a failure.
    void commitSchema(List<Definition> newSchema, @Nullable Journal written, Runnable publish) {
        boolean changed = !newSchema.equals(schema);
        Journal journal = written == null && changed ? newJournal() : written;
        try {
            if (journal != null && changed) {
                SchemaFrames.write(newSchema, journal);
            }
            commit(
                    journal,
                    () -> {
                        schema = newSchema;
                        publish.run();
                    });
        } catch (WeftException failure) {
            if (journal != null && written == null) {
                journal.discard();
            }
            throw failure;
        }
    }

    void createSnapshot(Cancellation cancellation) {
        GraphTransaction reader = graph.begin(cancellation, Intent.READ);
        try {
            writeSnapshot(cancellation);
        } finally {
            reader.rollBack();
        }
    }

    /// The caller has a transaction open, which keeps the versions that the snapshot reads.
    void writeSnapshot(Cancellation cancellation) {
        cancellation.acquire(snapshotLock);
        try {
            files.writeSnapshot(
                    () -> {
                        viewAtCut = graph.transactions.committed();
                        schemaAtCut = schema;
                    },
                    sink -> GraphDump.write(graph, requireNonNull(viewAtCut), schemaAtCut, sink, cancellation));
            leastBytesForSnapshot = thresholds.logBytes();
            lastSnapshot = Instant.now();
            snapshots.incrementAndGet();
        } catch (RuntimeException | Error failure) {
            if (!cancellation.isStopped()) {
                failedSnapshots.incrementAndGet();
            }
            throw failure;
        } finally {
            snapshotLock.unlock();
        }
    }

    /// Abandons a snapshot in the background, since the log has it all. What the analytical mode wrote needs one.
    void close() {
        try (files) {
            closing.cancel();
            awaitBackground();
            if (graph.isAnalytical()) {
                createSnapshot(new Cancellation());
            }
        }
    }

    DiskFigures figures() {
        Log log = files.log();
        return new DiskFigures(log.loggedBytes(), snapshots.get(), failedSnapshots.get(), lastSnapshot, log.fault());
    }

    void awaitBackground() {
        background.join();
    }

    private long graphBytes() {
        return graph.memory.used(MemoryUse.RECORDS)
                + graph.memory.used(MemoryUse.PROPERTIES)
                + graph.memory.used(MemoryUse.DICTIONARIES)
                + graph.memory.used(MemoryUse.ADJACENCY);
    }

    private synchronized void startBackgroundSnapshot() {
        if (background.isDone() && !snapshotLock.isLocked()) {
            background =
                    CompletableFuture.runAsync(
                            this::snapshotInBackground, Thread.ofPlatform().daemon().name("weft-snapshot")::start);
        }
    }

    private void snapshotInBackground() {
        try {
            long start = System.nanoTime();
            createSnapshot(closing);
            long millis = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start);
            log(System.Logger.Level.INFO, "A snapshot has replaced the log, in " + millis + " ms.");
        } catch (RuntimeException | OutOfMemoryError failure) {
            leastBytesForSnapshot = files.log().loggedBytes() + thresholds.logBytes();
            if (!(failure instanceof WeftException known && known.code() == ErrorCode.TERMINATED)) {
                log(
                        System.Logger.Level.WARNING,
                        "A snapshot failed, so the log goes on growing. " + failure.getMessage());
            }
        }
    }

    private static void log(System.Logger.Level level, String message) {
        System.getLogger(Storage.class.getName()).log(level, message);
    }
}
