package dev.weft.engine.adjacency;

import dev.weft.engine.memory.SlotArray;
import dev.weft.engine.token.Interner;
import dev.weft.engine.value.Direction;

import java.util.List;

/// The lists that a [Heading] names, for one thread. Whatever reads them is in an epoch.
final class ChosenLists {
    /// So many nodes' lists fit the cache together, and their misses keep the memory busy.
    static final int NODES_PER_FETCH = 64;

    private static final int ENTRIES_PER_LINE = 8;

    /// Reading so many entries costs less than finding out whether the other end has fewer.
    private static final int SHORT_LIST = 30;

    final boolean outgoing;
    final boolean incoming;

    private final Adjacency adjacency;
    private final List<String> names;
    private final int[] tokens;
    private boolean resolved;
    private int lastType = Integer.MAX_VALUE;

    private long[] fetching = {};
    private int[] bySource = {};
    private int[] byTarget = {};

    @SuppressWarnings("UnusedVariable") // It keeps the compiler from dropping the loads.
    private long fetched;

    ChosenLists(Adjacency adjacency, Heading heading) {
        this.adjacency = adjacency;
        outgoing = heading.direction() != Direction.INCOMING;
        incoming = heading.direction() != Direction.OUTGOING;
        names = heading.types();
        tokens = new int[names.size()];
        resolved = names.isEmpty();
    }

    /// Looks the types up, until all of them exist.
    void resolve() {
        if (!resolved) {
            resolved = true;
            lastType = Interner.ABSENT;
            for (int i = 0; i < tokens.length; i++) {
                tokens[i] = adjacency.tokens.types().find(names.get(i));
                resolved &= tokens[i] != Interner.ABSENT;
                lastType = Math.max(lastType, tokens[i]);
            }
        }
    }

    /// Whether no relationship has ever had one of the types.
    boolean noneExists() {
        return lastType == Interner.ABSENT;
    }

    boolean has(int type) {
        for (int token : tokens) {
            if (token == type) {
                return true;
            }
        }
        return tokens.length == 0;
    }

    /// A node's first chosen list in one direction, or 0.
    long first(int node, boolean out) {
        return chosenFrom(adjacency.heads(out).get(node));
    }

    long after(long list) {
        return AdjacencyList.type(list) == lastType ? 0 : chosenFrom(AdjacencyList.next(list));
    }

    /// How many entries a node has in one direction, seen or not.
    long entries(int node, boolean out) {
        long entries = 0;
        for (long list = first(node, out); list != 0; list = after(list)) {
            entries += AdjacencyList.length(list);
        }
        return entries;
    }

    /// Whether every relationship of the chosen types starts, or ends, at a node with a label.
    boolean allHave(boolean start, int label) {
        int types = tokens.length == 0 ? adjacency.census.typeLimit() : tokens.length;
        for (int i = 0; i < types; i++) {
            if (!adjacency.census.vouchesFor(tokens.length == 0 ? i : tokens[i], start, label)) {
                return false;
            }
        }
        return true;
    }

    /// Brings into the cache the lists of the nodes in some `rows`, or only their headers. Each loop's loads are
    /// independent, so their misses overlap, where reading list after list would wait for every one.
    void fetch(long[] nodes, int[] rows, int from, int to, boolean reversed, boolean withEntries) {
        if (to - from < 2) {
            return;
        }
        if (fetching.length < 2 * (to - from)) {
            fetching = new long[2 * (to - from)];
        }
        int count = outgoing ? fetchHeads(adjacency.heads(!reversed), nodes, rows, from, to, 0) : 0;
        count = incoming ? fetchHeads(adjacency.heads(reversed), nodes, rows, from, to, count) : count;
        while (count > 0) {
            fetchHeaders(count);
            if (withEntries) {
                fetchEntries(count);
            }
            count = advance(count);
        }
    }

    /// Whether to look for the relationships between two nodes in the target's lists, because those are shorter.
    boolean prefersTarget(int source, int target, boolean out) {
        long entries = entries(source, out);
        return entries > SHORT_LIST && entries(target, !out) < entries;
    }

    /// Like [#fetch], for the lists in which the relationships between pairs of nodes will be looked for.
    void fetchPairs(long[] sources, long[] targets, int[] rows, int from, int to) {
        if (bySource.length < to - from) {
            bySource = new int[to - from];
            byTarget = new int[to - from];
        }
        fetch(sources, rows, from, to, false, false);
        int shortOnes = 0;
        int longOnes = 0;
        for (int i = from; i < to; i++) {
            long entries = entries((int) sources[rows[i]], outgoing);
            bySource[shortOnes] = rows[i];
            byTarget[longOnes] = rows[i];
            shortOnes += entries > 0 && entries <= SHORT_LIST ? 1 : 0;
            longOnes += entries > SHORT_LIST ? 1 : 0;
        }
        fetch(targets, byTarget, 0, longOnes, true, false);
        int preferred = 0;
        for (int i = 0; i < longOnes; i++) {
            int row = byTarget[i];
            if (prefersTarget((int) sources[row], (int) targets[row], outgoing)) {
                byTarget[preferred++] = row;
            } else {
                bySource[shortOnes++] = row;
            }
        }
        fetch(sources, bySource, 0, shortOnes, false, true);
        fetch(targets, byTarget, 0, preferred, true, true);
    }

    private int fetchHeads(SlotArray heads, long[] nodes, int[] rows, int from, int to, int before) {
        long[] lists = fetching;
        for (int i = from; i < to; i++) {
            lists[before + i - from] = heads.get((int) nodes[rows[i]]);
        }
        int count = before;
        for (int i = before; i < before + to - from; i++) {
            lists[count] = lists[i];
            count += Long.signum(lists[i]);
        }
        return count;
    }

    private void fetchHeaders(int count) {
        long sum = 0;
        for (int i = 0; i < count; i++) {
            sum += AdjacencyList.type(fetching[i]);
        }
        fetched = sum;
    }

    /// The processor finds the rest of a long list by itself.
    private void fetchEntries(int count) {
        long sum = 0;
        for (int i = 0; i < count; i++) {
            long list = fetching[i];
            int last = AdjacencyList.length(list) - 1;
            if (last >= 0 && has(AdjacencyList.type(list))) {
                for (int line = 1; line <= 4; line++) {
                    sum += AdjacencyList.entry(list, Math.min(last, line * ENTRIES_PER_LINE - 2));
                }
            }
        }
        fetched = sum;
    }

    private int advance(int count) {
        int left = 0;
        for (int i = 0; i < count; i++) {
            long next = AdjacencyList.type(fetching[i]) < lastType ? AdjacencyList.next(fetching[i]) : 0;
            fetching[left] = next;
            left += Long.signum(next);
        }
        return left;
    }

    private long chosenFrom(long first) {
        long list = first;
        while (list != 0 && !has(AdjacencyList.type(list))) {
            list = AdjacencyList.type(list) > lastType ? 0 : AdjacencyList.next(list);
        }
        return list;
    }
}
