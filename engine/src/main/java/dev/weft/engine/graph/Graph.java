package dev.weft.engine.graph;

import dev.weft.engine.adjacency.Adjacency;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.file.Disk;
import dev.weft.engine.heap.WorkingMemory;
import dev.weft.engine.index.EntityIndex;
import dev.weft.engine.index.Indexes;
import dev.weft.engine.log.Damage;
import dev.weft.engine.log.DatabaseFiles;
import dev.weft.engine.log.Identity;
import dev.weft.engine.memory.MemoryAccountant;
import dev.weft.engine.memory.MemoryUse;
import dev.weft.engine.mvcc.Claims;
import dev.weft.engine.mvcc.Intent;
import dev.weft.engine.mvcc.RecordTable;
import dev.weft.engine.mvcc.TransactionManager;
import dev.weft.engine.property.ColumnCache;
import dev.weft.engine.property.PropertyStore;
import dev.weft.engine.schema.Definition;
import dev.weft.engine.search.SearchIndexes;
import dev.weft.engine.search.Store;
import dev.weft.engine.token.Tokens;
import dev.weft.engine.work.Cancellation;
import dev.weft.engine.work.Workers;

import org.jspecify.annotations.Nullable;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;

/// One graph in memory, and with [#open] on disk as well. Safe for any number of threads.
public final class Graph implements AutoCloseable {
    /// How long a change of mode waits. It holds everyone off meanwhile, and its own client may have a result open.
    private static final Duration MODE_PATIENCE = Duration.ofSeconds(10);

    final MemoryAccountant memory;
    final Workers workers;
    final Tokens tokens;
    final TransactionManager transactions = new TransactionManager();
    final RecordTable nodes;
    final RecordTable relationships;
    final PropertyStore properties;
    final ColumnCache columns;
    final Adjacency adjacency;
    final Indexes indexes;
    final SearchIndexes searchIndexes;
    final Reclaimer reclaimer;
    final Claims claims = new Claims();

    /// The indexes that outlive the transaction that built them, which every writer keeps up.
    final List<EntityIndex> watchedIndexes = new CopyOnWriteArrayList<>();

    final KeptIndexes keptIndexes = new KeptIndexes(this);

    final AtomicLong commits = new AtomicLong();
    final AtomicLong lastIndexId = new AtomicLong(Definition.INITIAL.getLast().id());

    private final WorkingMemory names;
    private final Identity identityInMemory = Identity.create();

    /// Null for a graph that is in memory only. It is set before the first transaction.
    @Nullable Storage storage;

    /// An empty graph that is in memory only. `memoryLimit` is in bytes.
    public Graph(long memoryLimit, int threads) {
        memory = new MemoryAccountant(memoryLimit);
        workers = new Workers(threads);
        names =
                new WorkingMemory(
                        memory,
                        MemoryUse.DICTIONARIES,
                        "Labels, types, keys and combinations of labels need at least %d MB, which %s has no room for. Store such data as values, or %s.");
        tokens = new Tokens(names::change);
        nodes = new RecordTable("nodes", memory.pool(MemoryUse.RECORDS), transactions);
        relationships = new RecordTable("relationships", memory.pool(MemoryUse.RECORDS), transactions);
        properties = new PropertyStore(memory);
        columns = new ColumnCache(nodes, memory);
        adjacency = new Adjacency(memory, transactions, nodes, relationships, tokens);
        indexes = new Indexes(memory, nodes, relationships, properties, tokens);
        searchIndexes =
                new SearchIndexes(new Store(memory, workers, transactions, tokens, properties, adjacency, indexes));
        reclaimer = new Reclaimer(this);
    }

    /// Loads the graph that a directory holds, or starts one there. Every commit is then durable.
    public static Graph open(Disk disk, long memoryLimit, int threads) {
        return open(disk, memoryLimit, threads, Storage.Thresholds.DEFAULT);
    }

    static Graph open(Disk disk, long memoryLimit, int threads, Storage.Thresholds thresholds) {
        Graph graph = new Graph(memoryLimit, threads);
        try {
            graph.storage = new Storage(graph, disk, thresholds);
            graph.searchIndexes.keepIn(graph.storage.indexFiles());
            return graph;
        } catch (RuntimeException | Error failure) {
            graph.close();
            if (failure instanceof WeftException known && known.code() == ErrorCode.MEMORY_LIMIT) {
                throw new WeftException(
                        ErrorCode.MEMORY_LIMIT,
                        "The database in %s does not fit in the memory limit of %d MB. Raise it with --memory-limit."
                                .formatted(disk.describe(""), memoryLimit >> 20),
                        null,
                        known);
            }
            throw failure;
        }
    }

