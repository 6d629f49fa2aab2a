package dev.weft.cypher.read;

import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.batch.MorselSource;
import dev.weft.cypher.bound.Variable;
import dev.weft.cypher.eval.EvalContext;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.Scan;

import org.jspecify.annotations.Nullable;

/// One thread's share of a scan at the start of a pipeline.
public final class NodeSource implements MorselSource {
    private final Scan.Cursor cursor;
    private final int slot;
    private final Column nodes = new Column();
    private final Batch out;

    public NodeSource(Scan scan, Variable node, EvalContext context) {
        this.cursor = scan.newCursor();
        this.slot = node.slot();
        this.out = new Batch(context.slots());
    }

    @Override
    public long claim() {
        long morsel = cursor.claim();
        return morsel == Scan.END ? NONE : morsel;
    }

    @Override
    public @Nullable Batch next() {
        if (!cursor.next(nodes)) {
            return null;
        }
        out.reset(nodes.size()).put(slot, nodes);
        return out;
    }

    @Override
    public void rewind() {
        // A pipeline that stops early claims no more.
    }

    @Override
    public void close() {}
}
