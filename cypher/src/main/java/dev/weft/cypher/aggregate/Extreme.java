package dev.weft.cypher.aggregate;

import dev.weft.cypher.batch.Cells;
import dev.weft.cypher.batch.RowNumbers;
import dev.weft.cypher.batch.Scratch;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.heap.Recycler;
import dev.weft.engine.heap.WorkingMemory;
import dev.weft.engine.sort.SortWords;

import java.util.Arrays;

/// `min` and `max`, in the order of ORDER BY.
final class Extreme extends Accumulator {
    private static final int SPARE_RECORDS = 64;

    /// The sign of a comparison that a better value wins: 1 for `max`.
    private final int direction;

    private final Recycler recycler;

    /// Values that have been the best of their group. One that is beaten stays until there are many such.
    private Column records;

    private Column spare;

    /// Each group's row in `records` plus one, or 0 if it has none.
    private int[] best = RowNumbers.none();

    private int[] allRows;
    private int[] holders = RowNumbers.none();
    private int[] mergedGroups = RowNumbers.none();
    private final Column valueWords;
    private final Column recordColumn;

    Extreme(AggregateFunction function, WorkingMemory memory, Scratch scratch) {
        allRows = scratch.rowNumbers();
        valueWords = scratch.column();
        recordColumn = scratch.column();
        records = Column.recycled(memory);
        spare = Column.recycled(memory);
        recycler = memory.recycler();
        direction = function == AggregateFunction.MAX ? 1 : -1;
    }

    @Override
    int bytesPerGroup() {
        return Integer.BYTES;
    }

    @Override
    void grow(int groups) {
        best = recycler.longer(best, groups);
    }

    @Override
    void add(Column[] arguments, int[] groups, int rows) {
        Column values = arguments[0];
        if (groupCount() == 1 && values.kind() != ColumnKind.OBJECT) {
            offerBestOf(values, rows);
        } else if (values.kind() == records.kind() && values.kind() != ColumnKind.OBJECT) {
            offerContenders(values, groups, rows);
        } else {
            for (int row = 0; row < rows; row++) {
                offer(groups[row], values, row);
            }
        }
        if (records.size() > 2L * groupCount() + SPARE_RECORDS) {
            dropBeaten();
        }
    }

    @Override
    void merge(Accumulator other, int[] from, int[] to, int count) {
        Extreme extremes = (Extreme) other;
        holders = RowNumbers.reserve(holders, count);
        mergedGroups = RowNumbers.reserve(mergedGroups, count);
        int present = 0;
        for (int i = 0; i < count; i++) {
            int holder = extremes.best[from[i]];
            holders[present] = holder - 1;
            mergedGroups[present] = to[i];
            present += Math.min(holder, 1);
        }
        // Gathering first lets the cache misses overlap.
        recordColumn.gather(extremes.records, holders, present);
        for (int i = 0; i < present; i++) {
            offer(mergedGroups[i], recordColumn, i);
        }
    }

    @Override
    void appendResult(int group, Column out) {
        if (best[group] == 0) {
            out.appendNull();
        } else {
            out.appendRow(records, best[group] - 1);
        }
    }

    @Override
    void clear() {
        records.clear();
        Arrays.fill(best, 0, groupCount(), 0);
    }

    /// Finds the best of a batch by comparing words, and looks at a whole value only where they tie.
    private void offerBestOf(Column values, int rows) {
        long[] words = wordsOf(values, rows);
        long flip = direction > 0 ? 0 : -1;
        long leading = Long.MIN_VALUE;
        for (int row = 0; row < rows; row++) {
            leading = Math.max(leading, values.isNull(row) ? Long.MIN_VALUE : words[row] ^ flip);
        }
        boolean tiesDiffer = SortWords.continues(values, 0, leading ^ flip);
        for (int row = 0; row < rows; row++) {
            if ((words[row] ^ flip) == leading && !values.isNull(row)) {
                offer(0, values, row);
                if (!tiesDiffer) {
                    return;
                }
            }
        }
    }

    /// Offers only the rows whose words may beat those that their groups had before the batch.
    private void offerContenders(Column values, int[] groups, int rows) {
        long[] words = wordsOf(values, rows);
        holders = RowNumbers.reserve(holders, rows);
        for (int row = 0; row < rows; row++) {
            holders[row] = Math.max(best[groups[row]] - 1, 0); // A group with no value yet is told apart below.
        }
        long[] recordWords = recordColumn.start(ColumnKind.INTEGER, rows);
        SortWords.fill(records, 0, holders, 0, rows, recordWords);
        long flip = direction > 0 ? 0 : -1;
        for (int row = 0; row < rows; row++) {
            boolean beaten = (words[row] ^ flip) < (recordWords[row] ^ flip);
            boolean equal = words[row] == recordWords[row] && !SortWords.continues(values, 0, words[row]);
            if (!(beaten || equal) || best[groups[row]] == 0 || best[groups[row]] - 1 != holders[row]) {
                offer(groups[row], values, row);
            }
        }
    }

    private long[] wordsOf(Column values, int rows) {
        allRows = RowNumbers.consecutive(allRows, 0, rows);
        SortWords.fill(values, 0, allRows, 0, rows, valueWords.start(ColumnKind.INTEGER, rows));
        return valueWords.words();
    }

    private void offer(int group, Column values, int row) {
        if (!values.isNull(row) && (best[group] == 0 || beats(values, row, records, best[group] - 1))) {
            records.appendRow(values, row);
            best[group] = records.size();
        }
    }

    private boolean beats(Column a, int aRow, Column b, int bRow) {
        return Integer.signum(Cells.compare(a, aRow, b, bRow)) == direction;
    }

    private void dropBeaten() {
        Column live = spare;
        live.clear();
        for (int group = 0; group < groupCount(); group++) {
            if (best[group] != 0) {
                live.appendRow(records, best[group] - 1);
                best[group] = live.size();
            }
        }
        spare = records;
        records = live;
    }
}
