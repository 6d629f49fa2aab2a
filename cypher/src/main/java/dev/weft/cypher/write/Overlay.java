package dev.weft.cypher.write;

import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.bound.Change;
import dev.weft.cypher.plan.Mutations;
import dev.weft.engine.column.Column;
import dev.weft.engine.property.PropertyColumns;

import org.jspecify.annotations.Nullable;

import java.util.List;
import java.util.function.IntFunction;

/// Lays the maps of later SET items over the columns that are about to be stored, which then are written once.
final class Overlay {
    private record Layer(PropertySource source, boolean replace, boolean countsEveryEntry) {}

    private static final PropertyColumns NO_COLUMNS = new PropertyColumns();

    private final Layer[] layers;
    private final IntFunction<@Nullable Column> beneath;

    /// Each of the changes sets a map that is written out.
    ///
    /// @param beneath the values that the entities have for a key that no column covers, or null if they have none
    Overlay(List<Change> changes, IntFunction<@Nullable Column> beneath, Writing writing) {
        this.beneath = beneath;
        layers = new Layer[changes.size()];
        for (int i = 0; i < layers.length; i++) {
            Change.SetProperties set = (Change.SetProperties) changes.get(i);
            layers[i] =
                    new Layer(PropertySource.of(set.map(), writing), set.replace(), Mutations.countsEveryEntry(set));
        }
    }

    /// How many properties the columns set or remove, before anything is laid over them.
    long countChanges(PropertyColumns columns) {
        return countChanges(NO_COLUMNS, columns);
    }

    /// Returns how many properties the items would have set or removed, had the columns been stored first.
    long layOver(PropertyColumns columns, Batch rows) {
        long count = 0;
        for (Layer layer : layers) {
            layer.source.open(rows);
            PropertyColumns given = layer.source.columns;
            count +=
                    layer.replace || layer.countsEveryEntry
                            ? (long) rows.size() * given.count()
                            : countChanges(columns, given);
            if (layer.replace) {
                count += countLeftOut(columns, given);
                columns.clear();
            }
            for (int i = 0; i < given.count(); i++) {
                columns.put(given.key(i), given.column(i));
            }
        }
        return count;
    }

    private long countChanges(PropertyColumns before, PropertyColumns given) {
        long count = given.valueCount();
        for (int i = 0; i < given.count(); i++) {
            if (given.column(i).hasNulls()) {
                Column old = before.find(given.key(i));
                count += countNulled(old != null ? old : beneath.apply(given.key(i)), given.column(i));
            }
        }
        return count;
    }

    private static long countNulled(@Nullable Column old, Column values) {
        long count = 0;
        for (int row = 0; old != null && row < values.size(); row++) {
            count += values.isNull(row) && !old.isNull(row) ? 1 : 0;
        }
        return count;
    }

    private static long countLeftOut(PropertyColumns before, PropertyColumns given) {
        long count = 0;
        for (int i = 0; i < before.count(); i++) {
            if (given.find(before.key(i)) == null) {
                count += before.column(i).size() - before.column(i).nullCount();
            }
        }
        return count;
    }
}
