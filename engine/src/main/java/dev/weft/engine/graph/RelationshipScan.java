package dev.weft.engine.graph;

import dev.weft.engine.adjacency.Expansion;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.Scan;

import java.util.function.Supplier;

/// One pass over the relationships of a type, by way of their start nodes.
record RelationshipScan(Scan nodes, Supplier<Expansion> expansions) implements Scan {
    @Override
    public boolean worthSplitting() {
        return nodes.worthSplitting();
    }

    @Override
    public Cursor newCursor() {
        Cursor starts = nodes.newCursor();
        Expansion expansion = expansions.get();
        Column batch = new Column();
        return new Cursor() {
            private boolean open;

            @Override
            public long claim() {
                open = false;
                return starts.claim();
            }

            @Override
            public boolean next(Column out) {
                while (!open || expansion.next() == 0) {
                    open = starts.next(batch);
                    if (!open) {
                        return false;
                    }
                    expansion.open(batch, null);
                }
                out.copy(expansion.relationships());
                return true;
            }
        };
    }
}
