package dev.weft.engine.property;

import dev.weft.engine.bytes.Bytes;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.column.Slice;
import dev.weft.engine.memory.BlockPool;
import dev.weft.engine.memory.Memory;
import dev.weft.engine.packet.Malformed;
import dev.weft.engine.packet.Numbered;
import dev.weft.engine.packet.Packet;

import org.agrona.BitUtil;
import org.agrona.collections.LongHashSet;

import java.lang.invoke.VarHandle;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;

/// The short texts that repeat under one property key. Codes are never taken back, and looking one up takes no lock.
/// Each text has a block:
///
/// ```
/// 0      4        6      8
/// +------+--------+------+-------
/// | hash | length | code | text, in whole pairs of words
/// +------+--------+------+-------
/// ```
final class Dictionary implements Numbered {
    static final int LONGEST_TEXT = 64;

    private static final int MOST_ENTRIES = 1 << Short.SIZE;
    private static final int LENGTH_AND_CODE = 4;
    private static final int TEXT = 8;
    private static final int TWO_WORDS = 2 * Long.BYTES;
    private static final int MOST_SPARSE_SLOTS = 1 << 11;
    private static final int TAG_BITS = 8;
    private static final int LENGTH_BITS = 8;
    private static final int MISSING = -1;

    private final BlockPool pool;

    /// How many more entries all of the database's dictionaries may take.
    private final AtomicInteger budget;

    /// For each code, its text's address and length.
    private volatile long[] entries = new long[8];

    /// Open addressing: a block's address, above the top bits of its hash.
    private volatile long[] slots = new long[128];

    private int size;

    // After a batch that wasn't worth it, more and more batches are not even looked at. A lost update is harmless.
    private int batchesToSkip;
    private int patience = 1;

    Dictionary(BlockPool pool, AtomicInteger budget) {
        this.pool = pool;
        this.budget = budget;
    }

    /// For each code, what [#address] and [#length] take apart.
    long[] entries() {
        return entries;
    }

    @Override
    public synchronized int size() {
        return size;
    }

    @Override
    public void write(int code, Packet out) {
        long entry = entries[code];
        out.putNumber(length(entry));
        int at = out.advance(length(entry));
        Memory.read(address(entry), out.bytes, at, length(entry));
    }

    @Override
    public synchronized void restore(Packet in) {
        long slice = in.slice();
        Malformed.unless(Slice.length(slice) <= LONGEST_TEXT, "a text is too long for a dictionary");
        if (find(in.bytes, slice) == MISSING) {
            Malformed.unless(size < MOST_ENTRIES, "a dictionary has too many texts");
            add(in.bytes, slice);
        }
    }

    /// Puts the code of each text in `codes`, or returns false if the column repeats too little or doesn't fit.
    boolean encode(Column texts, Column codes, LongHashSet scratch) {
        if (batchesToSkip > 0) {
            batchesToSkip--;
            return false;
        }
        if (findAll(texts, codes) || addIfRepeated(texts, codes.words(), scratch)) {
            return true;
        }
        batchesToSkip = patience;
        patience = Math.min(2 * patience, 256);
        return false;
    }

    /// Puts the code of each text in `codes`, and returns whether every text has one.
    boolean findAll(Column texts, Column codes) {
        long[] out = codes.start(ColumnKind.INTEGER, texts.size());
        hashAll(texts.bytes(), texts.words(), texts.size(), out);
        guessSlots(slots, texts.size(), out);
        VarHandle.acquireFence();
        return confirmAll(texts, out);
    }

    // Each step of a lookup has a loop of its own, in which no branch waits for a load, so the cache misses overlap.

    private static void hashAll(byte[] bytes, long[] slices, int rows, long[] hashes) {
        for (int row = 0; row < rows; row++) {
            hashes[row] = hash(bytes, slices[row]);
        }
    }

    /// Turns each hash into its home slot if the tag there agrees, or else into the next slot.
    private static void guessSlots(long[] table, int rows, long[] hashes) {
        int mask = table.length - 1;
        for (int row = 0; row < rows; row++) {
            int hash = (int) hashes[row];
            int moved = -(tagIn(table[hash & mask]) ^ tag(hash)) >>> (Integer.SIZE - 1);
            hashes[row] = table[(hash + moved) & mask];
        }
    }

    /// Turns each guess into a code, and returns whether none is [#MISSING].
    private boolean confirmAll(Column texts, long[] guesses) {
        byte[] bytes = texts.bytes();
        long[] slices = texts.words();
        int all = 0;
        for (int row = 0; row < texts.size(); row++) {
            int code = texts.isNull(row) ? 0 : codeIfHeld(guesses[row], bytes, slices[row]);
            if (code == MISSING) {
                code = find(bytes, slices[row]);
            }
            guesses[row] = code;
            all |= code;
        }
        return all != MISSING;
    }

