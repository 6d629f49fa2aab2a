package dev.weft.engine.adjacency;

import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.column.Pair;
import dev.weft.engine.memory.Memory;

/// The batch of matches that an [Expansion] is filling.
final class Found {
    private static final int[] NONE = {};

    int count;
    int[] ids = NONE;

    private int[] rows = NONE;
    private int[] sides = NONE;
    private int[] passing = NONE;
    private final Column relationships = new Column();
    private Column nodes = relationships;
    private long[] farEnds = nodes.words();
    private boolean hasRelationships;

    /// A type and a direction in one number.
    static int side(int type, boolean out) {
        return type << 1 | (out ? 1 : 0);
    }

    /// Both have room for `newRows.length` matches.
    void start(int[] newRows, Column newNodes) {
        rows = newRows;
        nodes = newNodes;
        farEnds = newNodes.words();
        if (ids.length < rows.length) {
            ids = new int[rows.length];
            sides = new int[rows.length];
        }
        count = 0;
        hasRelationships = false;
    }

    boolean isFull() {
        return count == rows.length;
    }

    void add(int row, int farEnd, int id, int side) {
        rows[count] = row;
        farEnds[count] = farEnd;
        ids[count] = id;
        sides[count++] = side;
    }

    /// Adds as many of a list's entries as fit, and returns where it stopped.
    int addAll(long list, int from, int length, int row, int side) {
        int[] toRows = rows;
        long[] toEnds = farEnds;
        int[] toIds = ids;
        int[] toSides = sides;
        int first = count;
        int end = first + Math.min(length - from, toRows.length - first);
        long address = AdjacencyList.entryAddress(list, from);
        // With an int for a counter the compiler unrolls this, and most lists end before that has paid.
        for (long at = first; at < end; at++, address += Long.BYTES) {
            long entry = Memory.getLong(address);
            toRows[(int) at] = row;
            toEnds[(int) at] = AdjacencyList.neighbour(entry);
            toIds[(int) at] = AdjacencyList.relationship(entry);
            toSides[(int) at] = side;
        }
        count = end;
        return from + end - first;
    }

    /// Drops the matches whose relationship is their row's in `identities`.
    void dropTaken(long[] identities) {
        int kept = 0;
        while (kept < count && ids[kept] != Pair.low(identities[rows[kept]])) {
            kept++;
        }
        for (int match = kept + 1; match < count; match++) {
            if (ids[match] != Pair.low(identities[rows[match]])) {
                move(match, kept++);
            }
        }
        truncate(kept);
    }

    void dropUnlabelled(EndLabels labels) {
        if (passing.length < count) {
            passing = new int[rows.length];
        }
        int kept = labels.test(nodes, passing);
        for (int i = 0; kept < count && i < kept; i++) {
            move(passing[i], i);
        }
        truncate(kept);
    }

    Column relationships(Column sources) {
        if (!hasRelationships) {
            hasRelationships = true;
            long[] identities = relationships.start(ColumnKind.RELATIONSHIP, count);
            long[] ends = relationships.extraWords();
            long[] nearEnds = sources.words();
            for (int match = 0; match < count; match++) {
                long outward = Pair.of((int) nearEnds[rows[match]], (int) farEnds[match]);
                identities[match] = Pair.of(sides[match] >>> 1, ids[match]);
                ends[match] = Long.rotateLeft(outward, (~sides[match] & 1) * Integer.SIZE);
            }
        }
        return relationships;
    }

    private void move(int from, int to) {
        rows[to] = rows[from];
        farEnds[to] = farEnds[from];
        ids[to] = ids[from];
        sides[to] = sides[from];
    }

    private void truncate(int kept) {
        count = kept;
        nodes.truncate(kept);
    }
}
