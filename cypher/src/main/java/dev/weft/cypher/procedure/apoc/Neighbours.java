package dev.weft.cypher.procedure.apoc;

import static java.util.Objects.requireNonNull;

import dev.weft.cypher.procedure.ProcedureContext;
import dev.weft.engine.adjacency.Expansion;
import dev.weft.engine.column.Column;
import dev.weft.engine.value.Direction;
import dev.weft.engine.value.NodeRef;
import dev.weft.engine.value.RelationshipRef;

import java.util.List;
import java.util.function.Consumer;

/// Reads the relationships of one node at a time.
final class Neighbours {
    private final Expansion expansion;
    private final Column source = new Column();

    /// @param types none for any type
    Neighbours(ProcedureContext context, Direction direction, List<String> types) {
        expansion = context.graph().newExpansion(direction, types);
    }

    void of(NodeRef node, Consumer<RelationshipRef> visitor) {
        source.fill(node, 1);
        expansion.open(source, null);
        for (int matches = expansion.next(); matches > 0; matches = expansion.next()) {
            Column found = expansion.relationships();
            for (int match = 0; match < matches; match++) {
                visitor.accept((RelationshipRef) requireNonNull(found.get(match)));
            }
        }
    }
}
