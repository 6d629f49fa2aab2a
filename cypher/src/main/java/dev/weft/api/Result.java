package dev.weft.api;

import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.Consumer;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/// A statement's rows, which are computed as they are asked for, and can be read once: with a `for` loop, as a
/// [#stream], all at once, or by moving a cursor with [#next].
///
/// A statement's writes are all done by the time that its result exists, and so are its first 1,000 rows. So only a
/// longer result that is left half read needs to be closed. If it is not, it is freed once it is garbage.
public interface Result extends Iterable<Row>, AutoCloseable {
    List<String> columns();

    /// Moves to the next row. At the end it frees the result, and returns false.
    boolean next();

    /// A value of the current row. The first column is 0.
    @Nullable Object get(int column);

    /// The current row.
    default Row row() {
        return new Row(new Header(columns()), this);
    }

    /// The remaining rows.
    @Override
    default Iterator<Row> iterator() {
        return stream().iterator();
    }

    /// The remaining rows. Closing the stream closes the result.
    default Stream<Row> stream() {
        var header = new Header(columns());
        var rows =
                new Spliterators.AbstractSpliterator<Row>(Long.MAX_VALUE, Spliterator.ORDERED | Spliterator.NONNULL) {
                    @Override
                    public boolean tryAdvance(Consumer<? super Row> action) {
                        boolean found = next();
                        if (found) {
                            action.accept(new Row(header, Result.this));
                        }
                        return found;
                    }
                };
        return StreamSupport.stream(rows, false).onClose(this::close);
    }

    /// The only row. It fails if there is none, or more than one.
    default Row single() {
        Row only = next() ? row() : null;
        if (only == null || next()) {
            close();
            throw new WeftException(
                    ErrorCode.ARGUMENT,
                    "Expected one row, but the result has %s.".formatted(only == null ? "none" : "more"));
        }
        return only;
    }

    /// The only row, converted by [Row#as].
    default <T> T single(Class<T> type) {
        return single().as(type);
    }

    /// The remaining rows, each converted by [Row#as].
    default <T> List<T> list(Class<T> type) {
        try (Stream<Row> rows = stream()) {
            return rows.map(row -> row.as(type)).toList();
        }
    }

    /// The remaining rows, each as a list of its values.
    default List<List<@Nullable Object>> rows() {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        while (next()) {
            List<@Nullable Object> row = new ArrayList<>();
            for (int column = 0; column < columns().size(); column++) {
                row.add(get(column));
            }
            rows.add(row);
        }
        return rows;
    }

    /// Drops the remaining rows, and tells what the statement did.
    Summary consume();

    /// Drops the remaining rows, and rolls back an auto-commit statement that has not committed. One that writes has,
    /// unless it was run with [TransactionOptions#commitsWhenRead].
    void abort();

    /// The same as [#consume], so that leaving a `try` block keeps a statement's writes.
    @Override
    default void close() {
        consume();
    }
}
