package dev.weft.cypher.path;

import dev.weft.cypher.batch.Batch;
import dev.weft.engine.value.RelationshipRef;

import org.jspecify.annotations.Nullable;

import java.util.List;

/// A cursor over the paths of one input row.
interface PathSearch {
    /// The end of a search that may end anywhere.
    int ANY_NODE = -1;

    /// Drops any search in hand and starts another. `rows` must stay as it is until that has ended.
    void open(Batch rows, int row, int start, int end);

    /// Moves to the next path. Once that has failed, the search must be opened again.
    boolean next();

    /// The node that the current path ends at.
    int end();

    /// The current path's relationships, from its start to its end. The list never changes.
    List<RelationshipRef> relationships();

    /// The value of [Pattern.Hops#measure] for the current path, in a search that has one.
    default @Nullable Object measure() {
        return null;
    }
}
