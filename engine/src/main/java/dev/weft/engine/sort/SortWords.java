package dev.weft.engine.sort;

import dev.weft.engine.bytes.Bytes;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.column.Slice;

import java.util.Arrays;

/// The words that the values of one column sort by. A value has one at depth 0, and more for as long as [#continues].
public final class SortWords {
    /// The word of a null, at every depth.
    public static final long NULL = Long.MAX_VALUE;

    public static final int TEXT_BYTES = 7;
    public static final int TAIL_BITS = 4;

    /// The tail of a text's word if more follows. Otherwise the tail is how many of its bytes are the text's.
    public static final int MORE = TEXT_BYTES + 1;

    private static final int LEAST_DEPTH_TO_SKIP = 8;

    private SortWords() {}

    /// Sets `words[i]` for `rows[i]`, from `from` up to `to`. Boxed values all have the word 0.
    public static void fill(Column column, int depth, int[] rows, int from, int to, long[] words) {
        switch (column.kind()) {
            case TEXT -> fillTexts(column, depth, rows, from, to, words);
            case FLOAT -> fillFloats(column.words(), rows, from, to, words);
            case RELATIONSHIP -> gather(column.words(), Integer.MAX_VALUE, rows, from, to, words);
            case NULL, OBJECT -> Arrays.fill(words, from, to, 0);
            default -> {
                boolean extra = depth > 0 && column.kind().hasExtraWord();
                gather(extra ? column.extraWords() : column.words(), -1, rows, from, to, words);
            }
        }
        for (int i = from; column.hasNulls() && i < to; i++) {
            if (column.isNull(rows[i])) {
                words[i] = NULL;
            } else if (depth > 0 && column.kind() == ColumnKind.INTEGER) {
                words[i] = 0;
            }
        }
    }

    /// Whether values that agree up to this word may still differ. Not for boxed values.
    public static boolean continues(Column column, int depth, long word) {
        if (word == NULL) {
            return depth == 0 && column.kind() == ColumnKind.INTEGER && column.hasNulls();
        }
        return column.kind() == ColumnKind.TEXT
                ? tail(word) == MORE
                : depth == 0 && column.kind().hasExtraWord() && column.kind() != ColumnKind.RELATIONSHIP;
    }

    /// For how many depths from `depth` on the rows are texts that agree and continue. It looks only as far ahead as
    /// they have agreed so far, so that a look that finds nothing costs little.
    public static int sharedDepths(Column column, int depth, int[] rows, int from, int to) {
        if (depth < LEAST_DEPTH_TO_SKIP || column.kind() != ColumnKind.TEXT) {
            return 0;
        }
        byte[] utf8 = column.bytes();
        long[] texts = column.words();
        int known = depth * TEXT_BYTES;
        int first = Slice.start(texts[rows[from]]) + known;
        int shared = known;
        for (int i = from; i < to && shared >= TEXT_BYTES; i++) {
            int start = Slice.start(texts[rows[i]]) + known;
            shared = Math.min(shared, Slice.length(texts[rows[i]]) - known - 1);
            int mismatch = Arrays.mismatch(utf8, first, first + shared, utf8, start, start + shared);
            shared = mismatch < 0 ? shared : mismatch;
        }
        return shared / TEXT_BYTES;
    }

    /// There is one zero, and one NaN above all numbers. A float whose mantissa ends in zeros has a word that does.
    public static long ofFloat(double value) {
        long bits = Double.doubleToLongBits(value);
        return bits < 0 ? Long.MIN_VALUE - bits : bits;
    }

    /// Seven bytes of a text and a tail, in 60 bits.
    public static long ofText(byte[] utf8, long slice, int depth) {
        int left = Slice.length(slice) - depth * TEXT_BYTES;
        if (left <= 0) {
            return 0;
        }
        long bytes = Bytes.word(utf8, Slice.start(slice) + depth * TEXT_BYTES);
        long leading = Long.reverseBytes(Bytes.firstBytes(bytes, Math.min(left, TEXT_BYTES)));
        return leading >>> (Byte.SIZE - TAIL_BITS) | Math.min(left, MORE);
    }

    public static int tail(long word) {
        return (int) word & ((1 << TAIL_BITS) - 1);
    }

    private static void gather(long[] source, long mask, int[] rows, int from, int to, long[] words) {
        for (int i = from; i < to; i++) {
            words[i] = source[rows[i]] & mask;
        }
    }

    private static void fillFloats(long[] bits, int[] rows, int from, int to, long[] words) {
        for (int i = from; i < to; i++) {
            words[i] = ofFloat(Double.longBitsToDouble(bits[rows[i]]));
        }
    }

    private static void fillTexts(Column column, int depth, int[] rows, int from, int to, long[] words) {
        byte[] utf8 = column.bytes();
        long[] slices = column.words();
        for (int i = from; i < to; i++) {
            words[i] = ofText(utf8, slices[rows[i]], depth);
        }
    }
}
