package dev.weft.engine.column;

import dev.weft.engine.value.ArrayMap;
import dev.weft.engine.value.MapKeys;
import dev.weft.engine.value.SharedList;

import org.jspecify.annotations.Nullable;

import java.util.Arrays;
import java.util.Map;

/// The elements of a column's lists, end to end. Each list is a [Slice] of them. With [#keys], they are the values of
/// maps, such as the rows of a file.
///
/// Rows often share a list, as after UNWIND. So that it does not then cost its length for every row, a list is copied
/// only for the first of a run of rows, and boxed only once for them all. Threads that only read may race for the
/// fields that see to this: they would just save less.
final class ListElements {
    private static final long NO_LIST = -1;

    final Column values;

    /// In order, each with its place in a slice.
    @Nullable Map<String, Integer> keys;

    private @Nullable MapKeys boxedKeys;
    private @Nullable Boxed lastBoxed;
    private long lastCopied = NO_LIST;

    ListElements(Column values) {
        this.values = values;
    }

    void clear() {
        values.clear();
        keys = null;
        boxedKeys = null;
        lastBoxed = null;
        lastCopied = NO_LIST;
    }

    Object box(long slice) {
        Boxed boxed = lastBoxed;
        if (boxed == null || boxed.slice() != slice) {
            @Nullable Object[] elements = new Object[Slice.length(slice)];
            for (int i = 0; i < elements.length; i++) {
                elements[i] = values.get(Slice.start(slice) + i);
            }
            boxed = new Boxed(slice, keys == null ? SharedList.of(Arrays.asList(elements)) : toMap(keys, elements));
            lastBoxed = boxed;
        }
        return boxed.value();
    }

    /// Appends a list to `to`, as elements or else boxed.
    void appendTo(Column to, long slice) {
        if (to.kind() == ColumnKind.NULL) {
            to.nameElements(keys);
        }
        boolean repeats = slice == lastCopied && Slice.length(slice) > 0;
        if (repeats || Slice.length(slice) > Column.LONGEST_COPIED_LIST || !to.takesElements(keys)) {
            to.append(box(slice));
            return;
        }
        lastCopied = slice;
        Column elements = to.ownElements();
        int start = elements.size();
        Copying.appendRange(values, Slice.start(slice), Slice.length(slice), elements);
        to.appendList(start, Slice.length(slice));
    }

    private ArrayMap toMap(Map<String, Integer> places, @Nullable Object[] elements) {
        MapKeys names = boxedKeys;
        if (names == null) {
            names = new MapKeys(places.keySet());
            boxedKeys = names;
        }
        @Nullable Object[] inOrder = new Object[places.size()];
        int size = 0;
        for (int place : places.values()) {
            inOrder[size++] = elements[place];
        }
        return new ArrayMap(names, inOrder);
    }
}
