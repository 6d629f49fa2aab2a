package dev.weft.engine.spool;

import static java.util.Objects.requireNonNull;

import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.heap.Holding;
import dev.weft.engine.heap.WorkingMemory;
import dev.weft.engine.memory.BlockPool;

import org.agrona.collections.IntArrayList;
import org.agrona.collections.LongArrayList;
import org.jspecify.annotations.Nullable;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;

/// Numbered batches. Typed columns wait off-heap, and boxed ones on the heap.
///
/// One thread at a time may change it. While none does, any number may read it, each with a [Reader].
public final class ColumnSpool implements AutoCloseable {
    /// What a boxed value counts for in [#bytes].
    private static final int BOXED_BYTES = 64;

    private final ByteQueue frames;
    private final Holding holding;
    private final Frame frame = new Frame();
    private final List<@Nullable Column> boxed = new ArrayList<>();

    // What comes before each batch, and after the last.
    private final LongArrayList bytesBefore = new LongArrayList();
    private final LongArrayList rowsBefore = new LongArrayList();
    private final IntArrayList boxedBefore = new IntArrayList();

    private long boxedValues;
    private int boxedFreed;

    public ColumnSpool(BlockPool pool, WorkingMemory memory) {
        frames = new ByteQueue(pool);
        holding = new Holding(memory);
        noteEnd(0);
    }

    /// Copies a batch of at least one row. After a failure the spool can only be closed.
    public void append(Column[] columns, int rows) {
        frame.restart(0);
        for (Column column : columns) {
            frame.write(column, rows);
            if (column.kind() == ColumnKind.OBJECT) {
                keepBoxed(column, rows);
            }
        }
        frames.write(frame.bytes(), frame.position());
        noteEnd(rowsBefore(batches()) + rows);
    }

    public int batches() {
        return rowsBefore.size() - 1;
    }

    public long rowsBefore(int batch) {
        return rowsBefore.getLong(batch);
    }

    public long bytesBefore(int batch) {
        return bytesBefore.getLong(batch);
    }

    /// Roughly all that has been appended, on the heap and off it.
    public long bytes() {
        return frames.size() + boxedValues * BOXED_BYTES;
    }

    /// The batch that a row is in.
    public int batchOf(long row) {
        int low = 0;
        for (int high = batches(); high - low > 1; ) {
            int middle = (low + high) >>> 1;
            if (rowsBefore(middle) <= row) {
                low = middle;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /// Frees the earlier batches, which keep their numbers.
    public void freeBefore(int batch) {
        frames.freeBefore(bytesBefore(batch));
        while (boxedFreed < boxedBefore.getInt(batch)) {
            boxed.set(boxedFreed++, null);
        }
    }

    /// Frees everything. The spool can be used again.
    @Override
    public void close() {
        frames.clear();
        boxed.clear();
        holding.dropValues();
        bytesBefore.clear();
        rowsBefore.clear();
        boxedBefore.clear();
        boxedValues = 0;
        boxedFreed = 0;
        noteEnd(0);
    }

    private void keepBoxed(Column column, int rows) {
        holding.addValueBytes((long) rows * Long.BYTES);
        for (int row = 0; row < rows; row++) {
            holding.addValue(column.get(row));
        }
        Column copy = new Column();
        copy.copy(column);
        boxed.add(copy);
        boxedValues += rows;
    }

    private void noteEnd(long rows) {
        bytesBefore.addLong(frames.size());
        rowsBefore.addLong(rows);
        boxedBefore.addInt(boxed.size());
    }

    /// One thread's copy of a run of batches.
    public static final class Reader {
        private final Frame frame = new Frame();
        private final Queue<Column> boxed = new ArrayDeque<>();

        /// Takes the batches from `from` up to `to`. The spool is not needed afterwards.
        public void load(ColumnSpool spool, int from, int to) {
            int bytes = Math.toIntExact(spool.bytesBefore(to) - spool.bytesBefore(from));
            frame.restart(bytes);
            spool.frames.read(spool.bytesBefore(from), frame.bytes(), bytes);
            boxed.clear();
            for (int i = spool.boxedBefore.getInt(from); i < spool.boxedBefore.getInt(to); i++) {
                boxed.add(requireNonNull(spool.boxed.get(i)));
            }
        }

        /// Puts the next of them, which has so many rows, in `columns`. They are valid until the next [#load].
        public void read(Column[] columns, int rows) {
            for (Column column : columns) {
                if (!frame.read(column, rows)) {
                    column.copy(boxed.remove());
                }
            }
        }
    }
}
