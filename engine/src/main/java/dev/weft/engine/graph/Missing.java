package dev.weft.engine.graph;

import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.schema.Subject;

/// The error for using what the transaction itself has deleted.
final class Missing {
    private Missing() {}

    static WeftException index(Subject subject) {
        return new WeftException(
                ErrorCode.WRITE_CONFLICT,
                "The index on %s was dropped after the statement was planned. Run it again.".formatted(subject));
    }

    static WeftException entity(ColumnKind kind, int id) {
        return new WeftException(
                ErrorCode.ENTITY_NOT_FOUND,
                "%s with id %d has been deleted in this transaction"
                        .formatted(kind == ColumnKind.NODE ? "Node" : "Relationship", id));
    }
}
