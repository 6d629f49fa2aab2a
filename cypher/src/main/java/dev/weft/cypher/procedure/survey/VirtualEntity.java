package dev.weft.cypher.procedure.survey;

import dev.weft.api.Node;
import dev.weft.api.Relationship;

import java.util.AbstractMap;
import java.util.Map;
import java.util.Set;

/// A node or a relationship that is not in the graph. To a statement it is the map of its properties, since the store
/// could answer nothing about it; a result gives the client the [#entity] itself, so that tools can draw it.
public final class VirtualEntity extends AbstractMap<String, Object> {
    private final Object entity;
    private final Map<String, Object> properties;

    VirtualEntity(Node node) {
        this.entity = node;
        this.properties = node.properties();
    }

    VirtualEntity(Relationship relationship) {
        this.entity = relationship;
        this.properties = relationship.properties();
    }

    /// A [Node] or a [Relationship], with a negative id.
    public Object entity() {
        return entity;
    }

    @Override
    public Set<Map.Entry<String, Object>> entrySet() {
        return properties.entrySet();
    }
}
