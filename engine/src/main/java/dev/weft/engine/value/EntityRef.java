package dev.weft.engine.value;

/// Names a node or a relationship. Its labels and properties depend on who reads it, so they are not here.
public sealed interface EntityRef permits NodeRef, RelationshipRef {
    /// The id that `id(x) = value` would be true of. Negative if there can be none.
    static int idOf(Object value) {
        int id = value instanceof Number number ? number.intValue() : -1;
        return Equality.equivalent((long) id, value) ? id : -1;
    }

    int id();

    String elementId();
}
