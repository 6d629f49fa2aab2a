package dev.weft.cypher.session;

import static java.util.Objects.requireNonNull;

import dev.weft.api.Result;
import dev.weft.api.Summary;
import dev.weft.api.wire.RowSink;
import dev.weft.api.wire.RowSource;

import org.jspecify.annotations.Nullable;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;

/// A statement's rows: straight from the running query, or from a buffer once another statement has needed its place.
final class StreamingResult implements Result, RowSource {
    private final OpenTransaction transaction;
    private final List<String> columns;
    private final Queue<@Nullable Object[]> buffered = new ArrayDeque<>(0);

    /// Counts the current row, or all that were buffered.
    private final @Nullable ResultValues values;

    private @Nullable RunningQuery query;
    private @Nullable Summary summary;
    private @Nullable Object @Nullable [] row;
    private boolean ended;

    StreamingResult(OpenTransaction transaction, List<String> columns, RunningQuery query) {
        this.transaction = transaction;
        this.columns = columns;
        this.query = query;
        this.values = query.values;
    }

    /// For a statement that has no rows.
    StreamingResult(OpenTransaction transaction, List<String> columns, Summary summary) {
        this.transaction = transaction;
        this.columns = columns;
        this.summary = summary;
        this.values = null;
    }

    @Override
    public List<String> columns() {
        return columns;
    }

    @Override
    public boolean next() {
        return advance(null);
    }

    @Override
    public boolean next(RowSink sink) {
        return advance(sink);
    }

    @Override
    public @Nullable Object get(int column) {
        if (row == null) {
            throw new IllegalStateException("There is no current row. Call next() first.");
        }
        return row[column];
    }

    @Override
    public Summary consume() {
        transaction.enter();
        try {
            buffered.clear();
            if (values != null) {
                values.release();
            }
            if (!ended) {
                try {
                    stop();
                    transaction.resultEnded(this);
                } catch (RuntimeException | Error failure) {
                    throw transaction.fail(failure);
                }
                ended = true;
            }
            return requireNonNull(summary);
        } finally {
            transaction.leave();
        }
    }

    @Override
    public void abort() {
        transaction.resultAborted();
    }

    /// The failure that ended the transaction has been thrown once already, and must not hide behind a second one.
    @Override
    public void close() {
        if (!transaction.isRolledBack()) {
            consume();
        }
    }

    /// Runs the query to its end, and keeps its rows. The caller holds the transaction's lock.
    void buffer() {
        if (query != null) {
            for (@Nullable Object[] next = query.nextRow(); next != null; next = query.nextRow()) {
                buffered.add(next);
            }
            stop();
        }
    }

    /// Frees the query, whose transaction is rolling back.
    void discard() {
        if (query != null) {
            query.close();
        }
    }

    private boolean advance(@Nullable RowSink sink) {
        transaction.enter();
        try {
            boolean found;
            try {
                found = takeRow(sink);
            } catch (RuntimeException | Error failure) {
                throw transaction.fail(failure);
            }
            if (!found) {
                consume();
            }
            return found;
        } finally {
            transaction.leave();
        }
    }

    private boolean takeRow(@Nullable RowSink sink) {
        row = buffered.poll();
        if (row == null && query != null) {
            transaction.requireOpen();
            query.values.release();
            if (sink != null) {
                return query.sendRow(sink);
            }
            row = query.nextRow();
        } else if (row != null && sink != null) {
            Arrays.asList(row).forEach(sink::value);
        }
        return row != null;
    }

    private void stop() {
        if (query != null) {
            transaction.requireOpen();
            summary = query.finish();
            query = null;
        }
    }
}
