package dev.weft.cypher.path;

import dev.weft.engine.heap.Holding;
import dev.weft.engine.heap.WorkingMemory;

import java.util.Arrays;

/// Nodes, each with the relationships of one trail that leads to it, or with the last few of them.
final class Frontier {
    private static final int[] NONE = {};

    private final Holding holding;
    private int[] cells = NONE;

    /// How many relationships follow each node in `cells`.
    private int width;

    private int size;

    Frontier(WorkingMemory memory) {
        holding = new Holding(memory);
    }

    void clear(int newWidth) {
        width = newWidth;
        size = 0;
    }

    int size() {
        return size;
    }

    int width() {
        return width;
    }

    int node(int index) {
        return cells[index * (width + 1)];
    }

    /// A word that has the bit of each relationship on a trail, counted round.
    long signature(int index) {
        long signature = 0;
        for (int at = index * (width + 1) + 1, end = at + width; at < end; at++) {
            signature |= 1L << cells[at];
        }
        return signature;
    }

    boolean hasTaken(int index, int relationship) {
        for (int at = index * (width + 1) + 1, end = at + width; at < end; at++) {
            if (cells[at] == relationship) {
                return true;
            }
        }
        return false;
    }

    /// For a frontier of no width.
    void add(int node) {
        int at = reserve();
        cells[at] = node;
    }

    /// Adds a node that is one hop on from one of `before`.
    void add(int node, int relationship, Frontier before, int parent) {
        int at = reserve();
        cells[at] = node;
        if (width > 0) {
            cells[at + 1] = relationship;
            for (int i = 1, from = parent * (before.width + 1); i < width; i++) {
                cells[at + 1 + i] = before.cells[from + i];
            }
        }
    }

    /// Adds a node with a trail from a frontier that is at least as wide.
    void add(int node, Frontier other, int index) {
        int at = reserve();
        cells[at] = node;
        System.arraycopy(other.cells, index * (other.width + 1) + 1, cells, at + 1, width);
    }

    private int reserve() {
        int at = size++ * (width + 1);
        if (at + width >= cells.length) {
            grow();
        }
        return at;
    }

    private void grow() {
        long length = Math.max(Long.SIZE, 2L * cells.length);
        if (length > Integer.MAX_VALUE) {
            throw StepTree.tooMany(size);
        }
        holding.grow((length - cells.length) * Integer.BYTES);
        cells = Arrays.copyOf(cells, (int) length);
    }
}
