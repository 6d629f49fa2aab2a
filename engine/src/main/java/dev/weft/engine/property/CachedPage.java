package dev.weft.engine.property;

import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.mvcc.RecordTable;

import org.jspecify.annotations.Nullable;

import java.util.Arrays;

/// One key's values for a page of nodes, in the [ColumnCache]. It never changes.
final class CachedPage {
    static final int MOST_BYTES = RecordTable.PAGE_IDS * (2 * Long.BYTES + 1);

    private static final long[] ZEROS = new long[RecordTable.PAGE_IDS];

    /// Stands for a page of texts, lists or several types, or of values that are as quick to read from their records.
    static final CachedPage UNFIT = new CachedPage(ColumnKind.OBJECT, ZEROS, ZEROS, null);

    private final ColumnKind kind;
    private final long[] words;
    private final long[] extraWords;
    private final boolean @Nullable [] nulls;

    private CachedPage(ColumnKind kind, long[] words, long[] extraWords, boolean @Nullable [] nulls) {
        this.kind = kind;
        this.words = words;
        this.extraWords = extraWords;
        this.nulls = nulls;
    }

    /// `values` has a row for each id of the page.
    static CachedPage of(Column values) {
        ColumnKind kind = values.kind();
        if (kind == ColumnKind.TEXT || kind == ColumnKind.OBJECT) {
            return UNFIT;
        }
        boolean[] nulls = values.hasNulls() ? new boolean[values.size()] : null;
        for (int row = 0; nulls != null && row < nulls.length; row++) {
            nulls[row] = values.isNull(row);
        }
        return new CachedPage(
                kind, copy(values.words()), kind.hasExtraWord() ? copy(values.extraWords()) : ZEROS, nulls);
    }

    boolean isFit() {
        return kind != ColumnKind.OBJECT;
    }

    long bytes() {
        return bytesOf(words) + bytesOf(extraWords) + (nulls == null ? 0 : nulls.length);
    }

    /// Appends the values of some ids in this page, unless they are of another kind than those before.
    ///
    /// @param run whether the ids are consecutive
    boolean tryAppend(int[] ids, int from, int to, boolean run, Column out) {
        if (kind == ColumnKind.NULL) {
            for (int row = from; row < to; row++) {
                out.appendNull();
            }
            return true;
        }
        if (!out.extend(kind, to - from)) {
            return false;
        }
        gather(words, ids, from, to, run, out.words());
        if (kind.hasExtraWord()) {
            gather(extraWords, ids, from, to, run, out.extraWords());
        }
        for (int row = from; nulls != null && row < to; row++) {
            if (nulls[placeOf(ids[row])]) {
                out.setNull(row);
            }
        }
        return true;
    }

    private static void gather(long[] page, int[] ids, int from, int to, boolean run, long[] out) {
        if (run) {
            System.arraycopy(page, placeOf(ids[from]), out, from, to - from);
            return;
        }
        for (int row = from; row < to; row++) {
            out[row] = page[placeOf(ids[row])];
        }
    }

    private static int placeOf(int id) {
        return id & (RecordTable.PAGE_IDS - 1);
    }

    /// Most date-times have no nanoseconds.
    private static long[] copy(long[] words) {
        return Arrays.equals(words, 0, ZEROS.length, ZEROS, 0, ZEROS.length)
                ? ZEROS
                : Arrays.copyOf(words, ZEROS.length);
    }

    @SuppressWarnings("ReferenceEquality") // Only that very array is shared.
    private static long bytesOf(long[] words) {
        return words == ZEROS ? 0 : (long) words.length * Long.BYTES;
    }
}