    /// `n` draws from `d` texts repeat about `n² / 2d` times, so the repeats tell whether all the texts would fit.
    private synchronized boolean addIfRepeated(Column texts, long[] codes, LongHashSet unknown) {
        int present = texts.size() - texts.nullCount();
        byte[] bytes = texts.bytes();
        long[] slices = texts.words();
        unknown.clear();
        for (int row = 0; row < texts.size(); row++) {
            if (codes[row] == MISSING) {
                unknown.add(hash(bytes, slices[row]));
            }
        }
        int repeats = present - unknown.size();
        if (repeats < Math.max(2, present * present / (4 * MOST_ENTRIES))
                || unknown.size() > Math.min(MOST_ENTRIES - size, budget.get())) {
            return false;
        }
        for (int row = 0; row < texts.size(); row++) {
            if (codes[row] == MISSING) {
                int code = find(bytes, slices[row]);
                codes[row] = code != MISSING ? code : add(bytes, slices[row]);
            }
        }
        patience = 1;
        return true;
    }

    private int find(byte[] bytes, long slice) {
        int hash = (int) hash(bytes, slice);
        long[] table = slots;
        for (int at = hash & (table.length - 1); ; at = (at + 1) & (table.length - 1)) {
            long slot = table[at];
            if (slot == 0) {
                return MISSING;
            }
            VarHandle.acquireFence();
            int code = tagIn(slot) == tag(hash) ? codeIfHeld(slot, bytes, slice) : MISSING;
            if (code != MISSING) {
                return code;
            }
        }
    }

    /// The code of the slot's block if that has this text, or else [#MISSING].
    private static int codeIfHeld(long slot, byte[] bytes, long slice) {
        long block = slot >>> TAG_BITS;
        int length = Slice.length(slice);
        int lengthAndCode = slot == 0 ? MISSING : Memory.getInt(block + LENGTH_AND_CODE);
        if ((char) lengthAndCode != length) {
            return MISSING;
        }
        long difference = difference(block + TEXT, bytes, Slice.start(slice), length);
        for (int left = length - TWO_WORDS; left > 0; left -= TWO_WORDS) {
            int done = length - left;
            difference |= difference(block + TEXT + done, bytes, Slice.start(slice) + done, left);
        }
        return difference == 0 ? lengthAndCode >>> Short.SIZE : MISSING;
    }

    /// Compares two words, or fewer bytes if there are fewer.
    private static long difference(long stored, byte[] bytes, int at, int length) {
        return Bytes.upTo(Memory.getLong(stored) ^ Bytes.word(bytes, at), length)
                | Bytes.upTo(
                        Memory.getLong(stored + Long.BYTES) ^ Bytes.word(bytes, at + Long.BYTES), length - Long.BYTES);
    }

    private int add(byte[] bytes, long slice) {
        long block = pool.allocate(TEXT + (long) BitUtil.align(Math.max(1, Slice.length(slice)), TWO_WORDS));
        Memory.putInt(block, (int) hash(bytes, slice));
        Memory.putInt(block + LENGTH_AND_CODE, size << Short.SIZE | Slice.length(slice));
        Memory.write(bytes, Slice.start(slice), block + TEXT, Slice.length(slice));
        if (size == entries.length) {
            grow();
        }
        // Before anyone can find the code, since the log goes by the budget to tell that there is something new.
        budget.decrementAndGet();
        entries[size++] = (block + TEXT) << LENGTH_BITS | Slice.length(slice);
        VarHandle.releaseFence();
        place(slots, block);
        return size - 1;
    }

    /// A small table is kept almost empty, which costs little and leaves nearly every text in its home slot.
    private void grow() {
        entries = Arrays.copyOf(entries, 2 * size);
        long[] grown = new long[Math.max(2 * entries.length, Math.min(16 * entries.length, MOST_SPARSE_SLOTS))];
        for (int code = 0; code < size; code++) {
            place(grown, address(entries[code]) - TEXT);
        }
        slots = grown;
    }

    private static void place(long[] table, long block) {
        int hash = Memory.getInt(block);
        int at = hash & (table.length - 1);
        while (table[at] != 0) {
            at = (at + 1) & (table.length - 1);
        }
        table[at] = block << TAG_BITS | tag(hash);
    }

    private static long hash(byte[] bytes, long slice) {
        return Bytes.hash(bytes, Slice.start(slice), Slice.length(slice));
    }

    private static int tag(int hash) {
        return hash >>> (Integer.SIZE - TAG_BITS);
    }

    private static int tagIn(long slot) {
        return (int) slot & ((1 << TAG_BITS) - 1);
    }

    static long address(long entry) {
        return entry >>> LENGTH_BITS;
    }

    static int length(long entry) {
        return (int) entry & ((1 << LENGTH_BITS) - 1);
    }
}
