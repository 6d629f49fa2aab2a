package dev.weft.cypher.aggregate;

import dev.weft.cypher.batch.RowNumbers;
import dev.weft.engine.column.Column;
import dev.weft.engine.work.Cancellation;

import java.util.Arrays;

/// Reads long columns a batch at a time, so that working through them needs little room and can be stopped.
final class Slices {
    private final Column[] whole;
    private final int rows;
    private final Cancellation cancellation;
    private final Column[] columns;
    private int[] numbers = RowNumbers.none();
    private int start;
    private int size;

    Slices(Column[] whole, int rows, Cancellation cancellation) {
        this.whole = whole;
        this.rows = rows;
        this.cancellation = cancellation;
        columns = newColumns(whole.length);
    }

    static Column[] newColumns(int count) {
        Column[] columns = new Column[count];
        Arrays.setAll(columns, _ -> new Column());
        return columns;
    }

    /// Makes each of `out` the first `count` of the given rows of its column in `source`.
    static Column[] gather(Column[] source, int[] rows, int count, Column[] out) {
        for (int i = 0; i < out.length; i++) {
            out[i].gather(source[i], rows, count);
        }
        return out;
    }

    boolean next() {
        cancellation.check();
        start += size;
        size = Math.min(rows - start, Column.BATCH_ROWS);
        numbers = RowNumbers.consecutive(numbers, start, size);
        gather(whole, numbers, size, columns);
        return size > 0;
    }

    Column[] columns() {
        return columns;
    }

    int start() {
        return start;
    }

    int size() {
        return size;
    }
}
