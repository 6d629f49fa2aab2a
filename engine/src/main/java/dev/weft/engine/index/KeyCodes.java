package dev.weft.engine.index;

import dev.weft.engine.column.Column;
import dev.weft.engine.column.Slice;
import dev.weft.engine.value.Equality;

import java.util.Arrays;

/// The 32-bit codes under which a batch of keys is indexed. Equal keys have equal codes, 1 and 1.0 too.
final class KeyCodes {
    /// Odd, so multiplying by it loses nothing; and it spreads consecutive integers evenly.
    private static final int GOLDEN_RATIO = 0x9E3779B9;

    int[] codes = {};

    /// Whether each key is one 32-bit integer, which no other such key shares a code with.
    boolean exact;

    private boolean[] incomplete = {};
    private boolean anyIncomplete;

    void compute(Column[] key, int rows) {
        if (codes.length < rows) {
            codes = new int[Math.max(rows, 2 * codes.length)];
            incomplete = new boolean[codes.length];
        }
        Arrays.fill(codes, 0, rows, 0);
        Arrays.fill(incomplete, 0, rows, false);
        anyIncomplete = false;
        exact = key.length == 1;
        for (Column part : key) {
            switch (part.kind()) {
                case INTEGER -> addIntegers(part.words(), rows);
                case TEXT -> addTexts(part.bytes(), part.words(), rows);
                case DATE, LOCAL_TIME, LOCAL_DATE_TIME, ZONED_TIME, ZONED_DATE_TIME -> addTimes(part, rows);
                default -> addBoxed(part, rows);
            }
            anyIncomplete |= part.hasNulls();
            for (int row = 0; part.hasNulls() && row < rows; row++) {
                incomplete[row] |= part.isNull(row);
            }
        }
    }

    /// A key with a null in it is neither indexed nor found.
    boolean isIncomplete(int row) {
        return anyIncomplete && incomplete[row];
    }

    private void addIntegers(long[] integers, int rows) {
        for (int row = 0; row < rows; row++) {
            add(row, code(integers[row]));
        }
    }

    private void addTexts(byte[] bytes, long[] slices, int rows) {
        exact = false;
        for (int row = 0; row < rows; row++) {
            add(row, (int) Equality.hash(bytes, Slice.start(slices[row]), Slice.length(slices[row])));
        }
    }

    private void addTimes(Column part, int rows) {
        exact = false;
        long[] words = part.words();
        boolean twoWords = part.kind().hasExtraWord();
        for (int row = 0; row < rows; row++) {
            add(
                    row,
                    (int)
                            (twoWords
                                    ? Equality.hashDateTime(words[row], part.extraWords()[row])
                                    : Equality.hash(words[row])));
        }
    }

    private void addBoxed(Column part, int rows) {
        for (int row = 0; row < rows; row++) {
            switch (part.get(row)) {
                case null -> {}
                case Long integer -> add(row, code(integer));
                case Double real when Equality.equal(real.longValue(), real.doubleValue()) ->
                        add(row, code(real.longValue()));
                case Object other -> {
                    exact = false;
                    add(row, (int) Equality.hash(other));
                }
            }
        }
    }

    private int code(long integer) {
        if (integer == (int) integer) {
            return (int) integer;
        }
        exact = false;
        return (int) Equality.hash(integer);
    }

    private void add(int row, int part) {
        codes[row] = (Integer.rotateLeft(codes[row], 13) + part) * GOLDEN_RATIO;
    }
}
