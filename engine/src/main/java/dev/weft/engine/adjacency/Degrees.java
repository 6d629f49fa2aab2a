package dev.weft.engine.adjacency;

import dev.weft.engine.column.Column;
import dev.weft.engine.column.Pair;
import dev.weft.engine.mvcc.View;

import org.jspecify.annotations.Nullable;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;

/// Counts what an [Expansion] would find, from the lengths of the lists wherever those are enough. It belongs to one
/// thread.
public final class Degrees {
    private final Adjacency adjacency;
    private final View view;
    private final Expansion expansion;
    private final ChosenLists lists;

    private final Column unknown = new Column();
    private int[] rows = {};

    public Degrees(Adjacency adjacency, View view, Expansion expansion) {
        this.adjacency = adjacency;
        this.view = view;
        this.expansion = expansion;
        lists = expansion.lists;
    }

    /// Whether every relationship of the heading leads to a node with its labels.
    public boolean labelsAreCertain() {
        lists.resolve();
        return expansion.labels.areCertain();
    }

    /// How many relationships there are of each of the heading's types that has any, whatever their ends.
    public Map<String, Long> totals() {
        lists.resolve();
        Map<String, Long> totals = new LinkedHashMap<>();
        for (int type = 0; type < adjacency.census.typeLimit(); type++) {
            long count = lists.has(type) ? view.relationships(type) : 0;
            if (count > 0) {
                totals.put(adjacency.tokens.types().name(type), count);
            }
        }
        return totals;
    }

    /// Puts in `counts` how many matches each row has. The arguments are as for [Expansion#open], and the relationships
    /// that one row has `taken` are all different.
    public void count(Column sources, Column[] taken, long[] counts) {
        int size = sources.size();
        Arrays.fill(counts, 0, size, 0);
        // A writer may hold a relationship that it has deleted, which is not there to be subtracted.
        if (sources.hasNulls() || !labelsAreCertain() || (taken.length > 0 && view.isWriting())) {
            countMatches(sources, null, taken, counts);
            return;
        }
        measure(sources.words(), size, counts);
        int unmeasured = correct(sources.words(), size, counts);
        for (Column relationships : taken) {
            subtract(sources.words(), relationships, counts);
        }
        if (unmeasured > 0) {
            unknown.copy(sources);
            for (int row = 0, next = 0; row < size; row++) {
                if (next < unmeasured && rows[next] == row) {
                    counts[rows[next++]] = 0;
                } else {
                    unknown.setNull(row);
                }
            }
            countMatches(unknown, null, taken, counts);
        }
    }

    /// How many entries following the sources would read, which is no fewer than their matches. `lengths` is scratch.
    public long entries(Column sources, long[] lengths) {
        lists.resolve();
        measure(sources.words(), sources.size(), lengths);
        long total = 0;
        for (int row = 0; row < sources.size(); row++) {
            total += sources.isNull(row) ? 0 : lengths[row];
        }
        return total;
    }

    /// Puts in `counts` how many matches of each row lead back to its own node.
    public void countLoops(Column sources, Column[] taken, long[] counts) {
        Arrays.fill(counts, 0, sources.size(), 0);
        unknown.copy(sources);
        for (int row = 0; row < sources.size(); row++) {
            if (!adjacency.census.mayHaveLoop((int) sources.words()[row])) {
                unknown.setNull(row);
            }
        }
        countMatches(unknown, sources, taken, counts);
    }

    private void countMatches(Column sources, @Nullable Column targets, Column[] taken, long[] counts) {
        expansion.open(sources, targets, taken);
        for (int matches = expansion.next(); matches > 0; matches = expansion.next()) {
            int[] owners = expansion.rows();
            for (int match = 0; match < matches; match++) {
                counts[owners[match]]++;
            }
        }
    }

    /// Adds up lengths.
    private void measure(long[] nodes, int size, long[] counts) {
        if (rows.length < size) {
            rows = new int[Math.max(size, 2 * rows.length)];
        }
        for (int row = 0; row < size; row++) {
            rows[row] = row;
        }
        int ticket = adjacency.epochs.enter();
        try {
            for (int from = 0; from < size; from += ChosenLists.NODES_PER_FETCH) {
                int to = Math.min(size, from + ChosenLists.NODES_PER_FETCH);
                lists.fetch(nodes, rows, from, to, false, false);
                addLengths(nodes, from, to, counts);
            }
        } finally {
            adjacency.epochs.exit(ticket);
        }
    }

    /// Counts again where the lists are unsettled, which is asked only after their lengths have been read. Returns how
    /// many rows may have a loop that counts twice, and leaves those in `rows`.
    private int correct(long[] nodes, int size, long[] counts) {
        boolean undirected = lists.outgoing && lists.incoming;
        int unmeasured = 0;
        for (int row = 0; row < size && (undirected || adjacency.unsettled.coversAny()); row++) {
            int node = (int) nodes[row];
            if (undirected && adjacency.census.mayHaveLoop(node)) {
                rows[unmeasured++] = row;
            } else if (counts[row] > 0 && adjacency.unsettled.covers(node)) {
                counts[row] = countVisible(node);
            }
        }
        return unmeasured;
    }

    private long countVisible(int node) {
        int ticket = adjacency.epochs.enter();
        try {
            return (lists.outgoing ? countVisible(node, true) : 0) + (lists.incoming ? countVisible(node, false) : 0);
        } finally {
            adjacency.epochs.exit(ticket);
        }
    }

    private long countVisible(int node, boolean out) {
        long visible = 0;
        for (long list = lists.first(node, out); list != 0; list = lists.after(list)) {
            visible += adjacency.hubs.degree(view, node, out, list);
        }
        return visible;
    }

    private void addLengths(long[] nodes, int from, int to, long[] counts) {
        for (int row = from; row < to; row++) {
            int node = (int) nodes[row];
            counts[row] =
                    (lists.outgoing ? lists.entries(node, true) : 0)
                            + (lists.incoming ? lists.entries(node, false) : 0);
        }
    }

    private void subtract(long[] nodes, Column relationships, long[] counts) {
        long[] identities = relationships.words();
        long[] ends = relationships.extraWords();
        for (int row = 0; row < relationships.size(); row++) {
            boolean touches =
                    (lists.outgoing && Pair.high(ends[row]) == nodes[row])
                            || (lists.incoming && Pair.low(ends[row]) == nodes[row]);
            if (touches && lists.has(Pair.high(identities[row]))) {
                counts[row]--;
            }
        }
    }
}
