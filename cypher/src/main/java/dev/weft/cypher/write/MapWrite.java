package dev.weft.cypher.write;

import dev.weft.api.Counter;
import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.batch.RowNumbers;
import dev.weft.cypher.bound.Change;
import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.plan.Mutations;
import dev.weft.engine.column.Column;
import dev.weft.engine.property.PropertyColumns;

import org.jspecify.annotations.Nullable;

import java.util.List;

/// `n = map` or `n += map`, with any written-out maps that are laid over it.
final class MapWrite extends Write {
    private final boolean countsEveryEntry;
    private final boolean replace;

    /// Whether the first change's count can be had from the store's, which is for the whole version.
    private final boolean countedByStore;

    /// Whether this is how an object mapper saves, from a map, in a statement that would not be run again. A SET of a
    /// named property is never so, because programs use one as a lock.
    private final boolean restating;

    private final PropertySource source;
    private final Overlay overlay;
    private final List<String> restoredKeys;
    private final Column oldValues = new Column();
    private final Column some = new Column();
    private int[] pieceRows = RowNumbers.none();

    MapWrite(List<Change> changes, Writing writing) {
        Change.SetProperties first = (Change.SetProperties) changes.getFirst();
        super(first, false, writing);
        this.countsEveryEntry = Mutations.countsEveryEntry(first);
        this.replace = first.replace();
        this.countedByStore = replace || (changes.size() == 1 && !countsEveryEntry);
        this.restating = !(first.map() instanceof Expr.MapOf) && writing.transaction().isPastFirstStatement();
        this.source = PropertySource.of(first.map(), writing);
        this.overlay = new Overlay(changes.subList(1, changes.size()), this::readKept, writing);
        this.restoredKeys = replace && first.map() instanceof Expr.MapOf kept ? keysBeyond(kept, changes) : List.of();
    }

    @Override
    void write(Batch rows, Column targets) {
        source.open(rows);
        for (int from = 0, to; from < rows.size(); from = to) {
            to = source.take(from);
            pieceRows = RowNumbers.consecutive(pieceRows, from, to - from);
            some.gather(targets, pieceRows, to - from);
            PropertyColumns columns = source.columns;
            long entries = columns.givenCount();
            long count = countedByStore ? countRestored() : countsEveryEntry ? entries : overlay.countChanges(columns);
            count += overlay.layOver(columns, rows);
            long changed = writing.writer().setProperties(some, columns, replace, restating);
            long overlaid = columns.givenCount() - entries;
            writing.counters().add(Counter.PROPERTIES_SET, count + (countedByStore ? changed - overlaid : 0));
        }
    }

    /// The keys that a replacement removes and a later change sets, both of which count.
    private static List<String> keysBeyond(Expr.MapOf kept, List<Change> changes) {
        return changes.stream()
                .skip(1)
                .flatMap(change -> ((Expr.MapOf) ((Change.SetProperties) change).map()).keys().stream())
                .filter(key -> !kept.keys().contains(key))
                .distinct()
                .toList();
    }

    /// What the first change leaves of a key that it doesn't name.
    private @Nullable Column readKept(int key) {
        return replace ? null : readOld(writing.writer().tokens().keys().name(key));
    }

    private Column readOld(String key) {
        writing.context().functions().graph().readProperty(some, key, oldValues);
        return oldValues;
    }

    private long countRestored() {
        long count = 0;
        for (int i = 0; i < restoredKeys.size(); i++) {
            count += some.size() - readOld(restoredKeys.get(i)).nullCount();
        }
        return count;
    }
}
