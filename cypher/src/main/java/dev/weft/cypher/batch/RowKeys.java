package dev.weft.cypher.batch;

import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.column.Slice;
import dev.weft.engine.value.Equality;

import java.util.Arrays;

/// [Cells#hash] and [Cells#equivalent] for the keys of a whole batch, with a loop for each common kind.
public final class RowKeys {
    private static final int BYTES_IN_CACHE = 1 << 20;

    private RowKeys() {}

    /// Alike for rows whose keys are equivalent, and well mixed in both halves.
    public static void hash(Column[] keys, int rows, long[] hashes) {
        for (Column key : keys) {
            if (key.kind() == ColumnKind.TEXT && key.bytes().length > BYTES_IN_CACHE) {
                touch(key.bytes(), key.words(), rows, hashes);
            }
        }
        Arrays.fill(hashes, 0, rows, 0);
        for (Column key : keys) {
            switch (key.hasNulls() ? ColumnKind.OBJECT : key.kind()) {
                case BOOLEAN, INTEGER, DATE, NODE -> hashWords(key.words(), rows, hashes);
                case LOCAL_DATE_TIME -> hashTimes(key.words(), key.extraWords(), rows, hashes);
                case TEXT -> hashTexts(key.bytes(), key.words(), rows, hashes);
                default -> hashCells(key, rows, hashes);
            }
        }
    }

    /// Sets `matches[row]` to -1 wherever it is the number of a row of `held` that differs from that row of `keys`.
    public static void dropMismatches(Column keys, int rows, Column held, int[] matches) {
        boolean plain = keys.kind() == held.kind() && !keys.hasNulls() && !held.hasNulls();
        switch (plain ? keys.kind() : ColumnKind.OBJECT) {
            case BOOLEAN, INTEGER, DATE, NODE -> matchWords(keys.words(), rows, held.words(), matches);
            case TEXT -> matchTexts(keys, rows, held, matches);
            default -> {
                for (int row = 0; row < rows; row++) {
                    boolean asBefore = row > 0 && matches[row] == matches[row - 1] && keys.isSame(row, row - 1);
                    if (matches[row] >= 0 && !asBefore && !Cells.equivalent(keys, row, held, matches[row])) {
                        matches[row] = -1;
                    }
                }
            }
        }
    }

    public static boolean equivalent(Column[] a, int aRow, Column[] b, int bRow) {
        for (int key = 0; key < a.length; key++) {
            if (!Cells.equivalent(a[key], aRow, b[key], bRow)) {
                return false;
            }
        }
        return true;
    }

    /// Brings texts that lie far apart into the cache. With no branch on their lengths, many misses overlap.
    private static void touch(byte[] utf8, long[] slices, int rows, long[] sink) {
        for (int row = 0; row < rows; row++) {
            int start = Slice.start(slices[row]);
            sink[row] = utf8[start] ^ utf8[start + Slice.length(slices[row])];
        }
    }

    private static void hashWords(long[] words, int rows, long[] hashes) {
        for (int row = 0; row < rows; row++) {
            hashes[row] = hashes[row] * 31 + Equality.hash(words[row]);
        }
    }

    private static void hashTimes(long[] words, long[] extraWords, int rows, long[] hashes) {
        for (int row = 0; row < rows; row++) {
            hashes[row] = hashes[row] * 31 + Equality.hashDateTime(words[row], extraWords[row]);
        }
    }

    private static void hashTexts(byte[] utf8, long[] slices, int rows, long[] hashes) {
        for (int row = 0; row < rows; row++) {
            hashes[row] = hashes[row] * 31 + Equality.hash(utf8, Slice.start(slices[row]), Slice.length(slices[row]));
        }
    }

    /// A large value that is carried along, as after UNWIND, is hashed once for the run of rows that share it.
    private static void hashCells(Column key, int rows, long[] hashes) {
        boolean mayBeLarge = key.kind() == ColumnKind.OBJECT;
        long hash = 0;
        for (int row = 0; row < rows; row++) {
            hash = mayBeLarge && row > 0 && key.isSame(row, row - 1) ? hash : Cells.hash(key, row);
            hashes[row] = hashes[row] * 31 + hash;
        }
    }

    private static void matchWords(long[] words, int rows, long[] held, int[] matches) {
        for (int row = 0; row < rows; row++) {
            if (matches[row] >= 0 && held[matches[row]] != words[row]) {
                matches[row] = -1;
            }
        }
    }

    private static void matchTexts(Column keys, int rows, Column held, int[] matches) {
        byte[] utf8 = keys.bytes();
        long[] slices = keys.words();
        byte[] heldUtf8 = held.bytes();
        long[] heldSlices = held.words();
        for (int row = 0; row < rows; row++) {
            if (matches[row] >= 0 && !Slice.equal(utf8, slices[row], heldUtf8, heldSlices[matches[row]])) {
                matches[row] = -1;
            }
        }
    }
}
