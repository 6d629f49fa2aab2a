package dev.weft.cypher.function;

import dev.weft.engine.graph.GraphReader;
import dev.weft.engine.heap.WorkingMemory;
import dev.weft.engine.work.Cancellation;

import java.time.Instant;

/// What a function may know besides its arguments. It belongs to one thread, as its reader does.
public record FunctionContext(
        GraphReader graph,
        Instant statementTime,
        Instant transactionTime,
        Cancellation cancellation,
        WorkingMemory memory) {}
