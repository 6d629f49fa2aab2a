package dev.weft.engine.search;

import dev.weft.engine.column.Column;
import dev.weft.engine.property.PropertyColumns;
import dev.weft.engine.record.Records;
import dev.weft.engine.schema.EntityKind;

import org.jspecify.annotations.Nullable;

import java.util.List;

/// The entities whose documents one transaction may have changed. Any of its threads may note them.
public final class Touches {
    private static final class Touched {
        final SearchIndex index;
        final IdSet byEarlierCommands = new IdSet();
        IdSet byThisCommand = new IdSet();

        // What the searchers of the transaction's two views have yet to hear of.
        IdSet newToLatest = new IdSet();
        IdSet newToBeforeCommand = new IdSet();

        Touched(SearchIndex index) {
            this.index = index;
        }

        void add(int id) {
            byThisCommand.add(id);
            newToLatest.add(id);
        }
    }

    private final List<Touched> indexes;

    Touches(List<SearchIndex> indexes) {
        this.indexes = indexes.stream().map(Touched::new).toList();
    }

    /// Wherever it is a parameter, `changed` is null if any key may change.
    public boolean concerns(EntityKind entity, @Nullable PropertyColumns changed) {
        return indexes.stream().anyMatch(touched -> touched.index.scope.dependsOn(entity, changed));
    }

    /// The versions are the new ones, or those that are about to be deleted or to lose a label.
    public synchronized void noteNodes(Records versions, @Nullable PropertyColumns changed) {
        for (Touched touched : indexes) {
            if (touched.index.scope.dependsOn(EntityKind.NODE, changed)) {
                touched.index.scope.pickNodes(versions, touched::add);
            }
        }
    }

    public synchronized void noteRelationships(Column relationships, @Nullable PropertyColumns changed) {
        for (Touched touched : indexes) {
            if (touched.index.scope.dependsOn(EntityKind.RELATIONSHIP, changed)) {
                touched.index.scope.pickRelationships(relationships, touched::add);
            }
        }
    }

    public synchronized void finishCommand() {
        for (Touched touched : indexes) {
            if (!touched.byThisCommand.isEmpty()) {
                touched.byEarlierCommands.addAll(touched.byThisCommand);
                touched.newToBeforeCommand.addAll(touched.byThisCommand);
                touched.byThisCommand = new IdSet();
            }
        }
    }

    /// Comes after the last command, and before any snapshot can have the commit.
    public void commit(long number) {
        for (Touched touched : indexes) {
            if (!touched.byEarlierCommands.isEmpty()) {
                touched.index.committed(number, touched.byEarlierCommands);
            }
        }
    }

    /// What has changed for one of the transaction's views since this was last called for it.
    synchronized IdSet takeNew(SearchIndex index, boolean latest) {
        Touched touched = indexes.stream().filter(each -> each.index.equals(index)).findAny().orElseThrow();
        IdSet taken = latest ? touched.newToLatest : touched.newToBeforeCommand;
        if (latest) {
            touched.newToLatest = new IdSet();
        } else {
            touched.newToBeforeCommand = new IdSet();
        }
        return taken;
    }
}
