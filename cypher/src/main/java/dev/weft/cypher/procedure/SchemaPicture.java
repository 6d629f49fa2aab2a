package dev.weft.cypher.procedure;

import static java.util.Objects.requireNonNull;

import dev.weft.api.Node;
import dev.weft.api.Relationship;
import dev.weft.engine.graph.Inventory;
import dev.weft.engine.schema.Definition;
import dev.weft.engine.schema.EntityKind;
import dev.weft.engine.schema.Subject;
import dev.weft.engine.value.NodeRef;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// Draws the graph's labels and relationship types as a small graph of their own.
final class SchemaPicture {
    private SchemaPicture() {}

    /// The list of its nodes, and that of its relationships.
    static List<List<VirtualEntity>> of(ProcedureContext context) {
        Inventory inventory = context.graph().newInventory();
        Map<String, NodeRef> ids = new HashMap<>();
        List<VirtualEntity> nodes = new ArrayList<>();
        for (String label : inventory.labels()) {
            NodeRef id = new NodeRef(-1 - nodes.size());
            ids.put(label, id);
            nodes.add(new VirtualEntity(new Node(id.id(), id.elementId(), List.of(label), properties(label, context))));
        }
        List<VirtualEntity> relationships = new ArrayList<>();
        for (Inventory.Connection connection : inventory.connections()) {
            int id = -1 - relationships.size();
            relationships.add(
                    new VirtualEntity(
                            new Relationship(
                                    id,
                                    "r" + id,
                                    connection.type(),
                                    requireNonNull(ids.get(connection.start())),
                                    requireNonNull(ids.get(connection.end())),
                                    Map.of("name", connection.type()))));
        }
        return List.of(nodes, relationships);
    }

    private static Map<String, Object> properties(String label, ProcedureContext context) {
        List<String> indexes = new ArrayList<>();
        List<String> constraints = new ArrayList<>();
        for (Definition definition : context.transaction().definitions()) {
            Subject subject = definition.subject();
            if (subject.entity() == EntityKind.NODE && subject.labels().contains(label)) {
                if (definition.kind().isConstraint()) {
                    constraints.add(definition.name());
                } else {
                    indexes.add(String.join(",", subject.keys()));
                }
            }
        }
        return Map.of("name", label, "indexes", indexes, "constraints", constraints);
    }
}
