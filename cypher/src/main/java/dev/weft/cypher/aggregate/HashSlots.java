package dev.weft.cypher.aggregate;

import dev.weft.engine.column.Pair;
import dev.weft.engine.heap.Holding;
import dev.weft.engine.heap.Recycler;

import org.agrona.BitUtil;

import java.util.Arrays;

/// An open-addressed table from hashes to group numbers. Its answers are candidates, whose keys are still to compare.
///
/// A slot is the upper half of a hash and a number plus one. Its place comes from the same bits, so growing needs no
/// keys.
final class HashSlots {
    static final int NONE = -1;

    private static final long[] NO_SLOTS = {};
    private static final int MOST_SLOTS = 1 << 30;

    private final Holding holding;
    private final Recycler recycler;

    /// Only the first `capacity` are in use.
    private long[] slots = NO_SLOTS;

    private int capacity;
    private int shift;

    /// A table that is used again is likely to get as many entries again.
    private int expected;

    HashSlots(Holding holding, Recycler recycler) {
        this.recycler = recycler;
        this.holding = holding;
    }

    boolean hasRoom(int entries) {
        return entries <= capacity / 2;
    }

    void grow(int entries) {
        long[] old = slots;
        int oldCapacity = capacity;
        capacity = (int) Math.min(MOST_SLOTS, BitUtil.findNextPositivePowerOfTwo(2L * Math.max(entries, expected)));
        shift = Long.SIZE - Integer.numberOfTrailingZeros(capacity);
        if (oldCapacity == 0 && capacity <= slots.length) {
            Arrays.fill(slots, 0, capacity, 0);
            return;
        }
        holding.grow((long) (capacity - slots.length) * Long.BYTES);
        slots = recycler.longer(NO_SLOTS, capacity);
        for (int i = 0; i < oldCapacity; i++) {
            if (old[i] != 0) {
                add(old[i], numberIn(old[i]));
            }
        }
        recycler.giveBack(old);
    }

    /// Sets a candidate for each hash from its first two slots, where most are, or else [#NONE]. The loop has no
    /// branch, so its cache misses overlap.
    void findAll(long[] hashes, int count, int[] numbers) {
        for (int i = 0; i < count; i++) {
            int slot = first(hashes[i]);
            numbers[i] = Math.max(ifCandidate(slots[slot], hashes[i]), ifCandidate(slots[after(slot)], hashes[i])) - 1;
        }
    }

    int first(long hash) {
        return (int) (hash >>> shift);
    }

    int after(int slot) {
        return (slot + 1) & (capacity - 1);
    }

    /// The first slot from `slot` on that is empty or a candidate.
    int find(long hash, int slot) {
        while (slots[slot] != 0 && Pair.high(slots[slot] ^ hash) != 0) {
            slot = after(slot);
        }
        return slot;
    }

    int numberAt(int slot) {
        return numberIn(slots[slot]);
    }

    void put(int slot, long hash, int number) {
        slots[slot] = Pair.of(Pair.high(hash), number + 1);
    }

    /// For a key that is not there yet.
    void add(long hash, int number) {
        int slot = first(hash);
        while (slots[slot] != 0) {
            slot = after(slot);
        }
        put(slot, hash, number);
    }

    void clear(int entries) {
        expected = entries;
        capacity = 0;
    }

    /// The slot's number plus one, or 0 if it is for another hash.
    private static int ifCandidate(long slot, long hash) {
        return (int) (slot & (((slot ^ hash) >>> Integer.SIZE) - 1) >> Integer.SIZE);
    }

    private static int numberIn(long slot) {
        return Pair.low(slot) - 1;
    }
}
