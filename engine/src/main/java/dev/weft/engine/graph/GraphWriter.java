package dev.weft.engine.graph;

import dev.weft.engine.adjacency.Buckets;
import dev.weft.engine.adjacency.Expansion;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.column.Pair;
import dev.weft.engine.mvcc.View;
import dev.weft.engine.property.PropertyColumns;
import dev.weft.engine.record.Header;
import dev.weft.engine.record.Records;
import dev.weft.engine.redo.ChangeWriter;
import dev.weft.engine.schema.EntityKind;
import dev.weft.engine.token.Tokens;
import dev.weft.engine.value.Direction;

import org.agrona.collections.Int2IntCounterMap;
import org.jspecify.annotations.Nullable;

import java.util.List;

/// Changes the graph a batch at a time, for one thread.
///
/// Several threads may create at once, and update entities that no other is reading in its latest version. A deletion
/// needs to be the only write going on in its transaction. Columns of entities hold no nulls.
public final class GraphWriter {
    private final Graph graph;
    private final WriteSet writes;
    private final View latest;
    private final GraphView latestGraph;
    private final @Nullable ChangeWriter log;
    private final IndexUpdater indexes;
    private final EntityWriter nodes;
    private final EntityWriter relationships;
    private final Records records = new Records();
    private @Nullable Records doomed;
    private final Column deleted = new Column();
    private @Nullable Buckets buckets;
    private @Nullable Expansion detacher;

    GraphWriter(Graph graph, WriteSet writes, View latest, StatementIndexes statementIndexes, GraphView latestGraph) {
        this.graph = graph;
        this.writes = writes;
        this.latest = latest;
        this.latestGraph = latestGraph;
        this.log = writes.journal == null ? null : new ChangeWriter(graph.properties, writes.journal);
        this.indexes = new IndexUpdater(graph, statementIndexes, latest, writes);
        this.nodes = new EntityWriter(graph, writes, EntityKind.NODE, indexes, log);
        this.relationships = new EntityWriter(graph, writes, EntityKind.RELATIONSHIP, indexes, log);
    }

    public Tokens tokens() {
        return graph.tokens;
    }

    /// Makes `count` nodes, and fills `out` with them, even if one then breaks a constraint.
    public void createNodes(int labelSet, PropertyColumns properties, int count, Column out) {
        try {
            nodes.create(labelSet, properties, records.resize(count));
        } finally {
            long[] ids = out.start(ColumnKind.NODE, count);
            for (int row = 0; row < count; row++) {
                ids[row] = records.ids[row];
            }
        }
    }

    /// Makes a relationship for each row. They can be traversed once the transaction has linked them.
    public void createRelationships(int type, Column starts, Column ends, PropertyColumns properties, Column out) {
        int count = starts.size();
        relationships.create(0, properties, records.resize(count));
        writes.tally.addRelationships(type, count);
        if (buckets == null) {
            buckets = writes.links.newBuckets();
        }
        buckets.add(type, starts.words(), ends.words(), records.ids, count);
        long[] identities = out.start(ColumnKind.RELATIONSHIP, count);
        for (int row = 0; row < count; row++) {
            identities[row] = Pair.of(type, records.ids[row]);
            out.extraWords()[row] = Pair.of((int) starts.words()[row], (int) ends.words()[row]);
        }
        if (log != null) {
            log.relationshipsCreated(out, records);
        }
        indexes.relationshipsWritten(out, null);
    }

    /// Sets properties of distinct nodes or relationships. Null removes one, and `replace` all that are not given.
    ///
    /// @return how many properties were set or removed. With `replace`, a null counts even if it removed nothing.
    public long setProperties(Column entities, PropertyColumns changes, boolean replace) {
        return setProperties(entities, changes, replace, false);
    }

