package dev.weft.cypher.function.list;

import dev.weft.cypher.function.Sizes;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.value.ComputedList;

import java.util.AbstractList;
import java.util.Objects;
import java.util.RandomAccess;

/// What `range()` returns: a list that computes its elements, and so takes no memory however long it is.
///
/// It may be longer than a `List` can say, and then [#size] refuses. UNWIND should test for this class and count from 0
/// to [#longSize] through [#longAt], which also saves boxing.
public final class IntegerRange extends AbstractList<Long> implements RandomAccess, ComputedList {
    private final long first;
    private final long step;
    private final long count;

    private IntegerRange(long first, long step, long count) {
        this.first = first;
        this.step = step;
        this.count = count;
    }

    static IntegerRange inclusive(long first, long last, long step) {
        if (step == 0) {
            throw new WeftException(ErrorCode.ARGUMENT, "The step of range() cannot be zero.");
        }
        if (step > 0 ? last < first : last > first) {
            return new IntegerRange(first, step, 0);
        }
        // Read as unsigned, the distance and the stride are right even where they overflow.
        long steps = Long.divideUnsigned(step > 0 ? last - first : first - last, step > 0 ? step : -step);
        if (steps < 0 || steps == Long.MAX_VALUE) {
            throw new WeftException(ErrorCode.ARGUMENT, "The range has more elements than an INTEGER can count.");
        }
        return new IntegerRange(first, step, steps + 1);
    }

    public long longSize() {
        return count;
    }

    public long longAt(long index) {
        return first + Objects.checkIndex(index, count) * step;
    }

    /// Writes `length` elements, from the one at `index` on.
    public void copy(long index, int length, long[] to, int at) {
        long start = first + Objects.checkFromIndexSize(index, length, count) * step;
        for (int i = 0; i < length; i++) {
            to[at + i] = start + i * step;
        }
    }

    @Override
    public Long get(int index) {
        return longAt(index);
    }

    @Override
    public int size() {
        if (count > Integer.MAX_VALUE) {
            throw Sizes.listTooLong(count);
        }
        return (int) count;
    }

    @Override
    public boolean isEmpty() {
        return count == 0;
    }

    /// Copying a list goes through here.
    @Override
    public Object[] toArray() {
        Sizes.checkList(count);
        return super.toArray();
    }

    IntegerRange slice(long from, long to) {
        return new IntegerRange(first + from * step, step, to - from);
    }

    boolean includes(long value) {
        if (count == 0) {
            return false;
        }
        long last = longAt(count - 1);
        return value >= Math.min(first, last)
                && value <= Math.max(first, last)
                && Math.floorMod(value, step) == Math.floorMod(first, step);
    }
}
