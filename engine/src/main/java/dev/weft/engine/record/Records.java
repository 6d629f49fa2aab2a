package dev.weft.engine.record;

import dev.weft.engine.column.Column;
import dev.weft.engine.column.Pair;

import java.util.Arrays;
import java.util.stream.IntStream;

/// A reusable batch of records, copied out of the store or on their way into it. Row `i` of each array belongs
/// together.
public final class Records {
    private static final long[] NO_WORDS = {};
    private static final int SHORTEST_RUN = 8;

    /// The JIT vectorises a loop that loads its counter from here.
    private static final int[] ROWS = IntStream.range(0, 1024).toArray();

    public int[] ids = new int[1];
    public long[] headers = new long[1];
    public long[] values = new long[1];
    public int size;

    private long[] scratch = NO_WORDS;

    /// True only if the first `count` ids are consecutive, and enough to be worth copying in bulk.
    public static boolean isRun(int[] ids, int count) {
        if (count < SHORTEST_RUN || count > ROWS.length || ids[count - 1] - ids[0] != count - 1) {
            return false;
        }
        int first = ids[0];
        int gaps = 0;
        for (int row = 0; row < count; row++) {
            gaps |= (ids[row] - ROWS[row]) ^ first;
        }
        return gaps == 0;
    }

    /// Sets the size. The rows that were there stay.
    public Records resize(int rows) {
        if (ids.length < rows) {
            int capacity = Math.max(rows, 2 * ids.length);
            ids = Arrays.copyOf(ids, capacity);
            headers = Arrays.copyOf(headers, capacity);
            values = Arrays.copyOf(values, capacity);
        }
        size = rows;
        return this;
    }

    /// Takes the ids from a column of nodes or relationships.
    public Records setIds(Column entities) {
        resize(entities.size());
        long[] words = entities.words();
        for (int row = 0; row < size; row++) {
            ids[row] = Pair.low(words[row]);
        }
        return this;
    }

    /// Room for whoever fills the batch.
    public long[] scratch(int words) {
        if (scratch.length < words) {
            scratch = new long[Math.max(words, 2 * scratch.length)];
        }
        return scratch;
    }

    /// The bits in which some header differs from the first.
    public long differingBits() {
        long first = headers[0];
        long differing = 0;
        for (int row = 0; row < size; row++) {
            differing |= headers[row] ^ first;
        }
        return differing;
    }

    public Records add(int id, long header, long value) {
        resize(size + 1);
        ids[size - 1] = id;
        headers[size - 1] = header;
        values[size - 1] = value;
        return this;
    }

    public Records add(Records source, int row) {
        return add(source.ids[row], source.headers[row], source.values[row]);
    }

    /// The later rows move up, and keep their order.
    public void remove(int row) {
        size--;
        System.arraycopy(ids, row + 1, ids, row, size - row);
        System.arraycopy(headers, row + 1, headers, row, size - row);
        System.arraycopy(values, row + 1, values, row, size - row);
    }
}
