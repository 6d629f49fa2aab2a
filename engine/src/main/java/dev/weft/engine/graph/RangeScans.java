package dev.weft.engine.graph;

import static java.util.Objects.requireNonNull;

import dev.weft.engine.column.Scan;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.index.EntityIndex;
import dev.weft.engine.mvcc.View;
import dev.weft.engine.order.KeyRange;
import dev.weft.engine.order.OrderedIndex;
import dev.weft.engine.order.OrderedScan;
import dev.weft.engine.order.Reader;
import dev.weft.engine.schema.EntityKind;
import dev.weft.engine.schema.Subject;
import dev.weft.engine.work.Cancellation;

import org.jspecify.annotations.Nullable;

/// Chooses how to pass over a range of one index. For nodes, a scan of the label always serves as well, so it stands in
/// where it is cheaper, where the index has just been dropped, and where there is no room to put the index in order.
final class RangeScans {
    /// A node costs about eight times as much by way of the index, which reaches its record out of turn.
    private static final double LARGEST_SHARE = 0.12;

    private final Graph graph;
    private final Subject subject;
    private final Reader reader;

    RangeScans(Graph graph, View view, Cancellation cancellation, Subject subject) {
        this.graph = graph;
        this.subject = subject;
        this.reader = new Reader(view, graph.workers, cancellation);
    }

    Scan cheapest(KeyRange range) {
        OrderedIndex index = find();
        boolean scansLabel = index == null || (isOfNodes() && index.shareOf(range) > LARGEST_SHARE);
        return scansLabel ? ofLabel() : new OrderedScan(requireNonNull(index), range, false, () -> {}, reader);
    }

    Scan ordered(KeyRange range, boolean descending, Runnable narrow) {
        OrderedIndex index = find();
        return index == null ? ofLabel() : new OrderedScan(index, range, descending, narrow, reader);
    }

    /// Null only for nodes.
    private @Nullable OrderedIndex find() {
        EntityIndex index = graph.indexes.schema().find(subject);
        if (index == null && !isOfNodes()) {
            throw Missing.index(subject);
        }
        try {
            return index == null ? null : OrderedIndex.of(graph.indexes, index, graph.memory, reader);
        } catch (WeftException failure) {
            if (failure.code() == ErrorCode.MEMORY_LIMIT && isOfNodes()) {
                return null;
            }
            throw failure;
        }
    }

    private boolean isOfNodes() {
        return subject.entity() == EntityKind.NODE;
    }

    private Scan ofLabel() {
        return new NodeScan(graph, reader.view(), graph.tokens.labels().find(subject.label()), reader.cancellation());
    }
}
