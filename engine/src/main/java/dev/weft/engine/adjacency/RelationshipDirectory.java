package dev.weft.engine.adjacency;

import dev.weft.engine.column.Pair;
import dev.weft.engine.memory.BlockPool;
import dev.weft.engine.memory.Memory;
import dev.weft.engine.memory.MemoryAccountant;
import dev.weft.engine.memory.MemoryUse;
import dev.weft.engine.memory.RecordArena;
import dev.weft.engine.memory.SlotArray;
import dev.weft.engine.mvcc.TransactionManager;
import dev.weft.engine.mvcc.View;
import dev.weft.engine.value.RelationshipRef;
import dev.weft.engine.work.Cancellation;

import org.jspecify.annotations.Nullable;

import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntFunction;

/// Finds a relationship's type and ends by its id, which otherwise takes a search of the lists.
///
/// Its table costs 12 bytes a relationship, so it is filled only once searches have cost as much as filling it does,
/// and is dropped when it is idle or in the way. Meanwhile it mirrors the outgoing lists: whoever fills it, links or
/// sweeps holds the latch of the start node.
public final class RelationshipDirectory {
    private static final int ENTRY_BYTES = Long.BYTES + Integer.BYTES;
    private static final int SLACK_ENTRIES = MemoryAccountant.CHUNK_BYTES / Integer.BYTES;
    private static final long IDLE_NANOS = TimeUnit.MINUTES.toNanos(1);

    private static final class Table {
        final SlotArray ends;

        /// One more than the type, or 0 for an id that is in no list. It is written after the ends.
        final SlotArray types;

        /// An import that nobody searches meanwhile must not go on paying for the table.
        final AtomicLong linksLeft = new AtomicLong();

        final long linksPerUse;
        volatile boolean filled;
        volatile long lastUsed;

        Table(BlockPool pool, long linksPerUse) {
            this.ends = new SlotArray(pool, Long.BYTES);
            this.types = new SlotArray(pool, Integer.BYTES);
            this.linksPerUse = linksPerUse;
            noteUse();
        }

        void noteUse() {
            lastUsed = System.nanoTime();
            linksLeft.set(linksPerUse);
        }

        void put(int type, int start, long entry) {
            int id = AdjacencyList.relationship(entry);
            Memory.putLong(ends.ensure(id), Pair.of(start, AdjacencyList.neighbour(entry)));
            Memory.putIntRelease(types.ensure(id), type + 1);
        }
    }

    private final Adjacency adjacency;
    private final MemoryAccountant memory;
    private final TransactionManager transactions;
    private volatile @Nullable Table table;
    private long searched;

    RelationshipDirectory(Adjacency adjacency, MemoryAccountant memory, TransactionManager transactions) {
        this.adjacency = adjacency;
        this.memory = memory;
        this.transactions = transactions;
    }

    /// What gives, for an id that is not negative, the relationship that a view sees, or null. It is for immediate use.
    /// Null itself while there is no table.
    public @Nullable IntFunction<@Nullable RelationshipRef> open(View view) {
        Table current = table;
        if (current == null || !current.filled) {
            return null;
        }
        current.noteUse();
        return id -> find(current, view, id);
    }

    /// Tells how many nodes and entries a search has passed, and fills the table if it is due. The caller has a
    /// transaction open.
    public void noteSearch(long passed, Cancellation cancellation) {
        Table empty = addIfDue(passed);
        if (empty == null) {
            return;
        }
        try {
            // Nodes that come after this is read are linked after the table is there.
            int limit = adjacency.nodes.idLimit();
            for (long first = 0; first < limit; first += Adjacency.RANGE_NODES) {
                cancellation.check();
                fillRange(empty, (int) first);
            }
            empty.filled = true;
        } finally {
            if (!empty.filled) {
                drop(empty);
            }
        }
    }

    public void expire() {
        Table current = table;
        if (current != null && (System.nanoTime() - current.lastUsed > IDLE_NANOS || memory.room() < bytes())) {
            drop(current);
        }
    }

    public synchronized void clear() {
        Table current = table;
        if (current != null) {
            drop(current);
        }
    }

    /// Comes after the entries of some buckets have been published at their start nodes.
    void noteLinked(int type, List<RecordArena> buckets, long entries) {
        Table current = table;
        if (current == null) {
            return;
        }
        if (current.linksLeft.addAndGet(-entries) < 0 || memory.room() < bytes()) {
            drop(current);
            return;
        }
        for (RecordArena bucket : buckets) {
            bucket.forEach(record -> current.put(type, Memory.getInt(record + Buckets.NODE), Memory.getLong(record)));
        }
    }

    void noteSwept(int relationship) {
        Table current = table;
        long type = current == null ? 0 : current.types.find(relationship);
        if (type != 0) {
            Memory.putIntRelease(type, 0);
        }
    }

    /// The table comes first: an id that is listed now is not used again while the reader's transaction is open.
    private @Nullable RelationshipRef find(Table current, View view, int id) {
        long slot = current.types.find(id);
        int type = slot == 0 ? -1 : Memory.getIntAcquire(slot) - 1;
        if (type < 0 || !adjacency.relationships.isVisible(view, id)) {
            return null;
        }
        long ends = current.ends.get(id);
        return new RelationshipRef(id, type, Pair.high(ends), Pair.low(ends));
    }

    private synchronized @Nullable Table addIfDue(long passed) {
        searched += passed;
        long relationships = adjacency.relationships.estimatedCount();
        if (table != null
                || searched <= relationships + adjacency.nodes.estimatedCount()
                || memory.room() < 3 * bytes()) {
            return null;
        }
        table = new Table(memory.pool(MemoryUse.INDEXES), relationships + SLACK_ENTRIES);
        return table;
    }

    private void fillRange(Table filling, int first) {
        synchronized (adjacency.latch(first)) {
            for (int node = first; node - first < Adjacency.RANGE_NODES; node++) {
                for (long list = adjacency.heads(true).get(node); list != 0; list = AdjacencyList.next(list)) {
                    for (int i = 0; i < AdjacencyList.length(list); i++) {
                        filling.put(AdjacencyList.type(list), node, AdjacencyList.entry(list, i));
                    }
                }
            }
        }
    }

    private synchronized void drop(Table unwanted) {
        if (unwanted.equals(table)) {
            table = null;
            searched = 0;
            transactions.defer(
                    () -> {
                        unwanted.ends.clear();
                        unwanted.types.clear();
                    });
        }
    }

    private long bytes() {
        return (adjacency.relationships.idLimit() + (long) SLACK_ENTRIES) * ENTRY_BYTES;
    }
}
