package dev.weft.engine.adjacency;

import dev.weft.engine.column.Column;

import org.agrona.BitUtil;
import org.jspecify.annotations.Nullable;

import java.util.Arrays;

/// Picks the rows of a batch that may have a relationship to follow.
///
/// Where a pattern closes a cycle, row after row asks whether some node is joined to the same other one. That one's
/// neighbours are then hashed into a bitmap once, and nearly all the rows are turned away without a look at their
/// lists: the two hops become an intersection.
final class Sieve {
    private static final int SHORTEST_RUN = 4;

    /// A row that reads lists costs about as much as hashing so many entries.
    private static final int ENTRIES_PER_ROW = 64;

    private static final int MOST_WORDS = 1 << 12;
    private static final int GOLDEN_RATIO = 0x9E3779B9;

    private final ChosenLists lists;
    private int[] rows = {};
    private int count;

    private long[] bits = {};
    private int shift;

    Sieve(ChosenLists lists) {
        this.lists = lists;
    }

    /// The rows last picked, ascending.
    int[] rows() {
        return rows;
    }

    /// Returns how many rows it has picked. With `targets`, the caller is in an epoch.
    int pick(Column sources, @Nullable Column targets) {
        int size = sources.size();
        if (rows.length < size) {
            rows = new int[Math.max(size, 2 * rows.length)];
        }
        count = 0;
        if (sources.hasNulls() || (targets != null && targets.hasNulls())) {
            for (int row = 0; row < size; row++) {
                rows[count] = row;
                count += sources.isNull(row) || (targets != null && targets.isNull(row)) ? 0 : 1;
            }
        } else if (targets == null) {
            keep(0, size);
        } else {
            pickByRuns(sources.words(), targets.words(), size);
        }
        return count;
    }

    private void pickByRuns(long[] sources, long[] targets, int size) {
        for (int from = 0, to; from < size; from = to) {
            int targetEnd = endOfRun(targets, from, size);
            int sourceEnd = endOfRun(sources, from, size);
            boolean byTarget = targetEnd >= sourceEnd;
            to = Math.max(targetEnd, sourceEnd);
            if (to - from >= SHORTEST_RUN && hash((int) (byTarget ? targets : sources)[from], byTarget, to - from)) {
                keepHashed(byTarget ? sources : targets, from, to);
            } else {
                keep(from, to);
            }
        }
    }

    private static int endOfRun(long[] nodes, int from, int size) {
        int to = from + 1;
        while (to < size && nodes[to] == nodes[from]) {
            to++;
        }
        return to;
    }

    /// Fills the bitmap with a node's neighbours, unless they are too many for a run of so many rows.
    private boolean hash(int node, boolean reversed, int run) {
        long entries =
                (lists.outgoing ? lists.entries(node, !reversed) : 0)
                        + (lists.incoming ? lists.entries(node, reversed) : 0);
        if (entries > (long) run * ENTRIES_PER_ROW) {
            return false;
        }
        int words = BitUtil.findNextPositivePowerOfTwo(Math.clamp(8 * entries, 1, MOST_WORDS));
        if (bits.length < words) {
            bits = new long[words];
        }
        Arrays.fill(bits, 0, words, 0);
        shift = Integer.numberOfLeadingZeros(words * Long.SIZE - 1);
        if (lists.outgoing) {
            hashSide(node, !reversed);
        }
        if (lists.incoming) {
            hashSide(node, reversed);
        }
        return true;
    }

    private void hashSide(int node, boolean out) {
        for (long list = lists.first(node, out); list != 0; list = lists.after(list)) {
            for (int i = AdjacencyList.length(list) - 1; i >= 0; i--) {
                int bit = (AdjacencyList.neighbour(AdjacencyList.entry(list, i)) * GOLDEN_RATIO) >>> shift;
                bits[bit >>> 6] |= 1L << bit;
            }
        }
    }

    private void keepHashed(long[] nodes, int from, int to) {
        for (int row = from; row < to; row++) {
            int bit = ((int) nodes[row] * GOLDEN_RATIO) >>> shift;
            if ((bits[bit >>> 6] & 1L << bit) != 0) {
                rows[count++] = row;
            }
        }
    }

    private void keep(int from, int to) {
        int offset = count - from;
        for (int row = from; row < to; row++) {
            rows[offset + row] = row;
        }
        count += to - from;
    }
}
