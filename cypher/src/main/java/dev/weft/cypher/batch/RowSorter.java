package dev.weft.cypher.batch;

import static java.util.Objects.requireNonNull;

import dev.weft.engine.column.Column;
import dev.weft.engine.heap.Holding;
import dev.weft.engine.heap.WorkingMemory;
import dev.weft.engine.sort.SortLevel;
import dev.weft.engine.sort.SortWords;
import dev.weft.engine.sort.WordSorter;
import dev.weft.engine.work.Cancellation;
import dev.weft.engine.work.Workers;

import org.jspecify.annotations.Nullable;

/// A stable sort of row numbers, by the values in some columns.
public final class RowSorter {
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
            for (Column column : StandIns.of(keys[key], holding, cancellation).reversed()) {
                first = new Level(column, 0, descending[key], first);
            }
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
        public SortLevel pastShared(int[] rows, int from, int to) {
            int shared = SortWords.sharedDepths(column, depth, rows, from, to);
            return shared == 0 ? this : new Level(column, depth + shared, descending, nextKey);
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
