package dev.weft.cypher.write;

import dev.weft.cypher.eval.EvalContext;
import dev.weft.engine.graph.GraphTransaction;
import dev.weft.engine.graph.GraphWriter;

/// What one thread writes with.
public record Writing(
        GraphTransaction transaction,
        GraphWriter writer,
        Counters counters,
        MergeTurn mergeTurn,
        EvalContext context) {}
