package dev.weft.cypher.bound;

import java.util.List;

/// A node or relationship for CREATE or MERGE to make. `properties` is usually an [Expr.MapOf].
public sealed interface NewElement {
    Variable variable();

    Expr properties();

    /// The labels, or the type.
    default List<Expr> names() {
        return switch (this) {
            case NewNode node -> node.labels();
            case NewRelationship relationship -> List.of(relationship.type());
        };
    }

    default boolean hasFixedNames() {
        return names().stream().allMatch(Expr.Literal.class::isInstance);
    }

    default NewElement withNames(List<Expr> names) {
        return with(names, properties());
    }

    default NewElement withProperties(Expr properties) {
        return with(names(), properties);
    }

    private NewElement with(List<Expr> names, Expr properties) {
        return switch (this) {
            case NewNode node -> new NewNode(node.variable(), names, properties);
            case NewRelationship(Variable variable, Variable start, _, Variable end, _) ->
                    new NewRelationship(variable, start, names.getFirst(), end, properties);
        };
    }

    /// Each label is a string, or a list of them: a literal unless it was written `$(…)`.
    record NewNode(Variable variable, List<Expr> labels, Expr properties) implements NewElement {}

    record NewRelationship(Variable variable, Variable start, Expr type, Variable end, Expr properties)
            implements NewElement {}
}
