package dev.weft.engine.value;

import org.jspecify.annotations.Nullable;

import java.util.AbstractList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.RandomAccess;

/// A long list that is a stretch of a larger one, so that slicing it, or adding to either end, need not copy it. Loops
/// that do so would otherwise take quadratic time.
///
/// A join leaves room at both ends of its result. The first join to that result takes the room, which no other list can
/// see; any later one copies. So no list ever changes.
public final class SharedList extends AbstractList<@Nullable Object> implements RandomAccess {
    /// Shorter lists are copied, which is as quick, and keeps nothing else alive.
    public static final int LONGEST_COPIED = 64;

    private static final int MOST_KEPT_PER_ELEMENT = 4;

    private final List<?> whole;
    private final int from;
    private final int size;

    /// 0 until it is known.
    private volatile long hash;

    /// How many elements its small slices have copied. Threads that race for it just copy a little more.
    private int copied;

    private SharedList(List<?> whole, int from, int size) {
        this.whole = whole;
        this.from = from;
        this.size = size;
    }

    /// The list, in a form that keeps its hash if it is long. Rows that carry it may be grouped by it again and again.
    public static List<?> of(List<?> list) {
        return list.size() <= LONGEST_COPIED ? list : new SharedList(list, 0, list.size());
    }

    /// The elements from `from` up to `to`.
    public static List<?> slice(List<?> list, int from, int to) {
        if (to - from <= LONGEST_COPIED || (list instanceof SharedList source && source.choosesToCopy(to - from))) {
            return of(Arrays.asList(list.subList(from, to).toArray()));
        }
        return list instanceof SharedList shared
                ? new SharedList(shared.whole, shared.from + from, to - from)
                : new SharedList(list, from, to - from);
    }

    /// The elements of `left`, and then those of `right`.
    public static List<?> join(List<?> left, List<?> right) {
        int size = left.size() + right.size();
        if (left instanceof SharedList first
                && first.whole instanceof Buffer buffer
                && buffer.tryAppend(first.from + first.size, right)) {
            return new SharedList(buffer, first.from, size);
        }
        if (right instanceof SharedList last
                && last.whole instanceof Buffer buffer
                && buffer.tryPrepend(left, last.from)) {
            return new SharedList(buffer, last.from - left.size(), size);
        }
        // Only a list that has grown before is likely to grow again.
        int room = left instanceof SharedList || right instanceof SharedList ? size / 4 : 0;
        @Nullable Object[] elements = new Object[room + size + room];
        copy(left, elements, room);
        copy(right, elements, room + left.size());
        return size <= LONGEST_COPIED
                ? Arrays.asList(elements)
                : new SharedList(new Buffer(elements, room, room + size), room, size);
    }

    /// All that it keeps alive, to be counted but not read.
    public List<?> whole() {
        return whole;
    }

    @Override
    public @Nullable Object get(int index) {
        int at = from + Objects.checkIndex(index, size);
        return whole instanceof Buffer buffer ? buffer.elements[at] : whole.get(at);
    }

    @Override
    public Iterator<@Nullable Object> iterator() {
        return new Iterator<>() {
            private int next;

            @Override
            public boolean hasNext() {
                return next < size;
            }

            @Override
            public @Nullable Object next() {
                if (!hasNext()) {
                    throw new NoSuchElementException();
                }
                return get(next++);
            }
        };
    }

    @Override
    public int size() {
        return size;
    }

    long hash() {
        if (hash == 0) {
            hash = Equality.hashElements(this);
        }
        return hash;
    }

    /// The first few of a huge list must not keep it alive. But once the copies are as large as it is, sharing is less.
    private boolean choosesToCopy(int elements) {
        boolean copies = elements <= whole.size() / MOST_KEPT_PER_ELEMENT && copied < size;
        copied += copies ? elements : 0;
        return copies;
    }

    private static void copy(List<?> list, @Nullable Object[] to, int at) {
        if (list instanceof SharedList shared && shared.whole instanceof Buffer buffer) {
            System.arraycopy(buffer.elements, shared.from, to, at, shared.size);
        } else {
            System.arraycopy(list.toArray(), 0, to, at, list.size());
        }
    }

    /// An array whose elements from `start` up to `end` belong to some list.
    private static final class Buffer extends AbstractList<@Nullable Object> {
        final @Nullable Object[] elements;
        private int start;
        private int end;

        Buffer(@Nullable Object[] elements, int start, int end) {
            this.elements = elements;
            this.start = start;
            this.end = end;
        }

        synchronized boolean tryAppend(int at, List<?> more) {
            boolean free = at == end && more.size() <= elements.length - end;
            if (free) {
                copy(more, elements, end);
                end += more.size();
            }
            return free;
        }

        synchronized boolean tryPrepend(List<?> more, int at) {
            boolean free = at == start && more.size() <= start;
            if (free) {
                start -= more.size();
                copy(more, elements, start);
            }
            return free;
        }

        @Override
        public @Nullable Object get(int index) {
            return elements[index];
        }

        @Override
        public int size() {
            return elements.length;
        }
    }
}
