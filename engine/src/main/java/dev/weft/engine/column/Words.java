package dev.weft.engine.column;

import java.util.Arrays;

/// The part of a [Column] that every kernel loops over: a word or two for each row, and which rows are null. The column
/// adds what the words may point into.
///
/// The word of a null row is 0. The arrays may be longer than [#size].
public abstract sealed class Words permits Column {
    /// A word and a null flag.
    private static final int ROW_BYTES = Long.BYTES + 1;

    private static final long[] NO_WORDS = {};
    private static final boolean[] NO_NULLS = {};

    ColumnKind kind = ColumnKind.NULL;
    int size;
    long[] words = NO_WORDS;
    long[] extraWords = NO_WORDS;
    boolean[] nulls = NO_NULLS;
    boolean hasNulls;

    Words() {}

    public final ColumnKind kind() {
        return kind;
    }

    public final int size() {
        return size;
    }

    public final long[] words() {
        return words;
    }

    public final long[] extraWords() {
        return extraWords;
    }

    public final boolean hasNulls() {
        return hasNulls;
    }

    public final boolean isNull(int row) {
        return hasNulls && nulls[row];
    }

    public final int nullCount() {
        int count = 0;
        for (int row = 0; hasNulls && row < size; row++) {
            count += nulls[row] ? 1 : 0;
        }
        return count;
    }

    public final void setNull(int row) {
        if (nulls.length < words.length) {
            nulls = Arrays.copyOf(nulls, words.length);
        }
        hasNulls = true;
        nulls[row] = true;
        words[row] = 0;
    }

    /// Makes each row null that is null in `other`.
    public final void setNullsOf(Words other) {
        for (int row = 0; other.hasNulls && row < size; row++) {
            if (other.nulls[row]) {
                setNull(row);
            }
        }
    }

    /// Makes each empty text null, in a column with no nulls yet. It has no branch, as empty fields are unpredictable.
    public final void setNullsOfEmptyTexts() {
        if (nulls.length < words.length) {
            nulls = new boolean[words.length];
        }
        long any = 0;
        for (int row = 0; row < size; row++) {
            long empty = (Slice.length(words[row]) - 1L) >> 63;
            words[row] &= ~empty;
            nulls[row] = empty != 0;
            any |= empty;
        }
        hasNulls = any != 0;
    }

    final void reserveWords(int rows, Room room) {
        if (words.length < rows) {
            words = room.longer(words, rows, ROW_BYTES);
        }
        if (hasNulls && nulls.length < words.length) {
            nulls = Arrays.copyOf(nulls, words.length);
        }
        if (kind.hasExtraWord() && extraWords.length < words.length) {
            extraWords = room.longer(extraWords, words.length, Long.BYTES);
        }
    }
}
