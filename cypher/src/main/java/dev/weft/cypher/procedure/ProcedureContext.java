package dev.weft.cypher.procedure;

import dev.weft.cypher.security.Access;
import dev.weft.engine.graph.GraphTransaction;
import dev.weft.engine.graph.GraphView;
import dev.weft.engine.heap.Holding;

/// What a procedure's body may use. It belongs to one thread.
///
/// @param graph as the clause that calls the procedure sees it
/// @param holding for what the body builds; it is dropped before the next call
/// @param access who is calling
/// @param statements only for a procedure that writes
public record ProcedureContext(
        GraphView graph,
        GraphTransaction transaction,
        Holding holding,
        Access access,
        Statements statements,
        Session session,
        ServerFacts server) {}
