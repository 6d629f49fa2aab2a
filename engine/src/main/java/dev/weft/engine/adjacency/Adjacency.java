package dev.weft.engine.adjacency;

import dev.weft.engine.column.Column;
import dev.weft.engine.memory.BlockPool;
import dev.weft.engine.memory.Epochs;
import dev.weft.engine.memory.Memory;
import dev.weft.engine.memory.MemoryAccountant;
import dev.weft.engine.memory.MemoryUse;
import dev.weft.engine.memory.SlotArray;
import dev.weft.engine.mvcc.RecordTable;
import dev.weft.engine.mvcc.TransactionManager;
import dev.weft.engine.mvcc.View;
import dev.weft.engine.token.Tokens;
import dev.weft.engine.value.Direction;
import dev.weft.engine.work.Spares;

import org.agrona.collections.LongArrayList;

import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntPredicate;

/// All the lists of one database.
public final class Adjacency {
    /// Nodes are linked, and latched, in ranges of this many. A range's counters fit the first-level cache.
    static final int RANGE_SHIFT = 13;

    static final int RANGE_NODES = 1 << RANGE_SHIFT;

    private static final int LATCHES = 256;

    public final Unsettled unsettled = new Unsettled();
    public final Census census;
    public final RelationshipDirectory directory;

    final Tokens tokens;
    final RecordTable nodes;
    final RecordTable relationships;
    final BlockPool lists;
    final BlockPool scratch;
    final Epochs epochs = new Epochs();
    final Hubs hubs;

    private final SlotArray outgoing;
    private final SlotArray incoming;
    private final Object[] latches = new Object[LATCHES];
    private final Spares<Linker> linkers = new Spares<>(() -> new Linker(this));

    public Adjacency(
            MemoryAccountant memory,
            TransactionManager transactions,
            RecordTable nodes,
            RecordTable relationships,
            Tokens tokens) {
        this.tokens = tokens;
        this.census = new Census(tokens.labelSets());
        this.directory = new RelationshipDirectory(this, memory, transactions);
        this.hubs = new Hubs(this, relationships);
        this.nodes = nodes;
        this.relationships = relationships;
        this.lists = memory.pool(MemoryUse.ADJACENCY);
        this.scratch = memory.pool(MemoryUse.TRANSACTIONS);
        this.outgoing = nodes.attach(new SlotArray(lists, Long.BYTES));
        this.incoming = nodes.attach(new SlotArray(lists, Long.BYTES));
        Arrays.setAll(latches, _ -> new Object());
    }

    /// Whether any relationship of a node, seen or not, passes a test. It waits for a link that is under way.
    public boolean anyRelationship(int node, IntPredicate test) {
        synchronized (latch(node)) {
            return anyIn(outgoing.get(node), test) || anyIn(incoming.get(node), test);
        }
    }

    /// The pages of node ids at which a relationship of one of the types that a heading names has ever been linked.
    public BitSet pagesWith(Heading heading) {
        BitSet pages = new BitSet();
        for (String type : heading.types()) {
            if (heading.direction() != Direction.INCOMING) {
                census.addPagesTo(pages, tokens.types().find(type), true);
            }
            if (heading.direction() != Direction.OUTGOING) {
                census.addPagesTo(pages, tokens.types().find(type), false);
            }
        }
        return pages;
    }

    /// Comes after a view's transaction has deleted these relationships, and before it commits.
    public void noteDeleted(View deleter, Column deleted) {
        hubs.noteDeleted(deleter, deleted);
    }

    /// Where each node's chain of lists starts.
    SlotArray heads(boolean out) {
        return out ? outgoing : incoming;
    }

    Object latch(int node) {
        return latches[node >>> RANGE_SHIFT & (LATCHES - 1)];
    }

    /// A node's list of one type, or 0. The caller holds the latch.
    long list(int node, boolean out, int type) {
        long head = heads(out).find(node);
        long list = head == 0 ? 0 : Memory.getLong(AdjacencyList.linkTo(head, type));
        return list != 0 && AdjacencyList.type(list) == type ? list : 0;
    }

    /// How many entries a node has in one direction, seen or not. The caller is in an epoch, or holds the latch.
    long entries(int node, boolean out) {
        long entries = 0;
        for (long list = heads(out).get(node); list != 0; list = AdjacencyList.next(list)) {
            entries += AdjacencyList.length(list);
        }
        return entries;
    }

    /// Frees lists that have been replaced, once no reader is in them.
    void retire(LongArrayList replaced) {
        if (!replaced.isEmpty()) {
            long[] garbage = replaced.toLongArray();
            replaced.clear();
            epochs.retire(
                    () -> {
                        for (long list : garbage) {
                            lists.free(list);
                        }
                    });
        }
    }

    Linker borrowLinker() {
        return linkers.take();
    }

    void giveBack(Linker linker) {
        linkers.giveBack(linker);
    }

    private static boolean anyIn(long first, IntPredicate test) {
        for (long list = first; list != 0; list = AdjacencyList.next(list)) {
            for (int i = 0; i < AdjacencyList.length(list); i++) {
                if (test.test(AdjacencyList.relationship(AdjacencyList.entry(list, i)))) {
                    return true;
                }
            }
        }
        return false;
    }
}
