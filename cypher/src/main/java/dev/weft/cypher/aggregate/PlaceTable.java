package dev.weft.cypher.aggregate;

import dev.weft.cypher.batch.RowNumbers;
import dev.weft.engine.column.Column;
import dev.weft.engine.heap.Holding;
import dev.weft.engine.heap.Recycler;

import java.util.Arrays;

/// The groups of one key whose values lie in a [DenseRange], so that a lookup is one load from an array.
final class PlaceTable {
    private static final int PLACES_PER_GROUP = 8;

    private final Holding holding;
    private final Recycler recycler;
    private final DenseRange range = new DenseRange();

    /// For each place of the range, its group's number plus one.
    private int[] byPlace = RowNumbers.none();

    /// Of the rows last located.
    private int[] places = RowNumbers.none();

    PlaceTable(Holding holding, Recycler recycler) {
        this.holding = holding;
        this.recycler = recycler;
    }

    boolean isInUse() {
        return range.places() > 0;
    }

    /// Finds the place of each row, for the methods below, or returns false if one has none.
    boolean locate(Column key, int rows) {
        places = RowNumbers.reserve(places, rows);
        return range.locate(key, rows, places);
    }

    /// Sets the [#groupOf] each row, and returns whether they all have one.
    boolean findAll(int rows, int[] groups) {
        int missing = 0;
        for (int row = 0; row < rows; row++) {
            groups[row] = byPlace[places[row]] - 1;
            missing |= groups[row];
        }
        return missing >= 0;
    }

    /// Negative if it has none.
    int groupOf(int row) {
        return byPlace[places[row]] - 1;
    }

    void put(int row, int group) {
        byPlace[places[row]] = group + 1;
    }

    /// Starts over with a group for each row of `held`, and with places for a batch too. If the values are too far
    /// apart it returns false, and is no longer in use.
    boolean tryRebuild(Column held, Column key, int rows) {
        range.note(held, held.size());
        range.note(key, rows);
        if (!range.choose((long) PLACES_PER_GROUP * (held.size() + rows))) {
            return false;
        }
        int length = range.places() + 1;
        if (byPlace.length < length) {
            holding.grow((long) (Recycler.fit(length) - byPlace.length) * Integer.BYTES);
            recycler.giveBack(byPlace);
            byPlace = recycler.longer(RowNumbers.none(), length);
        } else {
            Arrays.fill(byPlace, 0, length, 0);
        }
        for (int group = 0; group < held.size(); group++) {
            byPlace[range.placeOf(held, group)] = group + 1;
        }
        return true;
    }

    void clear() {
        range.clear();
    }
}
