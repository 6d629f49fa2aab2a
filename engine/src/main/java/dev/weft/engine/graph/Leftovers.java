package dev.weft.engine.graph;

import dev.weft.engine.adjacency.NodeLog;
import dev.weft.engine.adjacency.Unsettled;
import dev.weft.engine.index.Schema;
import dev.weft.engine.mvcc.Remains;

import org.jspecify.annotations.Nullable;

import java.util.List;

/// All that the [Reclaimer] needs of a [WriteSet] that has ended.
///
/// @param nodes null if it touched none, and likewise `relationships`
/// @param marks where it linked or deleted
/// @param toSweep the nodes in whose lists it has left dead entries
/// @param undisturbed the schema whose indexes it has replaced no key or label of, if there is one
/// @param heapBytes what it has had the reclaimer reserve
record Leftovers(
        @Nullable Remains nodes,
        @Nullable Remains relationships,
        @Nullable Runnable releaseClaims,
        Unsettled.Marks marks,
        List<NodeLog> toSweep,
        @Nullable Schema undisturbed,
        long heapBytes) {
    boolean isLarge() {
        return (nodes != null && nodes.isLarge()) || (relationships != null && relationships.isLarge());
    }
}
