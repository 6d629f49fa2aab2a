package dev.weft.engine.property;

import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.mvcc.RecordTable;

import org.jspecify.annotations.Nullable;

/// One key's values for a page of nodes, in the [ColumnCache]. It never changes.
final class CachedPage {
    static final int MOST_BYTES = RecordTable.PAGE_IDS * (2 * Long.BYTES + 1);

    private static final NarrowWords ZEROS = new NarrowWords.Same(0);

    /// Stands for a page of texts, lists or several types, so that it is not read again to find that out.
    private static final CachedPage UNFIT = new CachedPage(ColumnKind.OBJECT, ZEROS, ZEROS, null);

    private final ColumnKind kind;
    private final NarrowWords words;
    private final NarrowWords extraWords;
    private final boolean @Nullable [] nulls;

    private CachedPage(ColumnKind kind, NarrowWords words, NarrowWords extraWords, boolean @Nullable [] nulls) {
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
        NarrowWords extraWords = kind.hasExtraWord() ? NarrowWords.of(values.extraWords()) : ZEROS;
        return new CachedPage(kind, NarrowWords.of(values.words()), extraWords, nulls);
    }

    boolean isFit() {
        return kind != ColumnKind.OBJECT;
    }

    long bytes() {
        return words.bytes() + extraWords.bytes() + (nulls == null ? 0 : nulls.length);
    }

    /// Appends the values of ascending ids in this page, unless they are of another kind than those before.
    ///
    /// @param scratch has room for a page
    boolean tryAppend(int[] ids, int from, int to, long[] scratch, Column out) {
        if (kind == ColumnKind.NULL) {
            for (int row = from; row < to; row++) {
                out.appendNull();
            }
            return true;
        }
        if (!out.extend(kind, to - from)) {
            return false;
        }
        gather(words, ids, from, to, scratch, out.words());
        if (kind.hasExtraWord()) {
            gather(extraWords, ids, from, to, scratch, out.extraWords());
        }
        for (int row = from; nulls != null && row < to; row++) {
            if (nulls[placeOf(ids[row])]) {
                out.setNull(row);
            }
        }
        return true;
    }

    private static void gather(NarrowWords page, int[] ids, int from, int to, long[] scratch, long[] out) {
        int first = ids[from];
        int span = ids[to - 1] - first + 1;
        if (span == to - from) {
            page.copy(placeOf(first), out, from, span);
            return;
        }
        page.copy(placeOf(first), scratch, 0, span);
        for (int row = from; row < to; row++) {
            out[row] = scratch[ids[row] - first];
        }
    }

    private static int placeOf(int id) {
        return id & (RecordTable.PAGE_IDS - 1);
    }
}
