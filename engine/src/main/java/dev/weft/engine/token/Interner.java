package dev.weft.engine.token;

import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/// Numbers values from 0, in the order that they are first seen. Reading takes no lock.
public final class Interner<T> {
    /// The number of a value that has none.
    public static final int ABSENT = -1;

    private final Map<T, Integer> numbers = new ConcurrentHashMap<>();
    private final Consumer<T> onNew;
    private volatile Object[] values = new Object[16];

    /// `onNew` is told of a value before it gets a number, and may throw.
    public Interner(Consumer<T> onNew) {
        this.onNew = onNew;
    }

    public int find(T value) {
        return numbers.getOrDefault(value, ABSENT);
    }

    /// The value's number, or [#ABSENT] if it is new and there are `limit` already.
    public int intern(T value, int limit) {
        int number = find(value);
        return number != ABSENT ? number : add(value, limit);
    }

    /// Counts every number that anyone has been given.
    public synchronized int size() {
        return numbers.size();
    }

    @SuppressWarnings("unchecked")
    public T get(int number) {
        return (T) values[number];
    }

    private synchronized int add(T value, int limit) {
        int number = numbers.size();
        if (number >= limit || numbers.containsKey(value)) {
            return find(value);
        }
        onNew.accept(value);
        Object[] grown = number < values.length ? values : Arrays.copyOf(values, 2 * number);
        grown[number] = value;
        values = grown;
        numbers.put(value, number);
        return number;
    }
}
