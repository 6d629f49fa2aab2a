package dev.weft.engine.value;

import java.util.ArrayList;
import java.util.List;

/// A walk from `start`, along each relationship in either direction.
public record PathRef(NodeRef start, List<RelationshipRef> relationships) {
    public List<NodeRef> nodes() {
        if (relationships instanceof Trail trail) {
            return trail.nodes();
        }
        List<NodeRef> nodes = new ArrayList<>(relationships.size() + 1);
        nodes.add(start);
        for (RelationshipRef relationship : relationships) {
            nodes.add(new NodeRef(relationship.otherEnd(nodes.getLast().id())));
        }
        return nodes;
    }
}
