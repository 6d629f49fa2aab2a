package dev.weft.importer.csv;

import dev.weft.engine.column.Column;
import dev.weft.engine.work.Spares;

import java.util.ArrayList;
import java.util.List;

/// The large arrays of a scanner. A few idle sets are kept, so that a statement on a warm server allocates none.
final class ScanBuffers {
    private static final int MOST_IDLE = Math.max(8, 2 * Runtime.getRuntime().availableProcessors());

    /// Only a huge record, or hundreds of columns, makes a set larger.
    private static final long MOST_IDLE_BYTES = 4 << 20;

    private static final Spares<ScanBuffers> IDLE = new Spares<>(MOST_IDLE, ScanBuffers::new);

    final Chunk chunk = new Chunk();
    final Marks marks = new Marks();
    final int[] firsts = new int[Column.BATCH_ROWS];
    final int[] widths = new int[Column.BATCH_ROWS];
    int[] quotedBounds = {};
    private final List<Column> columns = new ArrayList<>();

    private ScanBuffers() {}

    static ScanBuffers take() {
        return IDLE.take();
    }

    Column[] columns(int count) {
        while (columns.size() < count) {
            columns.add(new Column());
        }
        return columns.subList(0, count).toArray(new Column[0]);
    }

    void release() {
        long held = chunk.bytesHeld() + marks.bytesHeld() + (long) Integer.BYTES * quotedBounds.length;
        for (Column column : columns) {
            column.clear();
            held += (long) Long.BYTES * (column.words().length + column.ownElements().words().length);
        }
        if (held <= MOST_IDLE_BYTES) {
            IDLE.giveBack(this);
        }
    }
}
