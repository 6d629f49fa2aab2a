package dev.weft.cypher.batch;

import dev.weft.engine.column.Column;
import dev.weft.engine.heap.WorkingMemory;
import dev.weft.engine.work.Spares;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/// Lends a statement's operators the buffers that hold a batch, and keeps them for a later statement.
///
/// A statement that reads a file fills whole batches from the start, so on a warm server it need allocate none. Any
/// other gets [#NONE], and with it buffers that start empty and grow only as far as its rows need.
public final class Scratch {
    public static final Scratch NONE = new Scratch(false);

    private static final int MOST_IDLE = 4;
    private static final int MOST_BUFFERS = 64 * Runtime.getRuntime().availableProcessors();
    private static final Spares<Scratch> IDLE = new Spares<>(MOST_IDLE, () -> new Scratch(true));

    private final boolean keeps;
    private final List<Column> columns = new ArrayList<>();
    private final List<int[]> rowNumbers = new ArrayList<>();
    private int columnsLent;
    private int rowNumbersLent;

    private Scratch(boolean keeps) {
        this.keeps = keeps;
    }

    public static Scratch take() {
        return IDLE.take();
    }

    /// An empty column that no one is charged for.
    public Column column() {
        return keeps ? lendColumn() : new Column();
    }

    public Column column(WorkingMemory memory) {
        Column column = column();
        column.chargeTo(memory);
        return column;
    }

    /// Zeros, for [RowNumbers#reserve] to start from.
    public int[] rowNumbers() {
        return keeps ? lendRowNumbers() : RowNumbers.none();
    }

    /// Nothing that was lent may be used afterwards.
    public synchronized void giveBack() {
        for (int i = 0; i < columnsLent; i++) {
            if (!columns.get(i).recycle()) {
                columns.set(i, new Column());
            }
        }
        for (int i = 0; i < rowNumbersLent; i++) {
            Arrays.fill(rowNumbers.get(i), 0);
        }
        columnsLent = 0;
        rowNumbersLent = 0;
        IDLE.giveBack(this);
    }

    private synchronized Column lendColumn() {
        if (columnsLent == MOST_BUFFERS) {
            return new Column();
        }
        if (columnsLent == columns.size()) {
            columns.add(new Column());
        }
        return columns.get(columnsLent++);
    }

    private synchronized int[] lendRowNumbers() {
        if (rowNumbersLent == MOST_BUFFERS) {
            return RowNumbers.none();
        }
        if (rowNumbersLent == rowNumbers.size()) {
            rowNumbers.add(new int[Column.BATCH_ROWS]);
        }
        return rowNumbers.get(rowNumbersLent++);
    }
}