    /// Verifies the files of a directory that is not in use, and the graph that they hold. It changes neither.
    public static CheckReport check(Disk disk, long memoryLimit, int threads) {
        try (Graph graph = new Graph(memoryLimit, threads)) {
            Recovery recovery = new Recovery(graph);
            boolean tornTail = DatabaseFiles.read(disk, recovery);
            recovery.finish();
            return new StoreCheck(graph).run(tornTail);
        } catch (RuntimeException failure) {
            throw Damage.inGraph(disk, failure);
        }
    }

    public GraphTransaction begin(Cancellation cancellation) {
        return begin(cancellation, Intent.WRITE);
    }

    public GraphTransaction begin(Cancellation cancellation, Intent intent) {
        return new GraphTransaction(this, cancellation, intent);
    }

    /// Switches the storage mode, once every open transaction has ended. The caller must have none.
    ///
    /// In the analytical mode nothing is logged, so a durable graph takes a snapshot on the way in and out, and keeps
    /// its mode if that fails. See [GraphTransaction#isAnalytical].
    public void setAnalytical(boolean analytical, Cancellation cancellation) {
        setAnalytical(analytical, cancellation, MODE_PATIENCE);
    }

    void setAnalytical(boolean analytical, Cancellation cancellation, Duration patience) {
        GraphTransaction alone = beginAlone(cancellation, patience);
        try {
            if (storage != null && analytical != isAnalytical()) {
                storage.writeSnapshot(cancellation);
            }
            transactions.setAnalytical(analytical);
        } finally {
            alone.rollBack();
        }
    }

    /// Writes a snapshot while other transactions go on, and drops the log before it. The caller must have none open.
    public void createSnapshot(Cancellation cancellation) {
        if (storage == null) {
            throw new WeftException(
                    ErrorCode.UNSUPPORTED,
                    "This database is in memory only, so it has nowhere to put a snapshot. Start it with --data.");
        }
        storage.createSnapshot(cancellation);
    }

    public boolean isAnalytical() {
        return transactions.isAnalytical();
    }

    /// Reclaims all that no open transaction can see, and gives free memory back to the operating system.
    public void freeMemory(Cancellation cancellation) {
        keptIndexes.clear();
        adjacency.directory.clear();
        transactions.defer(() -> reclaimer.sweep(true));
        transactions.finishReclaiming(cancellation);
        columns.clear();
        memory.trim();
    }

    /// Drops the tables that have gone idle, and does the sweeping that was put off. Its owner calls this every so
    /// often.
    public void tidy() {
        keptIndexes.expire();
        adjacency.directory.expire();
        reclaimer.sweepIfOverdue();
        transactions.reclaimIfDue();
    }

    public long memoryLimit() {
        return memory.limit();
    }

    /// Bytes, by the names of the uses in lower case.
    public Map<String, Long> memoryByUse() {
        Map<String, Long> bytes = new LinkedHashMap<>();
        for (MemoryUse use : MemoryUse.values()) {
            bytes.put(use.name().toLowerCase(Locale.ROOT), memory.used(use));
        }
        return bytes;
    }

    /// Null for a graph that is in memory only.
    public @Nullable DiskFigures diskFigures() {
        return storage == null ? null : storage.figures();
    }

    public Identity identity() {
        return storage == null ? identityInMemory : storage.identity();
    }

    public Workers workers() {
        return workers;
    }

    public Statistics statistics() {
        return new Statistics(this);
    }

    /// How many transactions that wrote have committed.
    public long commitCount() {
        return commits.get();
    }

    /// Frees all memory. Every transaction must have ended.
    @Override
    public void close() {
        try (memory;
                names;
                workers) {
            try {
                closeFiles();
            } finally {
                transactions.finishReclaiming(new Cancellation());
                reclaimer.close();
            }
        }
    }

    private GraphTransaction beginAlone(Cancellation cancellation, Duration patience) {
        try {
            return begin(new Cancellation(patience, cancellation), Intent.ALONE);
        } catch (WeftException _) {
            cancellation.check();
            throw new WeftException(
                    ErrorCode.WRITE_CONFLICT,
                    "The storage mode can't change while other transactions or unread results are open. End those that SHOW TRANSACTIONS lists, and try again.");
        }
    }

    /// The search indexes save their segments while the directory is still locked.
    private void closeFiles() {
        try {
            searchIndexes.close();
        } finally {
            if (storage != null) {
                storage.close();
            }
        }
    }
}
