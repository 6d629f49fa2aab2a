package dev.weft.cypher.eval;

import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.batch.RowNumbers;

/// Some rows of a batch, in order: usually those whose result is not known yet.
///
/// A pass over the selected rows narrows it in place, by calling [#keep] for some of them and then [#narrow].
final class Selection {
    private final Batch view;
    private int[] rows;
    private int size;
    private int kept;

    Selection(EvalContext context) {
        view = new Batch(context.slots(), context.scratch());
        rows = context.scratch().rowNumbers();
    }

    void selectAll(int count) {
        rows = RowNumbers.consecutive(rows, 0, count);
        size = count;
        kept = 0;
    }

    int size() {
        return size;
    }

    boolean isEmpty() {
        return size == 0;
    }

    int row(int position) {
        return rows[position];
    }

    int[] rows() {
        return rows;
    }

    /// The selected rows of `source`, until the next pass starts.
    Batch of(Batch source) {
        return view.select(source, rows, size);
    }

    void keep(int row) {
        rows[kept++] = row;
    }

    void narrow() {
        size = kept;
        kept = 0;
    }

    /// A whole pass, given a word of 0 or 1 for each position. It has no branch to mispredict.
    void narrowTo(long[] truths) {
        int count = 0;
        for (int position = 0; position < size; position++) {
            rows[count] = rows[position];
            count += (int) truths[position];
        }
        size = count;
    }
}
