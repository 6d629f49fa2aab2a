package dev.weft.engine.graph;

import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;
import dev.weft.engine.column.Pair;
import dev.weft.engine.index.Coverage;
import dev.weft.engine.index.EntityIndex;
import dev.weft.engine.index.Indexer;
import dev.weft.engine.index.Inspector;
import dev.weft.engine.index.Requirement;
import dev.weft.engine.index.Schema;
import dev.weft.engine.mvcc.View;
import dev.weft.engine.property.PropertyColumns;
import dev.weft.engine.record.Records;
import dev.weft.engine.schema.EntityKind;

import org.jspecify.annotations.Nullable;

import java.util.function.ObjIntConsumer;

/// Tells the indexes and constraints that a write concerns about the new versions. It belongs to one thread.
///
/// Wherever it is a parameter, `changed` is null if any key may have changed.
final class IndexUpdater {
    private final Graph graph;
    private final StatementIndexes statementIndexes;
    private final View latest;
    private final WriteSet writes;
    private final ObjIntConsumer<EntityIndex> onContested;
    private final ObjIntConsumer<Requirement> onOffender;

    /// It can't change while a transaction is writing.
    private final Schema schema;

    private @Nullable Indexer indexer;
    private @Nullable Inspector inspector;
    private @Nullable Records ofType;

    IndexUpdater(Graph graph, StatementIndexes statementIndexes, View latest, WriteSet writes) {
        this.graph = graph;
        this.statementIndexes = statementIndexes;
        this.latest = latest;
        this.writes = writes;
        this.onContested = writes.rivalries::noteContestedKey;
        this.onOffender = writes.offenders;
        this.schema = graph.indexes.schema();
    }

    void addLabel(int label, Records versions) {
        indexer().addLabel(label, versions);
    }

    /// Comes before versions are replaced, whose entries may then be stale.
    void noteReplacing(EntityKind entity, @Nullable PropertyColumns changed) {
        if (entity == EntityKind.NODE) {
            statementIndexes.noteReplacing(changed);
        }
        if (writes.undisturbed != null && (changed == null || concernsSchema(entity, changed))) {
            writes.noteIndexedChange();
        }
    }

    /// Comes before the `successors` are installed.
    void noteUpdating(EntityKind entity, Records old, Records successors, @Nullable PropertyColumns changed) {
        for (int i = 0; writes.watchesKeys && !writes.freedKey && i < schema.entries().size(); i++) {
            Schema.Entry entry = schema.entries().get(i);
            if (entry.unique()
                    && concerns(entry.index().coverage, entity, changed)
                    && indexer().givesUpKey(entry.index(), old, successors)) {
                writes.freedKey = true;
            }
        }
    }

    void noteRemovingLabel(int label) {
        for (int i = 0; writes.watchesKeys && i < schema.entries().size(); i++) {
            Schema.Entry entry = schema.entries().get(i);
            Coverage coverage = entry.index().coverage;
            if (entry.unique() && coverage.entity == EntityKind.NODE && coverage.label == label) {
                writes.freedKey = true;
            }
        }
    }

    /// Comes before entities are deleted, or nodes lose a label.
    void noteLeaving(Column entities) {
        if (writes.touches == null) {
            return;
        }
        if (entities.kind() == ColumnKind.NODE) {
            Records versions = new Records().setIds(entities);
            graph.nodes.read(latest, versions);
            writes.touches.noteNodes(versions, null);
        } else {
            writes.touches.noteRelationships(entities, null);
        }
    }

    void nodesWritten(Records versions, @Nullable PropertyColumns changed) {
        if (writes.touches != null) {
            writes.touches.noteNodes(versions, changed);
        }
        for (int i = 0; i < schema.entries().size(); i++) {
            Schema.Entry entry = schema.entries().get(i);
            if (concerns(entry.index().coverage, EntityKind.NODE, changed)) {
                add(entry, versions);
            }
        }
        statementIndexes.forEachOver(
                versions,
                index -> {
                    if (index.coverage.dependsOn(changed)) {
                        indexer().add(index, versions);
                    }
                });
        if (!graph.watchedIndexes.isEmpty()) {
            addToWatched(versions, changed);
        }
        for (int i = 0; i < schema.requirements().size(); i++) {
            Requirement requirement = schema.requirements().get(i);
            if (concerns(requirement.coverage, EntityKind.NODE, changed)) {
                inspect(requirement, versions);
            }
        }
    }

    void relationshipsWritten(Column relationships, @Nullable PropertyColumns changed) {
        if (writes.touches != null) {
            writes.touches.noteRelationships(relationships, changed);
        }
        for (int i = 0; i < schema.entries().size(); i++) {
            Schema.Entry entry = schema.entries().get(i);
            if (concerns(entry.index().coverage, EntityKind.RELATIONSHIP, changed)) {
                add(entry, read(relationships, entry.index().coverage.label, true));
            }
        }
        for (int i = 0; i < schema.requirements().size(); i++) {
            Requirement requirement = schema.requirements().get(i);
            if (concerns(requirement.coverage, EntityKind.RELATIONSHIP, changed)) {
                inspect(requirement, read(relationships, requirement.coverage.label, false));
            }
        }
    }

    /// Whether the schema has an index or a constraint that such a change concerns.
    boolean concernsSchema(EntityKind entity, @Nullable PropertyColumns changed) {
        boolean concerns = writes.touches != null && writes.touches.concerns(entity, changed);
        for (int i = 0; i < schema.entries().size(); i++) {
            concerns |= concerns(schema.entries().get(i).index().coverage, entity, changed);
        }
        for (int i = 0; i < schema.requirements().size(); i++) {
            concerns |= concerns(schema.requirements().get(i).coverage, entity, changed);
        }
        return concerns;
    }

    private void addToWatched(Records versions, @Nullable PropertyColumns changed) {
        for (EntityIndex index : graph.watchedIndexes) {
            if (index.coverage.dependsOn(changed) && !statementIndexes.has(index)) {
                indexer().add(index, versions);
            }
        }
    }

    private static boolean concerns(Coverage coverage, EntityKind entity, @Nullable PropertyColumns changed) {
        return coverage.entity == entity && coverage.dependsOn(changed);
    }

    /// The latest versions of those of one type.
    private Records read(Column relationships, int type, boolean noteEnds) {
        if (ofType == null) {
            ofType = new Records();
        }
        int[] ids = ofType.resize(relationships.size()).ids;
        long[] identities = relationships.words();
        int count = 0;
        for (int row = 0; row < relationships.size(); row++) {
            if (Pair.high(identities[row]) == type) {
                ids[count++] = Pair.low(identities[row]);
                if (noteEnds) {
                    graph.indexes.noteEnds(Pair.low(identities[row]), relationships.extraWords()[row]);
                }
            }
        }
        graph.relationships.read(latest, ofType.resize(count));
        return ofType;
    }

    private void add(Schema.Entry entry, Records versions) {
        if (entry.unique()) {
            indexer().addUnique(entry.index(), versions, latest, onContested);
        } else {
            indexer().add(entry.index(), versions);
        }
    }

    private void inspect(Requirement requirement, Records versions) {
        if (inspector == null) {
            inspector = new Inspector(graph.indexes);
        }
        inspector.inspect(requirement, versions, onOffender);
    }

    private Indexer indexer() {
        if (indexer == null) {
            indexer = new Indexer(graph.indexes);
        }
        return indexer;
    }
}
