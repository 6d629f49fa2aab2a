package dev.weft.engine.property;

import dev.weft.engine.bytes.Bytes;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.column.Pair;
import dev.weft.engine.column.Slice;
import dev.weft.engine.memory.BlockPool;
import dev.weft.engine.memory.Memory;
import dev.weft.engine.packet.Numbered;
import dev.weft.engine.packet.Packet;

import org.agrona.collections.LongHashSet;

import java.lang.invoke.VarHandle;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;

/// The short texts that repeat under one property key. Codes are never taken back, and looking one up takes no lock.
final class Dictionary implements Numbered {
    static final int LONGEST_TEXT = 64;

    private static final int MOST_ENTRIES = 1 << 16;
    private static final int LENGTH_BITS = 8;
    private static final int MISSING = -1;

    private final BlockPool pool;

    /// How many more entries all of the database's dictionaries may take.
    private final AtomicInteger budget;

    /// For each code, its text's address and length.
    private volatile long[] entries = new long[8];

    /// Open addressing: a text's hash and its code plus one.
    private volatile long[] slots = new long[16];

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
        if (find(in.bytes, slice) == MISSING) {
            add(in.bytes, slice);
        }
    }

    /// Puts the code of each text in `codes`, or returns false if the column repeats too little or doesn't fit.
    boolean encode(Column texts, Column codes, LongHashSet scratch) {
        if (batchesToSkip > 0) {
            batchesToSkip--;
            return false;
        }
        long[] out = codes.start(ColumnKind.INTEGER, texts.size());
        int missing = 0;
        int present = 0;
        for (int row = 0; row < texts.size(); row++) {
            if (texts.isNull(row)) {
                out[row] = 0;
            } else {
                out[row] = find(texts.bytes(), texts.words()[row]);
                missing += out[row] == MISSING ? 1 : 0;
                present++;
            }
        }
        if (missing == 0 || addIfRepeated(texts, out, present, scratch)) {
            return true;
        }
        batchesToSkip = patience;
        patience = Math.min(2 * patience, 256);
        return false;
    }

    /// `n` draws from `d` texts repeat about `n² / 2d` times, so the repeats tell whether all the texts would fit.
    private synchronized boolean addIfRepeated(Column texts, long[] codes, int present, LongHashSet unknown) {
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
            if (Pair.high(slot) == hash) {
                VarHandle.acquireFence();
                int code = Pair.low(slot) - 1;
                long entry = entries[code];
                if (length(entry) == Slice.length(slice) && StoredText.equal(address(entry), bytes, slice)) {
                    return code;
                }
            }
        }
    }

    private int add(byte[] bytes, long slice) {
        long address = pool.allocate(Math.max(1, Slice.length(slice)));
        Memory.write(bytes, Slice.start(slice), address, Slice.length(slice));
        if (size == entries.length) {
            entries = Arrays.copyOf(entries, 2 * size);
            long[] grown = new long[4 * size];
            for (long slot : slots) {
                place(grown, slot);
            }
            slots = grown;
        }
        // Before anyone can find the code, since the log goes by the budget to tell that there is something new.
        budget.decrementAndGet();
        entries[size++] = address << LENGTH_BITS | Slice.length(slice);
        VarHandle.releaseFence();
        place(slots, Pair.of((int) hash(bytes, slice), size));
        return size - 1;
    }

    private static void place(long[] table, long slot) {
        int at = Pair.high(slot) & (table.length - 1);
        while (slot != 0 && table[at] != 0) {
            at = (at + 1) & (table.length - 1);
        }
        table[at] |= slot;
    }

    private static long hash(byte[] bytes, long slice) {
        return Bytes.hash(bytes, Slice.start(slice), Slice.length(slice));
    }

    static long address(long entry) {
        return entry >>> LENGTH_BITS;
    }

    static int length(long entry) {
        return (int) entry & ((1 << LENGTH_BITS) - 1);
    }
}
