package dev.weft.cypher.path;

import dev.weft.engine.heap.Holding;
import dev.weft.engine.heap.WorkingMemory;

import org.agrona.BitUtil;

import java.util.Arrays;

/// A set of nodes: a hash table while they are few, and a bitmap once that is no more costly to wipe.
final class NodeSet {
    private static final int NONE = -1;
    private static final int GOLDEN_RATIO = 0x9E3779B9;

    /// Wiping so many bits costs about as much as hashing one node.
    private static final int BITS_PER_NODE = 512;

    private static final int[] NO_SLOTS = {};
    private static final long[] NO_BITS = {};

    private final int nodeLimit;
    private final Holding holding;
    private boolean dense;
    private long[] bits = NO_BITS;

    /// The first `capacity` are in use.
    private int[] slots = NO_SLOTS;

    private int capacity;
    private int shift;
    private int size;

    /// It is empty and ready after [#clear]. Nodes past `nodeLimit` are allowed, but slower.
    NodeSet(int nodeLimit, WorkingMemory memory) {
        this.nodeLimit = nodeLimit;
        holding = new Holding(memory);
    }

    /// Empties the set, and makes room for about so many nodes.
    void clear(long expected) {
        dense = expected * BITS_PER_NODE >= nodeLimit;
        if (dense) {
            Arrays.fill(bits, 0);
            reserveBits(nodeLimit);
            return;
        }
        capacity = BitUtil.findNextPositivePowerOfTwo((int) (2 * expected + 2));
        shift = Integer.numberOfLeadingZeros(capacity - 1);
        size = 0;
        if (slots.length < capacity) {
            holding.grow((long) (capacity - slots.length) * Integer.BYTES);
            slots = new int[capacity];
        }
        Arrays.fill(slots, 0, capacity, NONE);
    }

    /// Makes room for about so many more nodes.
    void expect(long more) {
        if (!dense && 2 * (size + more) >= capacity) {
            int[] old = Arrays.copyOf(slots, capacity);
            clear(size + more);
            for (int node : old) {
                if (node != NONE) {
                    add(node);
                }
            }
        }
    }

    /// Returns whether the node is new.
    boolean add(int node) {
        if (!dense) {
            return addHashed(node);
        }
        if (node >>> 6 >= bits.length) {
            reserveBits(node);
        }
        long word = bits[node >>> 6];
        bits[node >>> 6] = word | 1L << node;
        return (word & 1L << node) == 0;
    }

    boolean contains(int node) {
        return dense ? node >>> 6 < bits.length && (bits[node >>> 6] & 1L << node) != 0 : slots[slotOf(node)] == node;
    }

    boolean isDense() {
        return dense;
    }

    /// Makes this a bitmap, as the methods below need.
    void makeDense() {
        expect(nodeLimit);
    }

    void addAll(NodeSet other) {
        reserveBits((other.bits.length - 1) * Long.SIZE);
        for (int word = 0; word < other.bits.length; word++) {
            bits[word] |= other.bits[word];
        }
    }

    /// Takes the least nodes out, from `first` on, into `out` from `at` up to `end`. Returns where they end there.
    int drain(int first, long[] out, int at, int end) {
        int count = at;
        for (int word = first >>> 6; word < bits.length && count < end; word++) {
            long left = bits[word];
            for (; left != 0 && count < end; left &= left - 1) {
                out[count++] = (long) word * Long.SIZE + Long.numberOfTrailingZeros(left);
            }
            bits[word] = left;
        }
        return count;
    }

    private boolean addHashed(int node) {
        int slot = slotOf(node);
        if (slots[slot] == node) {
            return false;
        }
        slots[slot] = node;
        if (2 * ++size >= capacity) {
            expect(size);
        }
        return true;
    }

    private int slotOf(int node) {
        int slot = (node * GOLDEN_RATIO) >>> shift;
        while (slots[slot] != NONE && slots[slot] != node) {
            slot = (slot + 1) & (capacity - 1);
        }
        return slot;
    }

    private void reserveBits(int node) {
        if (node >>> 6 >= bits.length) {
            int words = Math.max((node >>> 6) + 1, bits.length + bits.length / 8);
            holding.grow((long) (words - bits.length) * Long.BYTES);
            bits = Arrays.copyOf(bits, words);
        }
    }
}
