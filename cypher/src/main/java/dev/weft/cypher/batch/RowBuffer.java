package dev.weft.cypher.batch;

import dev.weft.engine.column.Column;
import dev.weft.engine.column.Copying;
import dev.weft.engine.heap.WorkingMemory;

import java.util.function.IntPredicate;

/// Copies of rows, which outlive the batches that they came in. Only some slots are kept.
public final class RowBuffer {
    private final int[] slots;
    private final Column[] columns;
    private int size;

    public RowBuffer(int[] slots, WorkingMemory memory) {
        this(slots, _ -> false, memory);
    }

    /// The `hidden` slots are never read beyond the operator that holds this, so their arrays can be recycled.
    public RowBuffer(int[] slots, IntPredicate hidden, WorkingMemory memory) {
        this.slots = slots;
        columns = new Column[slots.length];
        for (int i = 0; i < slots.length; i++) {
            columns[i] = hidden.test(slots[i]) ? Column.recycled(memory) : new Column(memory);
        }
    }

    public int size() {
        return size;
    }

    /// One for each kept slot, in the order given.
    public Column[] columns() {
        return columns;
    }

    /// Appends the rows from `from` up to `to`.
    public void append(Batch rows, int from, int to) {
        for (int i = 0; i < slots.length; i++) {
            Copying.appendRange(rows.column(slots[i]), from, to - from, columns[i]);
        }
        size += to - from;
    }

    /// Appends the first `count` of the given rows.
    public void append(Batch rows, int[] numbers, int count) {
        for (int i = 0; i < slots.length; i++) {
            Copying.append(rows.column(slots[i]), numbers, count, columns[i]);
        }
        size += count;
    }

    public void appendNulls() {
        for (Column column : columns) {
            column.appendNull();
        }
        size++;
    }

    /// Puts the columns in their slots of `batch`, which has as many rows as they do.
    public Batch putInto(Batch batch) {
        for (int i = 0; i < slots.length; i++) {
            batch.put(slots[i], columns[i]);
        }
        return batch;
    }

    public void clear() {
        for (Column column : columns) {
            column.clear();
        }
        size = 0;
    }
}
