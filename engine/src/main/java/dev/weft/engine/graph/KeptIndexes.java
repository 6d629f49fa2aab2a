package dev.weft.engine.graph;

import static java.util.Objects.requireNonNull;

import dev.weft.engine.mvcc.TransactionState;
import dev.weft.engine.work.Cancellation;

import org.jspecify.annotations.Nullable;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;

/// Keeps the indexes that writing statements need again and again, as a driver's do when their key has none. Otherwise
/// each would scan or hash the whole label, and a forgotten index would make the import quadratic after all.
///
/// A kept index is first *watched*, so that every later writer adds to it. Once the earlier writers have ended it is
/// filled with what is committed, and from then on it serves each writer whose snapshot is no older than that. Nothing
/// prunes it, so its entries are always checked, and it goes when it is idle, bloated or in the way.
final class KeptIndexes {
    private static final int FEWEST_NODES = 4096;

    /// A statement that builds an index of its own has spent about as much as on so many scans.
    private static final int SCANS_PER_BUILD = 4;

    private static final int SCANS_BEFORE_WATCHING = 8;
    private static final int BYTES_PER_NODE = 24;
    private static final int MOST_KEPT = 32;
    private static final long IDLE_NANOS = TimeUnit.MINUTES.toNanos(1);
    private static final long UNFILLED = Long.MAX_VALUE;

    private static final class Entry {
        int scans;
        long lastUsed;
        @Nullable StatementIndex index;
        boolean filling;

        /// How many writers had ended when it was filled.
        long filledAt = UNFILLED;
    }

    private final Graph graph;
    private final Map<StatementIndex.Key, Entry> entries = new ConcurrentHashMap<>();

    KeptIndexes(Graph graph) {
        this.graph = graph;
    }

    /// Null if the writer must do without: it then `builds` an index of its own, or scans. One that is returned stays
    /// valid while the writer is open.
    @Nullable StatementIndex find(
            @Nullable String label,
            List<String> keys,
            boolean builds,
            TransactionState writer,
            Cancellation cancellation) {
        long nodes = label == null ? graph.statistics().nodes() : graph.statistics().nodes(label);
        if (nodes < FEWEST_NODES) {
            return null;
        }
        var key = new StatementIndex.Key(label, keys);
        Entry entry;
        StatementIndex index;
        TransactionState committed;
        synchronized (this) {
            entry = entries.size() < MOST_KEPT ? entries.computeIfAbsent(key, _ -> new Entry()) : entries.get(key);
            if (entry == null) {
                return null;
            }
            entry.lastUsed = System.nanoTime();
            index = entry.index;
            if (index == null) {
                entry.scans += builds ? SCANS_PER_BUILD : 1;
                if (entry.scans >= SCANS_BEFORE_WATCHING && hasAmpleMemory(nodes * BYTES_PER_NODE)) {
                    entry.index = StatementIndex.kept(graph, writer, label, keys);
                }
                return null;
            }
            if (index.index.entries() > 2 * nodes) {
                drop(key);
                return null;
            }
            if (entry.filling || entry.filledAt != UNFILLED) {
                return writer.writersEnded() >= entry.filledAt ? index : null;
            }
            committed = graph.transactions.committedState();
            if (index.missesWritersOf(committed)) {
                return null;
            }
            entry.filling = true;
        }
        long filledAt = UNFILLED;
        try {
            index.fill(committed, cancellation);
            filledAt = committed.writersEnded();
        } finally {
            synchronized (this) {
                entry.filling = false;
                entry.filledAt = filledAt;
            }
        }
        return writer.writersEnded() >= filledAt ? index : null;
    }

    /// Comes before each writer starts.
    void expire() {
        if (!entries.isEmpty()) {
            long now = System.nanoTime();
            boolean inTheWay = !hasAmpleMemory(0);
            dropIf(entry -> inTheWay || now - entry.lastUsed > IDLE_NANOS);
        }
    }

    void clear() {
        dropIf(_ -> true);
    }

    private synchronized void dropIf(Predicate<Entry> unwanted) {
        entries.forEach(
                (key, entry) -> {
                    if (unwanted.test(entry)) {
                        drop(key);
                    }
                });
    }

    private void drop(StatementIndex.Key key) {
        StatementIndex index = requireNonNull(entries.remove(key)).index;
        if (index != null) {
            index.close();
        }
    }

    private boolean hasAmpleMemory(long spent) {
        return graph.memory.room() - spent > graph.memory.limit() / 4;
    }
}
