package dev.weft.engine.graph;

import dev.weft.engine.adjacency.NodeLog;
import dev.weft.engine.column.Column;
import dev.weft.engine.index.Inspector;
import dev.weft.engine.index.Requirement;
import dev.weft.engine.memory.MemoryUse;
import dev.weft.engine.mvcc.View;
import dev.weft.engine.record.Records;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.ObjIntConsumer;

/// The entities that fell short of a constraint when a transaction wrote them. It has until its commit to put them
/// right, so only they need to be looked at again. Any thread may add one.
final class Offenders implements ObjIntConsumer<Requirement> {
    private final Graph graph;
    private final Map<Requirement, NodeLog> ids = new LinkedHashMap<>();

    Offenders(Graph graph) {
        this.graph = graph;
    }

    @Override
    public synchronized void accept(Requirement requirement, int id) {
        NodeLog log = ids.get(requirement);
        if (log == null) {
            log = new NodeLog(graph.memory.pool(MemoryUse.TRANSACTIONS));
            ids.put(requirement, log);
        }
        log.add(id);
    }

    /// Fails if one of them still falls short.
    void requireNone(View latest) {
        if (!ids.isEmpty()) {
            ids.forEach((requirement, log) -> enforce(requirement, log, latest));
            clear();
        }
    }

    boolean isEmpty() {
        return ids.isEmpty();
    }

    void clear() {
        for (NodeLog log : ids.values()) {
            log.close();
        }
        ids.clear();
    }

    private void enforce(Requirement requirement, NodeLog log, View latest) {
        if (!graph.indexes.schema().has(requirement)) {
            return; // The transaction has dropped it since.
        }
        Inspector inspector = new Inspector(graph.indexes);
        Records batch = new Records();
        Runnable flush =
                () -> {
                    graph.indexes.table(requirement.coverage.entity).read(latest, batch);
                    inspector.enforce(requirement, batch);
                    batch.resize(0);
                };
        log.forEach(
                id -> {
                    if (batch.add(id, 0, 0).size == Column.BATCH_ROWS) {
                        flush.run();
                    }
                });
        flush.run();
    }
}
