package dev.weft.engine.graph;

import dev.weft.engine.index.IndexPruner;
import dev.weft.engine.mvcc.Changes;
import dev.weft.engine.mvcc.View;
import dev.weft.engine.record.Records;
import dev.weft.engine.schema.EntityKind;

import java.util.EnumMap;
import java.util.Map;

/// Takes out of the indexes the versions that a transaction has both made and replaced, as each command ends.
///
/// Nobody can see those again. Left until the commit, they would make it quadratic to use one key over and over: each
/// seek would check all its earlier holders.
final class InterimEntries {
    private final Graph graph;
    private final View latest;
    private final StatementIndexes statementIndexes;
    private final Map<EntityKind, IndexPruner> pruners = new EnumMap<>(EntityKind.class);
    private final Records version = new Records();

    InterimEntries(Graph graph, View latest, StatementIndexes statementIndexes) {
        this.graph = graph;
        this.latest = latest;
        this.statementIndexes = statementIndexes;
    }

    void remove(EntityKind entity, Changes changes) {
        IndexPruner pruner = pruners.computeIfAbsent(entity, _ -> new IndexPruner(graph.indexes, entity, latest));
        while (changes.takeInterim(version.resize(0))) {
            int id = version.ids[0];
            long header = version.headers[0];
            long values = version.values[0];
            pruner.forget(id, header, values);
            if (entity == EntityKind.NODE) {
                statementIndexes.forEachOver(version, index -> pruner.forget(index, id, header, values));
            }
        }
    }
}
