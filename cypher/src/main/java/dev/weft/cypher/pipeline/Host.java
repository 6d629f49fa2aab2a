package dev.weft.cypher.pipeline;

import dev.weft.cypher.bound.Listing;
import dev.weft.cypher.procedure.ServerFacts;
import dev.weft.cypher.security.Access;
import dev.weft.engine.graph.GraphTransaction;
import dev.weft.engine.mvcc.Intent;
import dev.weft.engine.work.Cancellation;

import org.jspecify.annotations.Nullable;

import java.util.List;
import java.util.Map;

/// What a statement needs of its database beyond its own transaction.
public interface Host {
    GraphTransaction beginBatch(Cancellation cancellation, Intent intent);

    String newTransactionId();

    Subplans subplans();

    ServerFacts facts();

    /// Notes a lost write conflict whose work will be run again.
    void countConflict();

    /// The rows of a listing other than the schema's, each a map from a column's name. Absent columns are null.
    List<Map<String, Object>> list(Listing listing, List<@Nullable Object> ids, Access access);
}
