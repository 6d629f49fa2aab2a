package dev.weft.cypher.procedure;

import java.util.Map;

/// What a procedure may do with its caller's transaction and database, apart from the graph.
public interface Session {
    /// What SHOW TRANSACTIONS gives as `metaData`.
    Map<?, ?> metadata();

    void setMetadata(Map<?, ?> entries);

    void forgetPlans();
}
