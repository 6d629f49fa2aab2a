package dev.weft.engine.graph;

import dev.weft.engine.adjacency.Heading;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.column.Scan;
import dev.weft.engine.index.EntityIndex;
import dev.weft.engine.mvcc.RecordTable;
import dev.weft.engine.mvcc.View;
import dev.weft.engine.record.Header;
import dev.weft.engine.record.Records;
import dev.weft.engine.token.LabelFilter;
import dev.weft.engine.work.Cancellation;

import org.jspecify.annotations.Nullable;

import java.util.Arrays;
import java.util.BitSet;
import java.util.function.Consumer;

/// One pass over the nodes with a label, in the order of their ids, which any number of threads can share out.
public final class NodeScan implements Scan {
    private static final int MORSEL_IDS = 8 * Column.BATCH_ROWS;

    private final Graph graph;
    private final View view;
    private final int label;
    private final @Nullable EntityIndex index;
    private final Cancellation cancellation;
    private int lastId = EntityIndex.BEFORE_FIRST;
    private long morsels;

    /// Null unless the nodes in other pages of ids may be left out.
    private @Nullable BitSet wantedPages;

    NodeScan(Graph graph, View view, int label, Cancellation cancellation) {
        this.graph = graph;
        this.view = view;
        this.label = label;
        this.index = graph.indexes.findOfLabel(label);
        this.cancellation = cancellation;
    }

    /// Lets the pass leave out nodes that have no relationship of a heading. It comes before any cursor is made.
    public NodeScan onlyWith(Heading heading) {
        if (!heading.types().isEmpty() && candidates() > RecordTable.PAGE_IDS) {
            BitSet pages = graph.adjacency.pagesWith(heading);
            wantedPages = pages.cardinality() * (long) RecordTable.PAGE_IDS < candidates() ? pages : null;
        }
        return this;
    }

    @Override
    public boolean worthSplitting() {
        BitSet pages = wantedPages;
        return count() > 0
                && (pages == null ? candidates() : pages.cardinality() * RecordTable.PAGE_IDS) > 2 * MORSEL_IDS;
    }

    @Override
    public Cursor newCursor() {
        return new Cursor();
    }

    /// How many nodes the pass would give.
    public long count() {
        return label == LabelFilter.ANY_LABEL ? view.nodes() : view.nodes(label);
    }

    /// Runs this thread's share of the pass. A batch may hold other records among those of the nodes.
    void forEachBatch(Consumer<Records> visitor) {
        Cursor cursor = new Cursor();
        Column nodes = new Column();
        while (cursor.claim() != END) {
            while (cursor.next(nodes, true)) {
                visitor.accept(cursor.records);
            }
        }
    }

    private static void widen(int[] ids, long[] nodes, int count) {
        for (int row = 0; row < count; row++) {
            nodes[row] = ids[row];
        }
    }

    private int candidates() {
        return label == LabelFilter.ANY_LABEL ? graph.nodes.idLimit() : index == null ? 0 : index.entries();
    }

    /// Copies as many of the ids above `after` as fit, and returns how many.
    private int candidatesAfter(int after, int[] ids) {
        if (label == LabelFilter.ANY_LABEL) {
            return graph.nodes.idsAfter(after, ids);
        }
        return index == null ? 0 : index.readAll(after, ids);
    }

    /// The id before the first wanted one above `id`.
    private int skipUnwanted(int id) {
        int page = wantedPages == null ? 0 : wantedPages.nextSetBit((id + 1) / RecordTable.PAGE_IDS);
        return page < 0 ? Integer.MAX_VALUE - 1 : Math.max(id, page * RecordTable.PAGE_IDS - 1);
    }

    private long removals() {
        return index == null ? 0 : index.removals();
    }

    /// One thread's share of the pass.
    public final class Cursor implements Scan.Cursor {
        private final int[] ids = new int[Math.min(Math.max(candidates(), 8), Column.BATCH_ROWS)];
        private final Records records = new Records();
        private final LabelFilter filter = new LabelFilter(graph.tokens.labelSets()).lookFor(label);

        /// How many of `ids` are still to be handed out.
        private int size;

        /// The morsel's other ids are those above `readUpTo`, up to `morselEnd`.
        private int readUpTo;

        private int morselEnd;

        /// Of the index, before `ids` were read.
        private long removals;

        private Cursor() {}

        /// Only the morsel's first batch is read under the lock.
        @Override
        public long claim() {
            synchronized (NodeScan.this) {
                removals = removals();
                // Deleted nodes stay candidates for as long as an older reader is open.
                size = count() == 0 ? 0 : candidatesAfter(skipUnwanted(lastId), ids);
                if (size == 0) {
                    readUpTo = morselEnd;
                    return END;
                }
                readUpTo = ids[size - 1];
                boolean dense =
                        size == ids.length && readUpTo - ids[0] < MORSEL_IDS && skipUnwanted(readUpTo) == readUpTo;
                morselEnd = (int) Math.min(Integer.MAX_VALUE - 1, (long) readUpTo + (dense ? MORSEL_IDS - size : 0));
                lastId = morselEnd;
                return morsels++;
            }
        }

        @Override
        public boolean next(Column out) {
            return next(out, false);
        }

        private boolean next(Column out, boolean withRecords) {
            while (size > 0 || readMore()) {
                cancellation.check();
                // A stale entry leaves the index before its node is settled, so these all have the label.
                if (!withRecords && index != null && graph.nodes.areFixed(view, ids, size) && removals == removals()) {
                    widen(ids, out.start(ColumnKind.NODE, size), size);
                    size = 0;
                    return true;
                }
                System.arraycopy(ids, 0, records.resize(size).ids, 0, size);
                size = 0;
                graph.nodes.read(view, records);
                int count = keepLabelled(out.start(ColumnKind.NODE, records.size));
                out.truncate(count);
                if (count > 0) {
                    return true;
                }
            }
            return false;
        }

        private boolean readMore() {
            removals = removals();
            int count = readUpTo < morselEnd ? candidatesAfter(readUpTo, ids) : 0;
            int end = Arrays.binarySearch(ids, 0, count, morselEnd);
            size = end >= 0 ? end + 1 : ~end;
            readUpTo = size == ids.length ? ids[size - 1] : morselEnd;
            return size > 0;
        }

        private int keepLabelled(long[] nodes) {
            if (Header.labelSet(records.differingBits()) == 0) {
                widen(records.ids, nodes, records.size);
                return filter.accepts(Header.labelSet(records.headers[0])) ? records.size : 0;
            }
            int count = 0;
            for (int row = 0; row < records.size; row++) {
                nodes[count] = records.ids[row];
                count += filter.accepts(Header.labelSet(records.headers[row])) ? 1 : 0;
            }
            return count;
        }
    }
}
