package dev.weft.engine.index;

import dev.weft.engine.column.Pair;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.memory.BlockPool;
import dev.weft.engine.memory.Memory;

/// An off-heap hash table from a code to a payload that is not 0, in 8 bytes a slot, with linear probing.
///
/// A code's top bits choose a *shard*, which is a table of its own, so threads can change different shards at once and
/// growth copies one shard at a time. The bits after those are the home slot, so that copy reads and writes in order.
final class CodeTable implements AutoCloseable {
    static final int NONE = 0;

    private static final int FIRST_SLOTS = 8;

    private final BlockPool pool;
    private final int shardBits;

    // By shard.
    private final long[] addresses;
    private final int[] slotCounts;
    private final int[] sizes;

    CodeTable(BlockPool pool, int shardBits) {
        this.pool = pool;
        this.shardBits = shardBits;
        this.addresses = new long[1 << shardBits];
        this.slotCounts = new int[addresses.length];
        this.sizes = new int[addresses.length];
        try {
            for (int shard = 0; shard < addresses.length; shard++) {
                resize(shard, FIRST_SLOTS);
            }
        } catch (WeftException overLimit) {
            close();
            throw overLimit;
        }
    }

    int shardOf(int code) {
        return topBits(code, shardBits);
    }

    static int topBits(int code, int bits) {
        return (int) (Integer.toUnsignedLong(code) << bits >>> Integer.SIZE);
    }

    int size() {
        int size = 0;
        for (int ofShard : sizes) {
            size += ofShard;
        }
        return size;
    }

    int get(int code) {
        return Pair.low(Memory.getLong(slotOf(code)));
    }

    /// Looks up a batch in rounds, each of which moves the rows that are still undecided on by one slot. No round
    /// branches on what it loads, so its cache misses overlap.
    void getAll(int[] codes, int count, long[] entries, int[] undecided, int[] payloads) {
        for (int row = 0; row < count; row++) {
            entries[row] = slotNearHome(codes[row], 0);
            undecided[row] = row;
        }
        Memory.gatherLongs(entries, 0, count);
        int left = decide(codes, undecided, count, entries, payloads);
        for (int step = 1; left > 0; step++) {
            load(codes, undecided, 0, left, step, entries);
            left = decide(codes, undecided, left, entries, payloads);
        }
    }

    /// Copies the slot that is `step` after the home of each of some rows' codes, which also brings it into the cache.
    void load(int[] codes, int[] rows, int from, int to, int step, long[] entries) {
        for (int i = from; i < to; i++) {
            entries[i] = slotNearHome(codes[rows[i]], step);
        }
        Memory.gatherLongs(entries, from, to);
    }

    /// Makes room in a shard for `more` codes, so that putting them can't fail.
    void reserve(int shard, int more) {
        int slots = slotCounts[shard];
        while (((long) sizes[shard] + more) * 5 > slots * 4L) {
            slots *= 2;
        }
        if (slots > slotCounts[shard]) {
            resize(shard, slots);
        }
    }

    /// Returns the payload that the code has, or else gives it this one and returns [#NONE].
    int putIfAbsent(int code, int payload) {
        long slot = slotOf(code);
        int known = Pair.low(Memory.getLong(slot));
        if (known == NONE) {
            Memory.putLong(slot, Pair.of(code, payload));
            sizes[shardOf(code)]++;
        }
        return known;
    }

    /// Changes the payload of a code that is there.
    void replace(int code, int payload) {
        Memory.putLong(slotOf(code), Pair.of(code, payload));
    }

    /// Removes a code that is there, and moves up those that had to step over it.
    void remove(int code) {
        int shard = shardOf(code);
        long table = addresses[shard];
        int slots = slotCounts[shard];
        int mask = slots - 1;
        int hole = (int) ((slotOf(code) - table) / Long.BYTES);
        for (int at = (hole + 1) & mask; Memory.getLong(address(table, at)) != 0; at = (at + 1) & mask) {
            long entry = Memory.getLong(address(table, at));
            if (((at - home(Pair.high(entry), slots)) & mask) >= ((at - hole) & mask)) {
                Memory.putLong(address(table, hole), entry);
                hole = at;
            }
        }
        Memory.putLong(address(table, hole), 0);
        if (--sizes[shard] < slots / 16 && slots > FIRST_SLOTS * 4) {
            resize(shard, slots / 4);
        }
    }

    @Override
    public void close() {
        for (long table : addresses) {
            pool.free(table);
        }
    }

    /// Keeps the rows whose slot holds another code, and returns how many they are.
    private static int decide(int[] codes, int[] rows, int count, long[] entries, int[] payloads) {
        int left = 0;
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            int payload = Pair.low(entries[i]);
            payloads[row] = payload;
            rows[left] = row;
            left += oneUnlessZero(payload) & oneUnlessZero(Pair.high(entries[i]) ^ codes[row]);
        }
        return left;
    }

    private static int oneUnlessZero(int value) {
        return (value | -value) >>> (Integer.SIZE - 1);
    }

    /// The address of the code's slot, or of the empty one where it belongs.
    private long slotOf(int code) {
        int shard = shardOf(code);
        return slotOf(code, addresses[shard], slotCounts[shard]);
    }

    private long slotOf(int code, long table, int slots) {
        for (int at = home(code, slots); ; at = (at + 1) & (slots - 1)) {
            long entry = Memory.getLong(address(table, at));
            if (entry == 0 || Pair.high(entry) == code) {
                return address(table, at);
            }
        }
    }

    private long slotNearHome(int code, int step) {
        int shard = shardOf(code);
        int slots = slotCounts[shard];
        return address(addresses[shard], (home(code, slots) + step) & (slots - 1));
    }

    private int home(int code, int slots) {
        return (int) ((Integer.toUnsignedLong(code << shardBits) * slots) >>> Integer.SIZE);
    }

    private static long address(long table, int slot) {
        return table + (long) slot * Long.BYTES;
    }

    private void resize(int shard, int slots) {
        long old = addresses[shard];
        long bytes = (long) slots * Long.BYTES;
        long table = slots < slotCounts[shard] ? pool.allocateToShrink(bytes) : pool.allocate(bytes);
        Memory.fill(table, bytes, (byte) 0);
        for (int at = 0; at < slotCounts[shard]; at++) {
            long entry = Memory.getLong(address(old, at));
            if (entry != 0) {
                Memory.putLong(slotOf(Pair.high(entry), table, slots), entry);
            }
        }
        addresses[shard] = table;
        slotCounts[shard] = slots;
        pool.free(old);
    }
}