    /// The same, for the saves of an object mapper.
    ///
    /// @param restating whether an entity that is left as it was may escape a conflict with a transaction that has left
    ///   it so too
    public long setProperties(Column entities, PropertyColumns changes, boolean replace, boolean restating) {
        ViewReader.load(graph, latest, entities, records);
        indexes.noteReplacing(kindOf(entities), replace ? null : changes);
        long count = writerOf(entities).setProperties(records, changes, replace, restating);
        if (entities.kind() == ColumnKind.RELATIONSHIP) {
            indexes.relationshipsWritten(entities, replace ? null : changes);
        }
        return count;
    }

    /// Adds a label to distinct nodes or takes it away, and returns how many of them that changed.
    public int setLabel(Column targets, int label, boolean add) {
        ViewReader.load(graph, latest, targets, records);
        indexes.noteReplacing(EntityKind.NODE, null);
        if (!add) {
            indexes.noteLeaving(targets);
        }
        return nodes.setLabel(records, label, add);
    }

    /// Deletes nodes or relationships, and returns how many were still there. A node must have lost its relationships
    /// by the time that the transaction commits.
    public int delete(Column entities) {
        boolean ofNodes = entities.kind() == ColumnKind.NODE;
        if (ofNodes) {
            writes.links.link(); // The linker refuses a deleted node, even for a relationship that is deleted too.
        }
        if (entities.size() > 0) {
            indexes.noteReplacing(kindOf(entities), null);
            indexes.noteLeaving(entities);
        }
        records.resize(0);
        if (ofNodes) {
            deleteNodes(entities);
        } else {
            deleteRelationships(entities);
        }
        if (log != null) {
            log.deleted(ofNodes, records);
        }
        return records.size;
    }

    /// Deletes all the relationships of nodes, and returns how many.
    public long detach(Column targets) {
        writes.links.link();
        if (detacher == null) {
            detacher = latestGraph.newExpansion(Direction.BOTH, List.of());
        }
        detacher.open(targets, null);
        long deleted = 0;
        while (detacher.next() > 0) {
            deleted += delete(detacher.relationships());
        }
        return deleted;
    }

    /// Adds to `records` those that were still there.
    private void deleteNodes(Column entities) {
        Int2IntCounterMap byLabelSet = new Int2IntCounterMap(0);
        doomed = doomed != null ? doomed : new Records();
        graph.nodes.read(latest, doomed.setIds(entities));
        for (int row = 0; row < doomed.size; row++) {
            int id = doomed.ids[row];
            if (graph.nodes.isVisible(latest, id)) {
                writes.deletedNodes.add(id);
                writes.rivalries.noteDeletion(id);
                nodes.delete(id);
                records.add(id, Header.ABSENT, 0);
                byLabelSet.incrementAndGet(Header.labelSet(doomed.headers[row]));
            }
        }
        byLabelSet.forEach((int set, int count) -> writes.tally.addNodes(graph.tokens.labelSets().labels(set), -count));
    }

    /// Likewise, each with its ends.
    private void deleteRelationships(Column entities) {
        Int2IntCounterMap byType = new Int2IntCounterMap(0);
        deleted.clear();
        for (int row = 0; row < entities.size(); row++) {
            int id = Pair.low(entities.words()[row]);
            if (graph.relationships.isVisible(latest, id)) {
                long ends = entities.extraWords()[row];
                writes.noteUnlinked(Pair.high(ends));
                writes.noteUnlinked(Pair.low(ends));
                relationships.delete(id);
                records.add(id, Header.ABSENT, ends);
                deleted.appendWords(ColumnKind.RELATIONSHIP, entities.words()[row], ends);
                byType.incrementAndGet(Pair.high(entities.words()[row]));
            }
        }
        byType.forEach((int type, int count) -> writes.tally.addRelationships(type, -count));
        graph.adjacency.noteDeleted(latest, deleted);
    }

    private static EntityKind kindOf(Column entities) {
        return entities.kind() == ColumnKind.NODE ? EntityKind.NODE : EntityKind.RELATIONSHIP;
    }

    private EntityWriter writerOf(Column entities) {
        return entities.kind() == ColumnKind.NODE ? nodes : relationships;
    }
}
