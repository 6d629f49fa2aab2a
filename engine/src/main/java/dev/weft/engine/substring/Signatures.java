package dev.weft.engine.substring;

import dev.weft.engine.memory.BlockPool;
import dev.weft.engine.memory.Memory;

import org.agrona.collections.IntArrayList;
import org.agrona.collections.LongArrayList;
import org.jspecify.annotations.Nullable;

import java.util.Arrays;

/// For each of some texts, an id and a Bloom filter of its trigrams. Its owner does the locking.
///
/// A block holds the filters of thousands of texts of about one length, turned on their side: a *slice* has one bit of
/// each. So a search reads two slices for each trigram and block, and never the rest of a filter.
///
/// ```
/// 0       4            8
/// +-------+------------+--------------+--------------------+
/// | count | log₂ width | width slices | an id for each bit |
/// +-------+------------+--------------+--------------------+
/// ```
final class Signatures implements AutoCloseable {
    private static final int WIDTH = 4;
    private static final int SLICES = 8;

    /// So a block of wide filters has fewer texts.
    private static final int BLOCK_BITS = 1 << 20;

    private static final int FEWEST_TEXTS = 256;
    private static final int MOST_TEXTS = 4096;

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

    void add(int id, byte[] utf8, long text) {
        int trigrams = Trigrams.count(text);
        if (trigrams == 0) {
            return;
        }
        int width =
                Math.clamp(
                        Long.SIZE - Long.numberOfLeadingZeros((long) trigrams * BITS_PER_TRIGRAM), NARROWEST, WIDEST);
        long block = blockWithRoom(width);
        int place = Memory.getInt(block);
        for (int at = 0; at < trigrams; at++) {
            long hash = Trigrams.hash(utf8, text, at);
            set(block + slice(hash, width), place);
            set(block + slice(hash << SECOND_HASH_SHIFT, width), place);
        }
        Memory.putInt(block + id(place, width), id);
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
        long[] matching = new long[MOST_TEXTS / Long.SIZE];
        for (int i = 0; i < blocks.size() && found.size() <= most; i++) {
            long block = blocks.getLong(i);
            int width = Memory.getInt(block + WIDTH);
            for (int word = 0, words = match(block, width, sought, matching); word < words; word++) {
                for (long left = matching[word]; left != 0; left &= left - 1) {
                    found.addInt(Memory.getInt(block + id(word * Long.SIZE + Long.numberOfTrailingZeros(left), width)));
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

    /// Gives `matching` a bit for each of a block's texts, and returns in how many words. That is 0 if none matches.
    private static int match(long block, int width, Trigrams sought, long[] matching) {
        int words = Math.ceilDiv(Memory.getInt(block), Long.SIZE);
        Arrays.fill(matching, -1);
        for (int i = 0; i < sought.hashes.size(); i++) {
            long first = block + slice(sought.hashes.getLong(i), width);
            long second = block + slice(sought.hashes.getLong(i) << SECOND_HASH_SHIFT, width);
            long any = 0;
            for (int word = 0; word < words; word++) {
                matching[word] &=
                        Memory.getLong(first + (long) word * Long.BYTES)
                                & Memory.getLong(second + (long) word * Long.BYTES);
                any |= matching[word];
            }
            if (any == 0) {
                return 0;
            }
        }
        return words;
    }

    private static void set(long slice, int place) {
        long word = slice + (long) (place / Long.SIZE) * Long.BYTES;
        Memory.putLong(word, Memory.getLong(word) | 1L << (place % Long.SIZE));
    }

    private static int texts(int width) {
        return Math.clamp(BLOCK_BITS >> width, FEWEST_TEXTS, MOST_TEXTS);
    }

    /// A spare word keeps the bits of one text from all falling in the same few sets of the cache.
    private static long sliceBytes(int width) {
        return (long) texts(width) / Byte.SIZE + Long.BYTES;
    }

    /// The offset of the slice that a hash chooses.
    private static long slice(long hash, int width) {
        return SLICES + (hash >>> (Long.SIZE - width)) * sliceBytes(width);
    }

    /// The offset of a text's id.
    private static long id(int place, int width) {
        return SLICES + (sliceBytes(width) << width) + (long) place * Integer.BYTES;
    }

    private long blockWithRoom(int width) {
        if (open[width] == 0 || Memory.getInt(open[width]) == texts(width)) {
            open[width] = pool.allocateZeroed(id(texts(width), width));
            Memory.putInt(open[width] + WIDTH, width);
            blocks.addLong(open[width]);
        }
        return open[width];
    }
}
