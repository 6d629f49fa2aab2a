package dev.weft.cypher.batch;

import static java.util.Objects.requireNonNull;

import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.heap.Holding;
import dev.weft.engine.heap.WorkingMemory;
import dev.weft.engine.sort.SortLevel;
import dev.weft.engine.sort.SortWords;
import dev.weft.engine.sort.WordSorter;
import dev.weft.engine.value.Ordering;
import dev.weft.engine.work.Cancellation;
import dev.weft.engine.work.Workers;

import org.jspecify.annotations.Nullable;

import java.util.Arrays;

/// A stable sort of row numbers, by the values in some columns.
public final class RowSorter {
    /// A number, a reference to a value, and a rank.
    private static final int RANKED_ROW_BYTES = 48;

    private final boolean[] descending;
    private final WordSorter sorter;
    private final Cancellation cancellation;
    private final Holding holding;

    /// `descending` has an entry for each key. Without `workers` it keeps to the caller's thread.
    public RowSorter(boolean[] descending, @Nullable Workers workers, Cancellation cancellation, WorkingMemory memory) {
        this.descending = descending;
        this.cancellation = cancellation;
        this.sorter = new WordSorter(workers, cancellation, memory);
        this.holding = new Holding(memory);
    }

    /// The numbers of all the rows, in order, at the start of an array that is valid until the next call.
    public int[] sort(Column[] keys) {
        Level first = null;
        for (int key = keys.length - 1; key >= 0; key--) {
            Column column = keys[key].kind() == ColumnKind.OBJECT ? ranks(keys[key]) : keys[key];
            first = new Level(column, 0, descending[key], first);
        }
        int[] order = sorter.sort(keys[0].size(), requireNonNull(first));
        holding.dropValues();
        return order;
    }

    /// Whether a row of `a` comes strictly before a row of `b`.
    public boolean precedes(Column[] a, int aRow, Column[] b, int bRow) {
        for (int key = 0; key < a.length; key++) {
            int comparison = Cells.compare(a[key], aRow, b[key], bRow);
            if (comparison != 0) {
                return (comparison > 0) == descending[key];
            }
        }
        return false;
    }

    /// Sets words by which the first `count` of `rows` sort in the first key, except that different values may tie.
    public void fillLeadingWords(Column firstKey, int[] rows, int count, long[] words) {
        Level.fill(firstKey, 0, descending[0], rows, 0, count, words);
    }

    /// Boxed values have no words, so they are compared, and stand-ins that sort alike take their place.
    private Column ranks(Column boxed) {
        record Cell(int row, @Nullable Object value) {}
        holding.addValueBytes((long) boxed.size() * RANKED_ROW_BYTES);
        Cell[] cells = new Cell[boxed.size()];
        Arrays.setAll(cells, row -> new Cell(row, boxed.get(row)));
        Arrays.sort(
                cells,
                (a, b) -> {
                    if (a.row % Column.BATCH_ROWS == 0) {
                        cancellation.check();
                    }
                    return Ordering.compare(a.value, b.value);
                });
        Column ranks = new Column();
        long[] words = ranks.start(ColumnKind.INTEGER, cells.length);
        for (int i = 0; i < cells.length; i++) {
            boolean tied = i > 0 && Ordering.compare(cells[i - 1].value, cells[i].value) == 0;
            words[cells[i].row] = tied ? words[cells[i - 1].row] : i;
        }
        return ranks;
    }

    private static final class Level implements SortLevel {
        private final Column column;
        private final int depth;
        private final boolean descending;
        private final @Nullable Level nextKey;

        /// Threads that race to make it make equal ones.
        private @Nullable Level deeper;

        Level(Column column, int depth, boolean descending, @Nullable Level nextKey) {
            this.column = column;
            this.depth = depth;
            this.descending = descending;
            this.nextKey = nextKey;
        }

        static void fill(Column column, int depth, boolean descending, int[] rows, int from, int to, long[] words) {
            SortWords.fill(column, depth, rows, from, to, words);
            for (int i = descending ? from : to; i < to; i++) {
                words[i] = ~words[i];
            }
        }

        @Override
        public void fill(int[] rows, int from, int to, long[] words) {
            fill(column, depth, descending, rows, from, to, words);
        }

        @Override
        public @Nullable SortLevel after(long word) {
            if (!SortWords.continues(column, depth, descending ? ~word : word)) {
                return nextKey;
            }
            Level next = deeper;
            if (next == null) {
                next = new Level(column, depth + 1, descending, nextKey);
                deeper = next;
            }
            return next;
        }
    }
}
