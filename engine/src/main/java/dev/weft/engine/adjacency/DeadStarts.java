package dev.weft.engine.adjacency;

import dev.weft.engine.column.Pair;
import dev.weft.engine.mvcc.RecordTable;
import dev.weft.engine.mvcc.View;

import org.agrona.collections.Long2ObjectHashMap;

/// Remembers how many entries at the start of a long list a writer will never see again. Nothing can sweep those that
/// it has deleted itself, so one that keeps replacing a node's relationship would pass over more of them each time.
final class DeadStarts {
    static final int FEWEST_ENTRIES = 64;

    private static final int MOST_LISTS = 1 << 14;

    /// A sweep may move the entries up, which shows in that the last of them is no longer in its place.
    private record Start(int entries, long lastEntry) {}

    private final RecordTable relationships;
    private final View view;
    private final View latest;
    private final Long2ObjectHashMap<Start> known = new Long2ObjectHashMap<>();

    /// The view's transaction is writing, so its snapshot stays.
    DeadStarts(RecordTable relationships, View view) {
        this.relationships = relationships;
        this.view = view;
        this.latest = view.latest();
    }

    /// Where to start reading one of a node's lists. The caller is in an epoch.
    int firstToRead(int node, boolean out, long list, int length) {
        long key = Pair.of(Found.side(AdjacencyList.type(list), out), node);
        Start start = known.get(key);
        boolean holds =
                start != null
                        && start.entries <= length
                        && AdjacencyList.entry(list, start.entries - 1) == start.lastEntry;
        int before = holds ? start.entries : 0;
        int first = before;
        while (first < length && isDead(AdjacencyList.relationship(AdjacencyList.entry(list, first)))) {
            first++;
        }
        if (first > before && first >= FEWEST_ENTRIES) {
            if (known.size() == MOST_LISTS) {
                known.clear();
            }
            known.put(key, new Start(first, AdjacencyList.entry(list, first - 1)));
        }
        return first;
    }

    /// What the current command has created is hidden only until the next.
    private boolean isDead(int relationship) {
        return !relationships.isVisible(view, relationship) && !relationships.isVisible(latest, relationship);
    }
}
