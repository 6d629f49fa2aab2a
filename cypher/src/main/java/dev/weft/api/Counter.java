package dev.weft.api;

/// The kinds of change that a statement counts.
public enum Counter {
    NODES_CREATED,
    NODES_DELETED,
    RELATIONSHIPS_CREATED,
    RELATIONSHIPS_DELETED,
    PROPERTIES_SET,
    LABELS_ADDED,
    LABELS_REMOVED,
    INDEXES_ADDED,
    INDEXES_REMOVED,
    CONSTRAINTS_ADDED,
    CONSTRAINTS_REMOVED,
    /// Changes to users.
    SYSTEM_UPDATES
}
