package dev.weft.engine.adjacency;

import dev.weft.engine.column.Column;
import dev.weft.engine.column.Pair;
import dev.weft.engine.mvcc.RecordTable;
import dev.weft.engine.mvcc.View;

import org.agrona.collections.IntHashSet;
import org.jspecify.annotations.Nullable;

import java.lang.invoke.VarHandle;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/// Counts long lists where they are [Unsettled], without asking about each entry every time.
///
/// The first reader does ask, and notes how many entries its snapshot has that nobody else is changing. Later readers
/// ask only about those that have been added or deleted since. A list's notes are guarded by its node's latch.
final class Hubs {
    /// Shorter lists are quicker to count afresh.
    static final int FEWEST_ENTRIES = 512;

    private static final int MOST_CHANGED = 1024;
    private static final int MOST_HUBS = 512;

    /// A view sees `visible` of a list's first `length` entries, in its current command and in later ones.
    private record Prefix(View view, int length, int visible) {}

    private static final class Hub {
        /// Null unless, for each view that includes this one, the degree is `steady` and what it sees of `changed`.
        @Nullable View basis;

        int steady;
        final IntHashSet changed = new IntHashSet();

        /// How many of the list's entries have been taken account of.
        int length;

        /// Who asked last, unless the list has changed since, and the answer.
        View.@Nullable Position askedFrom;

        int degree;

        /// Of the last writer that asked when too much had changed, unless it has deleted from the list since.
        @Nullable Prefix prefix;

        /// Returns whether it is new there.
        boolean change(int relationship) {
            if (changed.size() == MOST_CHANGED) {
                basis = null;
            }
            return basis != null && changed.add(relationship);
        }
    }

    private final Adjacency adjacency;
    private final RecordTable relationships;
    private final Map<Long, Hub> hubs = new ConcurrentHashMap<>();
    private volatile boolean used;

    Hubs(Adjacency adjacency, RecordTable relationships) {
        this.adjacency = adjacency;
        this.relationships = relationships;
    }

    /// How many entries of one of a node's lists a view sees. The caller is in an epoch.
    int degree(View view, int node, boolean out, long list) {
        if (AdjacencyList.length(list) < FEWEST_ENTRIES) {
            return countVisible(view, list, 0);
        }
        int type = AdjacencyList.type(list);
        synchronized (adjacency.latch(node)) {
            long current = adjacency.list(node, out, type);
            return current == 0 ? 0 : degree(view, findOrAdd(key(node, out, type)), current);
        }
    }

    /// Comes after a view's transaction has deleted relationships, and before it commits.
    void noteDeleted(View deleter, Column deleted) {
        // A first count adds its hub and then reads the versions, so it sees the deletions or is told of them.
        VarHandle.fullFence();
        for (int row = 0; used && row < deleted.size(); row++) {
            noteDeleted(deleter, deleted.words()[row], Pair.high(deleted.extraWords()[row]), true);
            noteDeleted(deleter, deleted.words()[row], Pair.low(deleted.extraWords()[row]), false);
        }
    }

    /// The caller holds the latch, and is taking entries out of the list.
    void forget(int node, boolean out, int type) {
        if (used) {
            hubs.remove(key(node, out, type));
        }
    }

    private static long key(int node, boolean out, int type) {
        return Pair.of(Found.side(type, out), node);
    }

    private Hub findOrAdd(long key) {
        Hub hub = hubs.get(key);
        if (hub == null) {
            if (hubs.size() >= MOST_HUBS) {
                hubs.clear();
            }
            used = true;
            hub = new Hub();
            hubs.put(key, hub);
            VarHandle.fullFence();
        }
        return hub;
    }

    private int degree(View view, Hub hub, long list) {
        catchUp(hub, list);
        View.Position position = view.position();
        if (!position.equals(hub.askedFrom)) {
            if (hub.basis == null && (hub.prefix == null || !hub.prefix.view.equals(view))) {
                survey(hub, view.ofSnapshot(), list);
            }
            View basis = hub.basis;
            hub.degree =
                    basis != null && view.includes(basis)
                            ? hub.steady + countVisible(view, hub.changed)
                            : view.isWriting() ? countPastPrefix(view, hub, list) : countVisible(view, list, 0);
            hub.askedFrom = position;
        }
        return hub.degree;
    }

    private void noteDeleted(View deleter, long identity, int node, boolean out) {
        int type = Pair.high(identity);
        if (!hubs.containsKey(key(node, out, type))) {
            return;
        }
        synchronized (adjacency.latch(node)) {
            Hub hub = hubs.get(key(node, out, type));
            if (hub != null) {
                catchUp(hub, adjacency.list(node, out, type));
                hub.askedFrom = null;
                hub.prefix = null;
                // What the deleter has created itself is not steady, and may not even be in the list yet.
                if (relationships.wasCreatedInSnapshot(deleter, Pair.low(identity)) && hub.change(Pair.low(identity))) {
                    hub.steady--;
                }
            }
        }
    }

    private static void catchUp(Hub hub, long list) {
        int length = AdjacencyList.length(list);
        if (hub.length < length) {
            for (int i = hub.length; i < length && hub.basis != null; i++) {
                hub.change(AdjacencyList.relationship(AdjacencyList.entry(list, i)));
            }
            hub.length = length;
            hub.askedFrom = null;
        }
    }

    private void survey(Hub hub, View basis, long list) {
        hub.basis = basis;
        hub.steady = 0;
        hub.changed.clear();
        for (int i = 0; i < hub.length && hub.basis != null; i++) {
            int id = AdjacencyList.relationship(AdjacencyList.entry(list, i));
            if (relationships.rivalChange(basis, id) != RecordTable.NO_RIVAL) {
                hub.change(id);
            } else if (relationships.isVisible(basis, id)) {
                hub.steady++;
            }
        }
    }

    /// A writer that asks between its own additions need look only at the newest.
    private int countPastPrefix(View view, Hub hub, long list) {
        Prefix known = hub.prefix != null && hub.prefix.view.equals(view) ? hub.prefix : new Prefix(view, 0, 0);
        int length = known.length;
        int visible = known.visible;
        for (; length < hub.length; length++) {
            int id = AdjacencyList.relationship(AdjacencyList.entry(list, length));
            boolean seen = relationships.isVisible(view, id);
            if (seen != relationships.isVisible(view.latest(), id)) {
                break;
            }
            visible += seen ? 1 : 0;
        }
        hub.prefix = new Prefix(view, length, visible);
        return visible + countVisible(view, list, length);
    }

    private int countVisible(View view, long list, int from) {
        int visible = 0;
        for (int i = AdjacencyList.length(list) - 1; i >= from; i--) {
            visible += relationships.isVisible(view, AdjacencyList.relationship(AdjacencyList.entry(list, i))) ? 1 : 0;
        }
        return visible;
    }

    private int countVisible(View view, IntHashSet ids) {
        int visible = 0;
        for (IntHashSet.IntIterator each = ids.iterator(); each.hasNext(); ) {
            visible += relationships.isVisible(view, each.nextValue()) ? 1 : 0;
        }
        return visible;
    }
}
