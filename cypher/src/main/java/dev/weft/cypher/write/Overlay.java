package dev.weft.cypher.write;

import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.bound.Change;
import dev.weft.cypher.plan.Mutations;
import dev.weft.engine.column.Column;
import dev.weft.engine.property.PropertyColumns;

import java.util.List;

/// Lays the maps of later SET items over the columns that are about to be stored, which then are written once.
final class Overlay {
    private record Layer(PropertySource source, boolean replace, boolean countsEveryEntry) {}

    private final Layer[] layers;

    /// Each of the changes sets a map that is written out.
    Overlay(List<Change> changes, Writing writing) {
        layers = new Layer[changes.size()];
        for (int i = 0; i < layers.length; i++) {
            Change.SetProperties set = (Change.SetProperties) changes.get(i);
            layers[i] =
                    new Layer(PropertySource.of(set.map(), writing), set.replace(), Mutations.countsEveryEntry(set));
        }
    }

    /// Returns how many properties the items would have set or removed in entities that had just these columns.
    long layOver(PropertyColumns columns, Batch rows) {
        long count = 0;
        for (Layer layer : layers) {
            layer.source.open(rows);
            PropertyColumns given = layer.source.columns;
            count +=
                    layer.replace || layer.countsEveryEntry
                            ? (long) rows.size() * given.count()
                            : given.valueCount() + countNulled(columns, given);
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

    private static long countNulled(PropertyColumns before, PropertyColumns given) {
        long count = 0;
        for (int i = 0; i < given.count(); i++) {
            Column old = before.find(given.key(i));
            Column values = given.column(i);
            for (int row = 0; old != null && values.hasNulls() && row < values.size(); row++) {
                count += values.isNull(row) && !old.isNull(row) ? 1 : 0;
            }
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
