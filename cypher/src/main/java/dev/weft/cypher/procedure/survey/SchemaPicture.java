package dev.weft.cypher.procedure.survey;

import dev.weft.api.Node;
import dev.weft.api.Relationship;
import dev.weft.cypher.procedure.Procedure;
import dev.weft.engine.value.NodeRef;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// Draws the graph's labels and relationship types as a small graph of their own.
public final class SchemaPicture {
    public static final List<Procedure.Field> OUTPUTS =
            Procedure.Field.list("nodes LIST<ANY>, relationships LIST<ANY>");

    private final Map<String, NodeRef> ids = new HashMap<>();
    private final List<VirtualEntity> nodes = new ArrayList<>();
    private final List<VirtualEntity> relationships = new ArrayList<>();

    public void addNode(String label, Map<String, Object> properties) {
        NodeRef id = new NodeRef(-1 - nodes.size());
        ids.put(label, id);
        nodes.add(new VirtualEntity(new Node(id.id(), id.elementId(), List.of(label), properties)));
    }

    /// It is left out unless both its labels have been added.
    public void addRelationship(Survey.Connection connection, Map<String, Object> properties) {
        NodeRef start = ids.get(connection.start());
        NodeRef end = ids.get(connection.end());
        if (start != null && end != null) {
            int id = -1 - relationships.size();
            relationships.add(
                    new VirtualEntity(new Relationship(id, "r" + id, connection.type(), start, end, properties)));
        }
    }

    public List<List<VirtualEntity>> row() {
        return List.of(nodes, relationships);
    }
}
