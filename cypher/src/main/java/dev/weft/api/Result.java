package dev.weft.api;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.List;

/// A cursor over a statement's rows, which are computed as they are asked for.
///
/// A statement's writes are all done by the time that its result exists.
public interface Result extends AutoCloseable {
    List<String> columns();

    /// Moves to the next row. At the end it commits an auto-commit statement, and returns false.
    boolean next();

    /// Like [#next()], but hands the row's values to `sink`, which spares boxing them. [#get] does not have them then.
    default boolean next(RowSink sink) {
        if (!next()) {
            return false;
        }
        for (int column = 0; column < columns().size(); column++) {
            sink.value(get(column));
        }
        return true;
    }

    /// A value of the current row.
    @Nullable Object get(int column);

    /// Drops the remaining rows, and commits an auto-commit statement.
    Summary consume();

    /// Reads the remaining rows.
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

    /// Rolls back an auto-commit statement that has not committed.
    void abort();

    /// The same as [#consume], so that leaving a `try` block keeps a statement's writes.
    @Override
    default void close() {
        consume();
    }
}
