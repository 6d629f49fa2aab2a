package dev.weft.cypher.path;

import dev.weft.engine.column.Column;
import dev.weft.engine.heap.Holding;

import org.agrona.collections.Int2IntHashMap;

import java.util.Arrays;

/// A number for each of some nodes: a hash table while they are few, and an array once that is no more costly to wipe.
final class NodeTable {
    static final int NONE = -1;

    /// Wiping so many elements costs about as much as hashing one node.
    private static final int ELEMENTS_PER_NODE = 32;

    /// In a small graph, a table that stays in the cache is as quick as an array.
    private static final int FEWEST_IN_ARRAY = Column.BATCH_ROWS;

    private static final int HASHED_NODE_BYTES = 24;
    private static final int[] NO_VALUES = {};

    private final int nodeLimit;
    private final Holding holding;
    private Int2IntHashMap hashed = new Int2IntHashMap(NONE);
    private int[] values = NO_VALUES;
    private boolean dense;

    NodeTable(HopFilter filter) {
        nodeLimit = filter.graph.nodeLimit();
        holding = new Holding(filter.context.memory());
    }

    /// Costs no more than filling it did, so that a large search does not slow the small ones after it.
    void clear() {
        if (hashed.size() < hashed.capacity() / ELEMENTS_PER_NODE) {
            hashed = new Int2IntHashMap(NONE);
        } else if (!hashed.isEmpty()) {
            hashed.clear();
        }
        holding.dropValues();
        dense = false;
    }

    int get(int node) {
        return !dense ? hashed.get(node) : node < values.length ? values[node] : NONE;
    }

    /// Returns what the node had, which it keeps unless that is [#NONE].
    int putIfAbsent(int node, int value) {
        int known = get(node);
        if (known == NONE) {
            put(node, value);
        }
        return known;
    }

    void put(int node, int value) {
        if (dense) {
            reserve(node);
            values[node] = value;
        } else if (hashed.put(node, value) == NONE) {
            holding.addValueBytes(HASHED_NODE_BYTES);
            if (hashed.size() > Math.max(FEWEST_IN_ARRAY, nodeLimit / ELEMENTS_PER_NODE)) {
                makeDense();
            }
        }
    }

    private void makeDense() {
        Arrays.fill(values, NONE);
        reserve(nodeLimit);
        dense = true;
        hashed.forEachInt(this::put);
        hashed.clear();
    }

    private void reserve(int node) {
        int before = values.length;
        if (node >= before) {
            int length = Math.max(node + 1, before + before / 8);
            holding.grow((long) (length - before) * Integer.BYTES);
            values = Arrays.copyOf(values, length);
            Arrays.fill(values, before, length, NONE);
        }
    }
}
