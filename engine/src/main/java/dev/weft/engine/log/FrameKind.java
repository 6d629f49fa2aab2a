package dev.weft.engine.log;

/// What a frame holds. Files store the ordinals, so new constants go at the end.
@SuppressWarnings("EnumOrdinal")
public enum FrameKind {
    /// The last frame of a file. A log has one only if another log follows it.
    END,
    /// Stands for the frames of a bulk file.
    INCLUDE,
    CATALOG,
    SCHEMA,
    CREATE_NODES,
    CREATE_RELATIONSHIPS,
    UPDATE_NODES,
    UPDATE_RELATIONSHIPS,
    RELABEL_NODES,
    DELETE_NODES,
    DELETE_RELATIONSHIPS,
    /// Part of the saved segments of a search index.
    SEGMENTS;

    private static final FrameKind[] ALL = values();

    static FrameKind of(int code) {
        return ALL[code];
    }

    int code() {
        return ordinal();
    }
}
