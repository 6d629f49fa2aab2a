package dev.weft.cypher.read;

import dev.weft.engine.adjacency.Expansion;
import dev.weft.engine.column.Column;
import dev.weft.engine.graph.GraphView;
import dev.weft.engine.graph.NodeScan;
import dev.weft.engine.value.Direction;
import dev.weft.engine.value.EntityRef;
import dev.weft.engine.value.NodeRef;
import dev.weft.engine.value.RelationshipRef;

import org.jspecify.annotations.Nullable;

import java.util.List;
import java.util.function.IntFunction;

/// Finds relationships by `id()` or `elementId()`. It belongs to one thread.
///
/// The store keeps a relationship's ends only in its nodes' lists. So an element id is looked for in the lists of the
/// start node that it names, and a bare id in all lists, until that has proved so costly that the store makes a
/// [dev.weft.engine.adjacency.RelationshipDirectory].
final class RelationshipFinder {
    private static final int ALL_NODES = -1;
    private static final int CHEAP_SEARCH = 256;

    private final GraphView graph;
    private final Expansion expansion;
    private final Column sources = new Column();
    private long passed;

    RelationshipFinder(GraphView graph) {
        this.graph = graph;
        this.expansion = graph.newExpansion(Direction.OUTGOING, List.of());
    }

    @Nullable RelationshipRef withId(Object value) {
        int id = EntityRef.idOf(value);
        return id < 0 ? null : find(id, ALL_NODES);
    }

    @Nullable RelationshipRef withElementId(Object value) {
        RelationshipRef.Name name = RelationshipRef.Name.parse(value);
        RelationshipRef found = name != null && graph.hasNode(name.start()) ? find(name.id(), name.start()) : null;
        return found != null && found.elementId().equals(value) ? found : null;
    }

    private @Nullable RelationshipRef find(int id, int start) {
        IntFunction<@Nullable RelationshipRef> directory = graph.relationshipsById();
        if (directory != null) {
            return directory.apply(id);
        }
        passed = 0;
        RelationshipRef found = start == ALL_NODES ? searchAll(id) : searchFrom(start, id);
        if (passed > CHEAP_SEARCH) {
            graph.noteRelationshipSearch(passed);
        }
        return found;
    }

    private @Nullable RelationshipRef searchAll(int id) {
        RelationshipRef found = null;
        NodeScan.Cursor cursor = graph.newScan(null).newCursor();
        while (found == null && cursor.claim() != NodeScan.END) {
            while (found == null && cursor.next(sources)) {
                found = search(id);
            }
        }
        return found;
    }

    private @Nullable RelationshipRef searchFrom(int start, int id) {
        sources.fill(new NodeRef(start), 1);
        return search(id);
    }

    /// Looks in the lists of the `sources`.
    private @Nullable RelationshipRef search(int id) {
        passed += sources.size();
        expansion.open(sources, null);
        for (int matches = expansion.next(); matches > 0; matches = expansion.next()) {
            passed += matches;
            int[] ids = expansion.relationshipIds();
            for (int match = 0; match < matches; match++) {
                if (ids[match] == id) {
                    return (RelationshipRef) expansion.relationships().get(match);
                }
            }
        }
        return null;
    }
}
