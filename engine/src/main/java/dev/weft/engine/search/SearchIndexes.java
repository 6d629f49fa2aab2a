package dev.weft.engine.search;

import dev.weft.engine.log.IndexFiles;
import dev.weft.engine.schema.Definition;
import dev.weft.engine.work.Cancellation;

import org.jspecify.annotations.Nullable;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;

/// All of a database's vector and full-text indexes. Only an exclusive transaction adds or removes any.
public final class SearchIndexes implements AutoCloseable {
    private final Store store;
    private final List<SearchIndex> indexes = new CopyOnWriteArrayList<>();
    private final Upkeep upkeep = new Upkeep(indexes);

    /// Null for a graph that is in memory only.
    private volatile @Nullable IndexFiles files;

    public SearchIndexes(Store store) {
        this.store = store;
    }

    /// Comes before the first transaction of a durable graph. The indexes are loaded in the background.
    public void keepIn(IndexFiles directory) {
        Set<Long> ids = new HashSet<>();
        for (SearchIndex index : indexes) {
            ids.add(index.definition.id());
        }
        directory.retain(ids);
        files = directory;
        if (!ids.isEmpty()) {
            // So that a short command, or a server's first answer, does not share the cores with it.
            CompletableFuture.delayedExecutor(1, TimeUnit.SECONDS).execute(upkeep::wake);
        }
    }

    /// Starts to keep an index up. Nothing may write or reclaim meanwhile. It is filled later.
    public void add(Definition definition, Cancellation cancellation) {
        indexes.add(new SearchIndex(store, definition, () -> files, upkeep::wake, cancellation));
    }

    /// Ends a change of the schema. Returns what frees the indexes that have left it, once their readers are gone.
    public Runnable retain(List<Definition> schema) {
        List<SearchIndex> dropped = indexes.stream().filter(index -> !schema.contains(index.definition)).toList();
        indexes.removeAll(dropped);
        dropped.forEach(SearchIndex::retire);
        upkeep.wake();
        return () -> dropped.forEach(SearchIndex::drop);
    }

    /// For a transaction that starts to write. Null if there is no index to tell.
    public @Nullable Touches newTouches() {
        return indexes.isEmpty() ? null : new Touches(indexes);
    }

    /// Null if it has just been dropped. The result serves for as long as the caller's transaction is open.
    public @Nullable SearchIndex find(Definition definition) {
        return indexes.stream().filter(index -> index.definition.equals(definition)).findAny().orElse(null);
    }

    /// Every transaction must have ended.
    @Override
    public void close() {
        upkeep.close();
        for (SearchIndex index : indexes) {
            try (index) {
                index.saveIfWorthwhile();
            }
        }
        indexes.clear();
    }
}
