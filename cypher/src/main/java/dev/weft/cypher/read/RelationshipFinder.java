package dev.weft.cypher.read;

import static java.util.Objects.requireNonNull;

import dev.weft.engine.adjacency.Expansion;
import dev.weft.engine.column.Column;
import dev.weft.engine.graph.GraphReader;
import dev.weft.engine.graph.GraphTransaction;
import dev.weft.engine.graph.GraphView;
import dev.weft.engine.graph.NodeScan;
import dev.weft.engine.heap.Holding;
import dev.weft.engine.heap.WorkingMemory;
import dev.weft.engine.value.Direction;
import dev.weft.engine.value.EntityRef;
import dev.weft.engine.value.NodeRef;
import dev.weft.engine.value.RelationshipRef;

import org.agrona.collections.Int2ObjectHashMap;
import org.agrona.collections.IntHashSet;
import org.jspecify.annotations.Nullable;

import java.util.List;

/// Finds relationships by `id()` or `elementId()`. It belongs to one thread.
///
/// The store keeps a relationship's ends only in its nodes' lists. So an element id is looked for in the list of the
/// start node that it names, and a bare id in all lists. Once that has proved costly, what a search passes is kept in a
/// table, so that many searches together cost little more than one.
final class RelationshipFinder {
    private static final int ALL_NODES = -1;
    private static final int CHEAP_SEARCH = 256;
    private static final int PAGE_BITS = 8;
    private static final int PAGE_MASK = (1 << PAGE_BITS) - 1;

    /// The type plus one, the start and the end.
    private static final int ENTRY_INTS = 3;

    private final GraphView graph;
    private final GraphTransaction transaction;
    private final long linksAtStart;
    private final Expansion expansion;
    private final GraphReader reader;
    private final Holding holding;
    private final Column sources = new Column();
    private final Int2ObjectHashMap<int[]> pages = new Int2ObjectHashMap<>();

    /// The start nodes all of whose relationships are in the table.
    private final IntHashSet kept = new IntHashSet();

    private long searches;
    private long passed;

    RelationshipFinder(GraphView graph, GraphTransaction transaction, WorkingMemory memory) {
        this.graph = graph;
        this.transaction = transaction;
        this.linksAtStart = transaction.links();
        this.expansion = graph.newExpansion(Direction.OUTGOING, List.of());
        this.reader = graph.newReader();
        this.holding = new Holding(memory);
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
        boolean keeps = passed > CHEAP_SEARCH * searches++;
        int[] page = pages.get(id >>> PAGE_BITS);
        int at = (id & PAGE_MASK) * ENTRY_INTS;
        if (page != null && page[at] != 0) {
            RelationshipRef known = new RelationshipRef(id, page[at] - 1, page[at + 1], page[at + 2]);
            return reader.exists(known) ? known : null;
        }
        if (kept.contains(start) && transaction.links() == linksAtStart) {
            return null;
        }
        if (keeps) {
            kept.add(start);
            holding.grow(2 * Integer.BYTES);
        }
        if (start != ALL_NODES) {
            sources.fill(new NodeRef(start), 1);
            return search(id, keeps);
        }
        RelationshipRef found = null;
        NodeScan.Cursor cursor = graph.newScan(null).newCursor();
        while ((found == null || keeps) && cursor.claim() != NodeScan.END) {
            while (cursor.next(sources)) {
                passed += sources.size();
                RelationshipRef here = search(id, keeps);
                found = here != null ? here : found;
            }
        }
        return found;
    }

    /// Looks in the lists of the `sources`.
    private @Nullable RelationshipRef search(int id, boolean keeps) {
        RelationshipRef found = null;
        expansion.open(sources, null);
        for (int matches = expansion.next(); matches > 0; matches = expansion.next()) {
            passed += matches;
            int[] ids = expansion.relationshipIds();
            Column all = keeps ? expansion.relationships() : null;
            for (int match = 0; match < matches; match++) {
                if (all != null) {
                    keep((RelationshipRef) requireNonNull(all.get(match)));
                }
                if (ids[match] == id) {
                    found = (RelationshipRef) expansion.relationships().get(match);
                }
            }
        }
        return found;
    }

    private void keep(RelationshipRef relationship) {
        int[] page = pages.get(relationship.id() >>> PAGE_BITS);
        if (page == null) {
            holding.grow((long) Integer.BYTES * (ENTRY_INTS << PAGE_BITS));
            page = new int[ENTRY_INTS << PAGE_BITS];
            pages.put(relationship.id() >>> PAGE_BITS, page);
        }
        int at = (relationship.id() & PAGE_MASK) * ENTRY_INTS;
        page[at] = relationship.type() + 1;
        page[at + 1] = relationship.start();
        page[at + 2] = relationship.end();
    }
}
