package dev.weft.cypher.path;

import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.eval.RowFilter;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;

import org.agrona.collections.IntArrayList;

import java.util.function.IntConsumer;

/// Gathers the steps of a [Sweep] that may leave their segment, and tests the nodes that they stand at in one batch.
final class Exits {
    private final HopFilter filter;
    private final Batch batch;
    private final Column nodes = new Column();
    private final IntArrayList steps = new IntArrayList();

    Exits(HopFilter filter) {
        this.filter = filter;
        batch = new Batch(filter.context.slots());
    }

    /// Returns whether the batch is full.
    boolean add(int step, int node) {
        steps.addInt(step);
        nodes.appendWord(ColumnKind.NODE, node);
        return steps.size() == Column.BATCH_ROWS;
    }

    /// Hands on the steps that pass the test at the end of a segment, and forgets them all.
    void drain(Itinerary.Part segment, IntConsumer passed) {
        RowFilter exit = segment.exit;
        int count = steps.size();
        if (exit != null && count > 0) {
            filter.repeatRow(batch, count).put(segment.exitSlot, nodes);
            count = exit.apply(batch);
        }
        for (int i = 0; i < count; i++) {
            passed.accept(steps.getInt(exit == null ? i : exit.rows()[i]));
        }
        steps.clear();
        nodes.clear();
    }
}
