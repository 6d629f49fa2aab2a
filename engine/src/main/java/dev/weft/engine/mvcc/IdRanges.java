package dev.weft.engine.mvcc;

import java.util.Arrays;
import java.util.function.IntConsumer;

/// A list of ids, kept as runs. Most have one run or none, and [Remains] may keep millions.
public final class IdRanges {
    interface Visitor {
        void visit(int from, int to);
    }

    private static final int[] NO_BOUNDS = {};

    private int[] bounds = NO_BOUNDS;
    private int size;
    private long count;

    public long count() {
        return count;
    }

    public void addAll(IdRanges other) {
        other.forEach(this::add);
    }

    /// Adds the ids from `from` up to but not including `to`.
    void add(int from, int to) {
        count += to - from;
        if (size > 0 && bounds[size - 1] == from) {
            bounds[size - 1] = to;
        } else if (from < to) {
            bounds = size < bounds.length ? bounds : Arrays.copyOf(bounds, Math.max(2, 2 * size));
            bounds[size++] = from;
            bounds[size++] = to;
        }
    }

    void forEach(Visitor visitor) {
        for (int i = 0; i < size; i += 2) {
            visitor.visit(bounds[i], bounds[i + 1]);
        }
    }

    void forEachIdBackwards(IntConsumer visitor) {
        for (int i = size - 2; i >= 0; i -= 2) {
            for (int id = bounds[i + 1] - 1; id >= bounds[i]; id--) {
                visitor.accept(id);
            }
        }
    }
}
