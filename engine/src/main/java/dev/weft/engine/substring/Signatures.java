package dev.weft.engine.substring;

import dev.weft.engine.memory.BlockPool;
import dev.weft.engine.memory.Memory;

import org.agrona.collections.IntArrayList;
import org.agrona.collections.LongArrayList;
import org.jspecify.annotations.Nullable;

/// For each of some texts, an id and a Bloom filter of its trigrams. Its owner does the locking.
///
/// A block holds the filters of 512 texts of about one length, turned on their side: a *slice* has one bit of each. So
/// a search reads a cache line or two for each trigram and block, and never the rest of a filter.
///
/// ```
/// 0       4            8         2056
/// +-------+------------+---------+---------------------------+
/// | count | log₂ width | 512 ids | width slices of 64 bytes  |
/// +-------+------------+---------+---------------------------+
/// ```
final class Signatures implements AutoCloseable {
    private static final int BLOCK_TEXTS = 512;
    private static final int WIDTH = 4;
    private static final int IDS = 8;
    private static final int SLICES = IDS + BLOCK_TEXTS * Integer.BYTES;
    private static final int SLICE_BYTES = BLOCK_TEXTS / Byte.SIZE;

    /// At the least. A trigram sets two, so it is taken for present in 3% of the texts that lack it, or in fewer.
    private static final int BITS_PER_TRIGRAM = 10;

    private static final int NARROWEST = 6;
    private static final int WIDEST = 14;
    private static final int SECOND_HASH_SHIFT = 19;

    private final BlockPool pool;
    private final LongArrayList blocks = new LongArrayList(0, -1);

    /// By width, the block that is being filled, or 0.
    private final long[] open = new long[WIDEST + 1];

    private long size;

    Signatures(BlockPool pool) {
        this.pool = pool;
    }

    long size() {
        return size;
    }

    void add(int id, byte[] utf8, long slice) {
        int trigrams = Trigrams.count(slice);
        if (trigrams == 0) {
            return;
        }
        int width =
                Math.clamp(
                        Long.SIZE - Long.numberOfLeadingZeros((long) trigrams * BITS_PER_TRIGRAM), NARROWEST, WIDEST);
        long block = blockWithRoom(width);
        int place = Memory.getInt(block);
        long words = block + SLICES + (long) (place / Long.SIZE) * Long.BYTES;
        for (int at = 0; at < trigrams; at++) {
            long hash = Trigrams.hash(utf8, slice, at);
            set(word(words, hash, width), place);
            set(word(words, hash << SECOND_HASH_SHIFT, width), place);
        }
        Memory.putInt(block + IDS + (long) place * Integer.BYTES, id);
        Memory.putInt(block, place + 1);
        size++;
    }

    /// Takes over the blocks of another.
    void absorb(Signatures other) {
        other.blocks.forEachOrderedLong(blocks::addLong);
        other.blocks.clear();
        size += other.size;
    }

    /// The ids of at least the texts that have all of some trigrams, or null if they are more than `most`.
    int @Nullable [] find(Trigrams sought, long most) {
        IntArrayList found = new IntArrayList(0, -1);
        for (int i = 0; i < blocks.size() && found.size() <= most; i++) {
            long block = blocks.getLong(i);
            for (int first = 0; first < Memory.getInt(block); first += Long.SIZE) {
                for (long left = matching(block, first, sought); left != 0; left &= left - 1) {
                    long place = (long) first + Long.numberOfTrailingZeros(left);
                    found.addInt(Memory.getInt(block + IDS + place * Integer.BYTES));
                }
            }
        }
        return found.size() > most ? null : found.toIntArray();
    }

    @Override
    public void close() {
        blocks.forEachOrderedLong(pool::free);
        blocks.clear();
    }

    /// A bit for each of 64 texts, from `first` on.
    private static long matching(long block, int first, Trigrams sought) {
        int width = Memory.getInt(block + WIDTH);
        long words = block + SLICES + first / Byte.SIZE;
        long matching = -1;
        for (int i = 0; i < sought.hashes.size() && matching != 0; i++) {
            long hash = sought.hashes.getLong(i);
            matching &=
                    Memory.getLong(word(words, hash, width))
                            & Memory.getLong(word(words, hash << SECOND_HASH_SHIFT, width));
        }
        return matching;
    }

    /// The address of a word in the slice that a hash chooses, given that of the same word in the first slice.
    private static long word(long inFirstSlice, long hash, int width) {
        return inFirstSlice + (hash >>> (Long.SIZE - width)) * SLICE_BYTES;
    }

    private static void set(long word, int place) {
        Memory.putLong(word, Memory.getLong(word) | 1L << (place % Long.SIZE));
    }

    private long blockWithRoom(int width) {
        if (open[width] == 0 || Memory.getInt(open[width]) == BLOCK_TEXTS) {
            open[width] = pool.allocateZeroed(SLICES + ((long) SLICE_BYTES << width));
            Memory.putInt(open[width] + WIDTH, width);
            blocks.addLong(open[width]);
        }
        return open[width];
    }
}
