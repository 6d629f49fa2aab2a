package dev.weft.engine.memory;

/// What memory is charged to.
public enum MemoryUse {
    /// The records of nodes and relationships.
    RECORDS,
    PROPERTIES,

    /// Repeated texts, and the names of labels, types and keys.
    DICTIONARIES,

    ADJACENCY,
    INDEXES,
    /// Deltas, and whatever else lives only as long as a transaction.
    TRANSACTIONS,
    /// The heap that running statements hold.
    QUERIES
}
