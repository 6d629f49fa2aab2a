package dev.weft.engine.graph;

import dev.weft.engine.mvcc.Changes;
import dev.weft.engine.property.PropertyColumns;
import dev.weft.engine.property.PropertyEncoder;
import dev.weft.engine.property.PropertyMerger;
import dev.weft.engine.record.Header;
import dev.weft.engine.record.Records;
import dev.weft.engine.redo.ChangeWriter;
import dev.weft.engine.schema.EntityKind;
import dev.weft.engine.token.LabelSets;

import org.jspecify.annotations.Nullable;

/// Makes new versions of nodes, or of relationships: encodes them, installs them, and indexes them.
final class EntityWriter {
    private final Graph graph;
    private final WriteSet writes;
    private final Changes changes;

    private final EntityKind entity;
    private final boolean ofNodes;

    /// It is told of nodes here. Of relationships it must know the types, so the caller tells it.
    private final IndexUpdater indexes;

    private final @Nullable ChangeWriter log;
    private final VersionDisposal disposal;
    private @Nullable PropertyEncoder encoder;
    private @Nullable PropertyMerger merger;
    private final Records updated = new Records();
    private final Records allUpdated = new Records();

    EntityWriter(Graph graph, WriteSet writes, EntityKind entity, IndexUpdater indexes, @Nullable ChangeWriter log) {
        this.log = log;
        this.graph = graph;
        this.writes = writes;
        this.entity = entity;
        this.ofNodes = entity == EntityKind.NODE;
        this.changes = ofNodes ? writes.nodes : writes.relationships;
        this.indexes = indexes;
        this.disposal = new VersionDisposal(graph, entity);
    }

    /// Fills `out`, which has the size of the batch, with the new entities.
    void create(int labelSet, PropertyColumns properties, Records out) {
        changes.reserve(out, ofNodes || properties.count() > 0);
        encoder().encode(properties, out);
        for (int row = 0; ofNodes && row < out.size; row++) {
            out.headers[row] = Header.withLabelSet(out.headers[row], labelSet);
        }
        changes.create(out);
        if (ofNodes) {
            writes.tally.addNodes(graph.tokens.labelSets().labels(labelSet), out.size);
            // First, since another thread that finds them in an index may log a relationship to one.
            if (log != null) {
                log.nodesCreated(out);
            }
            for (int label : graph.tokens.labelSets().labels(labelSet)) {
                indexes.addLabel(label, out);
            }
            indexes.nodesWritten(out, null);
        }
    }

    /// @param restating whether to leave out what [Restatements] allows
    long setProperties(Records current, PropertyColumns changed, boolean replace, boolean restating) {
        if (merger == null) {
            merger = new PropertyMerger(graph.properties, encoder());
        }
        // A broken constraint, or an index that failed to follow, could not be put right without the old version.
        boolean inPlace = writes.updatesInPlace() && !indexes.concernsSchema(entity, replace ? null : changed);
        allUpdated.resize(0);
        merger.open(current, changed, replace);
        while (merger.nextGroup(updated)) {
            Records old = merger.group();

            for (int row = 0; row < old.size; row++) {
                updated.ids[row] = old.ids[row];
                if (ofNodes) {
                    updated.headers[row] = Header.withLabelSet(updated.headers[row], Header.labelSet(old.headers[row]));
                }
            }
            indexes.noteUpdating(entity, old, updated, replace ? null : changed);
            installUpdated(inPlace, restating);
            if (log != null && updated.size > 0) {
                log.updated(ofNodes, updated);
            }
            for (int row = 0; ofNodes && row < updated.size; row++) {
                allUpdated.add(updated, row);
            }
        }
        // Only now: the groups are not in the order of the rows, and one may take a unique key that a later one frees.
        if (allUpdated.size > 0) {
            indexes.nodesWritten(allUpdated, replace ? null : changed);
        }
        return merger.changeCount();
    }

    int setLabel(Records current, int label, boolean add) {
        LabelSets sets = graph.tokens.labelSets();
        updated.resize(0);
        for (int row = 0, from = 0, to = 0; row < current.size; row++) {
            int id = current.ids[row];
            if (Header.labelSet(current.headers[row]) != from) {
                from = Header.labelSet(current.headers[row]);
                to = sets.change(from, label, add);
                graph.adjacency.census.noteRelabelling(from, to);
            }
            if (to != from) {
                long header = Header.withLabelSet(current.headers[row], to);
                install(id, header, current.values[row], false, false);
                updated.add(id, header, current.values[row]);
            }
        }
        writes.tally.addLabelled(label, add ? updated.size : -updated.size);
        if (log != null) {
            log.relabelled(updated);
        }
        if (add) {
            indexes.addLabel(label, updated);
            indexes.nodesWritten(updated, null);
        } else if (updated.size > 0) {
            indexes.noteRemovingLabel(label);
        }
        return updated.size;
    }

    void delete(int id) {
        install(id, Header.ABSENT, 0, false, false);
    }

    /// Leaves in `updated` only what it has installed.
    private void installUpdated(boolean inPlace, boolean restating) {
        int row = 0;
        try {
            while (row < updated.size) {
                if (install(updated.ids[row], updated.headers[row], updated.values[row], inPlace, restating)) {
                    row++;
                } else {
                    graph.properties.free(updated.headers[row], updated.values[row]);
                    updated.remove(row);
                }
            }
        } finally {
            for (; row < updated.size; row++) {
                graph.properties.free(updated.headers[row], updated.values[row]);
            }
        }
    }

    /// False if the version was left out.
    private boolean install(int id, long header, long values, boolean inPlace, boolean restating) {
        while (!changes.update(id, header, values, inPlace, disposal.of(writes.undisturbed))) {
            if (restating && writes.newRestatements(entity).isNeedless(id, header, values)) {
                return false;
            }
            writes.contention.awaitWriters(graph.indexes.table(entity), id, () -> entity.noun() + " " + id);
        }
        return true;
    }

    private PropertyEncoder encoder() {
        if (encoder == null) {
            int inlineBytes = ofNodes ? PropertyEncoder.INLINE_IN_NODE : PropertyEncoder.INLINE_IN_RELATIONSHIP;
            encoder = new PropertyEncoder(graph.properties, inlineBytes);
        }
        return encoder;
    }
}
