package dev.weft.engine.search;

import dev.weft.engine.adjacency.Adjacency;
import dev.weft.engine.index.Indexes;
import dev.weft.engine.memory.MemoryAccountant;
import dev.weft.engine.mvcc.TransactionManager;
import dev.weft.engine.property.PropertyStore;
import dev.weft.engine.token.Tokens;
import dev.weft.engine.work.Workers;

/// The parts of a graph that its search indexes work with.
public record Store(
        MemoryAccountant memory,
        Workers workers,
        TransactionManager transactions,
        Tokens tokens,
        PropertyStore properties,
        Adjacency adjacency,
        Indexes indexes) {}
