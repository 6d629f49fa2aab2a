package dev.weft.engine.schema;

import java.util.List;

/// What a rule is about. The `labels` of relationships are their types. Only a full-text index has several.
public record Subject(EntityKind entity, List<String> labels, List<String> keys) {
    public Subject(EntityKind entity, String label, List<String> keys) {
        this(entity, List.of(label), keys);
    }

    /// The subject of a lookup index.
    public static Subject all(EntityKind entity) {
        return new Subject(entity, "", List.of());
    }

    public String label() {
        return labels.getFirst();
    }

    /// As in `(:Person {name})`.
    @Override
    public String toString() {
        String inside = keys.isEmpty() ? "" : ":" + String.join("|", labels) + " {" + String.join(", ", keys) + "}";
        return entity == EntityKind.NODE ? "(" + inside + ")" : "()-[" + inside + "]-()";
    }
}
