package dev.weft.engine.schema;

import org.jspecify.annotations.Nullable;

/// The kinds of index and of constraint. Files store their ordinals, so a new one goes last.
public enum RuleKind {
    RANGE,
    TEXT,
    POINT,
    /// Of all labels, or of all types. It is only a name: the store always lists nodes by label, and each node's
    /// relationships by type.
    LOOKUP,
    UNIQUENESS,
    /// Uniqueness and existence together.
    KEY,
    EXISTENCE,
    PROPERTY_TYPE,
    FULLTEXT,
    VECTOR;

    public boolean isConstraint() {
        return isUnique() || checksProperties();
    }

    public boolean isUnique() {
        return this == UNIQUENESS || this == KEY;
    }

    /// Whether it can be told from one entity alone that the rule is broken.
    public boolean checksProperties() {
        return this == KEY || this == EXISTENCE || this == PROPERTY_TYPE;
    }

    /// Whether entities are indexed by the rule's keys.
    public boolean indexesKeys() {
        return indexType() != null && this != LOOKUP && !isSearch();
    }

    /// Whether it is an index that procedures search, and that plans know nothing of.
    public boolean isSearch() {
        return this == FULLTEXT || this == VECTOR;
    }

    /// The kind of index that it is, or that it owns.
    public @Nullable RuleKind indexType() {
        return isUnique() ? RANGE : isConstraint() ? null : this;
    }

    /// For a constraint, its type as SHOW CONSTRAINTS gives it.
    public String constraintType(EntityKind entity) {
        if (this == UNIQUENESS && entity == EntityKind.NODE) {
            return name();
        }
        return entity + (this == EXISTENCE ? "_PROPERTY_" : "_") + name();
    }

    public String noun() {
        return isConstraint() ? "constraint" : "index";
    }
}
