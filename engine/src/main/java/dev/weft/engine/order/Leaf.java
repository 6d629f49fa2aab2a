package dev.weft.engine.order;

import dev.weft.engine.memory.BlockPool;
import dev.weft.engine.memory.Memory;

/// Some consecutive entries of an index, off the heap. They never change, and are as wide as their own keys need.
///
/// ```
/// 0       4       8                16
/// +-------+-------+----------------+----------------------+------------+
/// | count | width | retired as of  | count × width words  | count ids  |
/// +-------+-------+----------------+----------------------+------------+
/// ```
final class Leaf {
    /// In the place of a snapshot, which is named by how many writers had ended.
    static final long IN_USE = Long.MAX_VALUE;

    private static final int WIDTH = 4;
    private static final int RETIRED = 8;
    private static final int WORDS = 16;

    private Leaf() {}

    /// A leaf of the entries from `from` up to `to`. Their words may be moved about.
    ///
    /// @param grows false if it replaces a larger leaf, which the memory limit must not prevent
    static long write(BlockPool pool, Entries entries, int from, int to, boolean grows) {
        int count = to - from;
        int width = pack(entries, from, to);
        long bytes = WORDS + (long) count * (width * Long.BYTES + Integer.BYTES);
        long leaf = grows ? pool.allocate(bytes) : pool.allocateToShrink(bytes);
        Memory.putInt(leaf, count);
        Memory.putInt(leaf + WIDTH, width);
        retire(leaf, IN_USE);
        Memory.write(entries.words, from * entries.width, leaf + WORDS, count * width);
        Memory.write(entries.ids, from, ids(leaf), count);
        return leaf;
    }

    /// Only the snapshots before this one can need any of its entries.
    static void retire(long leaf, long snapshot) {
        Memory.putLong(leaf + RETIRED, snapshot);
    }

    static boolean isRetired(long leaf, long snapshot) {
        return Memory.getLong(leaf + RETIRED) <= snapshot;
    }

    static int count(long leaf) {
        return Memory.getInt(leaf);
    }

    static Entries read(long leaf, Entries out) {
        out.reset(count(leaf), width(leaf));
        Memory.read(leaf + WORDS, out.words, 0, out.size * out.width);
        Memory.read(ids(leaf), out.ids, 0, out.size);
        return out;
    }

    static Entries readFirst(long leaf, Entries out) {
        out.reset(1, width(leaf)).ids[0] = Memory.getInt(ids(leaf));
        for (int depth = 0; depth < out.width; depth++) {
            out.words[depth] = Memory.getLong(leaf + WORDS + (long) depth * Long.BYTES);
        }
        return out;
    }

    /// Squeezes out the padding that all the entries have, and returns the width that is left.
    private static int pack(Entries entries, int from, int to) {
        int width = 1;
        for (int entry = from; entry < to; entry++) {
            while (entries.word(entry, width) != 0) {
                width++;
            }
        }
        for (int i = 1; width < entries.width && i < to - from; i++) {
            int first = from * entries.width;
            System.arraycopy(entries.words, first + i * entries.width, entries.words, first + i * width, width);
        }
        return width;
    }

    private static int width(long leaf) {
        return Memory.getInt(leaf + WIDTH);
    }

    private static long ids(long leaf) {
        return leaf + WORDS + (long) count(leaf) * width(leaf) * Long.BYTES;
    }
}
