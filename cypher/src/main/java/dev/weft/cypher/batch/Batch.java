package dev.weft.cypher.batch;

import static java.util.Objects.requireNonNull;

import dev.weft.engine.column.Column;

import org.agrona.collections.Int2IntHashMap;
import org.jspecify.annotations.Nullable;

import java.util.Arrays;

/// Up to [Column#BATCH_ROWS] rows, as a column for each variable's slot.
public final class Batch {
    private static final int[] FIRST_ROW = new int[Column.BATCH_ROWS];
    private static final @Nullable Column[] NO_COLUMNS = {};
    private static final @Nullable Evaluator[] NOTHING_DEFERRED = {};

    /// A statement has batches for each of its steps. With an array of all its slots in each, a dump of a graph as one
    /// statement would take memory by the square of its length.
    private static final int MOST_DENSE_SLOTS = 1024;

    /// Where each slot that has been used is in the arrays. Null if each is at its own number.
    private final @Nullable Int2IntHashMap places;

    private @Nullable Column[] columns;
    private @Nullable Column[] gathered = NO_COLUMNS;
    private final Scratch scratch;
    private @Nullable Batch parent;
    private int @Nullable [] selection;
    private int size;
    private @Nullable Evaluator[] deferred = NOTHING_DEFERRED;

    public Batch(int slots) {
        this(slots, Scratch.NONE);
    }

    /// The columns that it gathers come from `scratch`.
    public Batch(int slots, Scratch scratch) {
        this.scratch = scratch;
        places = slots > MOST_DENSE_SLOTS ? new Int2IntHashMap(-1) : null;
        columns = new Column[places == null ? slots : 1];
    }

    public int size() {
        return size;
    }

    /// Starts over with `rows` rows and no columns.
    public Batch reset(int rows) {
        return derive(null, null, rows);
    }

    /// Starts over with all the rows and columns of `source`.
    public Batch extend(Batch source) {
        return derive(source, null, source.size);
    }

    /// Starts over with the first `count` of the given rows of `source`, which may repeat. `rows` is not copied.
    public Batch select(Batch source, int[] rows, int count) {
        return derive(source, isIdentity(rows, count, source.size) ? null : rows, count);
    }

    /// Starts over with the first row of `source`, `count` times.
    public Batch repeat(Batch source, int count) {
        return select(source, FIRST_ROW, count);
    }

    public void put(int slot, Column column) {
        int place = placeOf(slot);
        columns[place] = column;
    }

    /// Like [#put], for a column that is computed from this batch only if someone reads it.
    public void defer(int slot, Evaluator column) {
        int place = placeOf(slot);
        if (deferred.length == 0) {
            deferred = new Evaluator[columns.length];
        }
        deferred[place] = column;
    }

    /// Whether [#column] has anything for a slot.
    public boolean binds(int slot) {
        int place = places == null ? slot : places.get(slot);
        return (place >= 0 && (columns[place] != null || deferredAt(place) != null))
                || (parent != null && parent.binds(slot));
    }

    /// A column that was put in this batch, or in one that it derives from. The caller must not change it.
    public Column column(int slot) {
        int place = placeOf(slot);
        Column column = columns[place];
        if (column == null) {
            Evaluator maker = deferredAt(place);
            column = maker != null ? maker.evaluate(this) : inherit(slot, place);
            columns[place] = column;
        }
        return column;
    }

    private int placeOf(int slot) {
        return places == null ? slot : sparsePlaceOf(slot, places);
    }

    private int sparsePlaceOf(int slot, Int2IntHashMap used) {
        int place = used.computeIfAbsent(slot, (int _) -> used.size());
        if (place == columns.length) {
            columns = Arrays.copyOf(columns, 2 * place);
            gathered = Arrays.copyOf(gathered, 2 * gathered.length);
            deferred = Arrays.copyOf(deferred, 2 * deferred.length);
        }
        return place;
    }

    private @Nullable Evaluator deferredAt(int place) {
        return deferred.length == 0 ? null : deferred[place];
    }

    private Column inherit(int slot, int place) {
        Column source = requireNonNull(parent, "no operator has bound this variable").column(slot);
        if (selection == null) {
            return source;
        }
        if (gathered.length == 0) {
            gathered = new Column[columns.length];
        }
        Column column = gathered[place];
        if (column == null) {
            column = scratch.column();
            gathered[place] = column;
        }
        column.gather(source, selection, size);
        return column;
    }

    private Batch derive(@Nullable Batch source, int @Nullable [] rows, int count) {
        Arrays.fill(columns, null);
        Arrays.fill(deferred, null);
        parent = source;
        selection = rows;
        size = count;
        return this;
    }

    private static boolean isIdentity(int[] rows, int count, int sourceSize) {
        int row = 0;
        while (row < count && rows[row] == row) {
            row++;
        }
        return row == count && count == sourceSize;
    }
}
