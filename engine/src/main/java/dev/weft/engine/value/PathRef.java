package dev.weft.engine.value;

import java.util.ArrayList;
import java.util.List;

/// A walk from `start`, along each relationship in either direction.
public record PathRef(NodeRef start, List<RelationshipRef> relationships) {
    /// A longer path reads its parts where they are, so that it costs the same at any length.
    private static final int LONGEST_COPIED = 32;

    /// The walk along several lists in turn, none of which may change.
    public static PathRef along(NodeRef start, List<List<RelationshipRef>> parts) {
        int length = 0;
        for (List<RelationshipRef> part : parts) {
            length += part.size();
        }
        if (parts.size() == 1 || length > LONGEST_COPIED) {
            return new PathRef(start, parts.size() == 1 ? parts.getFirst() : new Joined<>(parts));
        }
        List<RelationshipRef> relationships = new ArrayList<>(length);
        parts.forEach(relationships::addAll);
        return new PathRef(start, relationships);
    }

    public List<NodeRef> nodes() {
        if (relationships instanceof Trail trail) {
            return trail.nodes();
        }
        if (relationships instanceof Joined<RelationshipRef> joined) {
            return nodesAlong(joined.parts);
        }
        List<NodeRef> nodes = new ArrayList<>(relationships.size() + 1);
        nodes.add(start);
        for (RelationshipRef relationship : relationships) {
            nodes.add(new NodeRef(relationship.otherEnd(nodes.getLast().id())));
        }
        return nodes;
    }

    private List<NodeRef> nodesAlong(List<List<RelationshipRef>> parts) {
        List<List<NodeRef>> nodes = new ArrayList<>(List.of(List.of(start)));
        NodeRef reached = start;
        for (List<RelationshipRef> part : parts) {
            List<NodeRef> own = new PathRef(reached, part).nodes();
            nodes.add(own.subList(1, own.size()));
            reached = own.getLast();
        }
        return new Joined<>(nodes);
    }
}
