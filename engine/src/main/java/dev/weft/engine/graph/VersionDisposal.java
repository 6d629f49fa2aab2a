package dev.weft.engine.graph;

import dev.weft.engine.index.IndexEraser;
import dev.weft.engine.index.IndexPruner;
import dev.weft.engine.index.Schema;
import dev.weft.engine.mvcc.Disposal;
import dev.weft.engine.record.Records;
import dev.weft.engine.schema.EntityKind;

import org.jspecify.annotations.Nullable;

/// Frees the buffers of versions that are gone and their index entries. It belongs to one thread.
final class VersionDisposal implements Disposal {
    private final Graph graph;
    private final EntityKind entity;
    private @Nullable IndexPruner pruner;
    private @Nullable IndexEraser eraser;
    private boolean prunes = true;

    VersionDisposal(Graph graph, EntityKind entity) {
        this.graph = graph;
        this.entity = entity;
    }

    /// Gets ready for the versions that a transaction has replaced. If it has left the present schema `undisturbed`,
    /// each has the same index entries as its successor.
    VersionDisposal of(@Nullable Schema undisturbed) {
        prunes = !graph.indexes.schema().equals(undisturbed);
        return this;
    }

    @Override
    public long bufferOf(long header, long values) {
        return graph.properties.bufferOf(header, values);
    }

    @Override
    public void dispose(int id, long header, long values, boolean shared) {
        if (prunes && isIndexed()) {
            pruner().forget(id, header, values);
        }
        if (!shared) {
            graph.properties.free(header, values);
        }
    }

    @Override
    public void disposeOnly(Records versions) {
        if (isIndexed()) {
            if (eraser == null) {
                eraser = new IndexEraser(graph.indexes, entity);
            }
            eraser.erase(versions);
        }
        for (int row = 0; row < versions.size; row++) {
            graph.properties.free(versions.headers[row], versions.values[row]);
        }
    }

    @Override
    public void settle(int id) {
        pruner().settle(id);
    }

    private boolean isIndexed() {
        return entity == EntityKind.NODE || graph.indexes.schema().coversRelationships();
    }

    private IndexPruner pruner() {
        if (pruner == null) {
            pruner = new IndexPruner(graph.indexes, entity, null);
        }
        return pruner;
    }
}
