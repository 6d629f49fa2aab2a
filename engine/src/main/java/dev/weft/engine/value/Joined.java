package dev.weft.engine.value;

import java.util.AbstractList;
import java.util.List;
import java.util.Objects;

/// A few lists, read as one.
final class Joined<T> extends AbstractList<T> {
    final List<List<T>> parts;
    private final int size;

    Joined(List<List<T>> parts) {
        this.parts = parts;
        size = parts.stream().mapToInt(List::size).sum();
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public T get(int index) {
        int left = Objects.checkIndex(index, size);
        int part = 0;
        while (left >= parts.get(part).size()) {
            left -= parts.get(part++).size();
        }
        return parts.get(part).get(left);
    }
}
