package dev.weft.cypher.session;

import static java.util.Objects.requireNonNull;

import dev.weft.api.Result;
import dev.weft.api.Row;
import dev.weft.api.Summary;
import dev.weft.api.wire.RowSink;
import dev.weft.api.wire.RowSource;

import org.jspecify.annotations.Nullable;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.stream.Stream;

/// A statement's rows: straight from the running query, or from a buffer once another statement has needed its place.
final class StreamingResult implements Result, RowSource {
    /// A result that is no longer or larger than this is computed at once.
    private static final int ROWS_AHEAD = 1000;

    /// Within what a statement may hold even when memory is full.
    private static final long BYTES_AHEAD = 512 << 10;

    private final OpenTransaction transaction;
    private final List<String> columns;
    private final Queue<@Nullable Object[]> buffered = new ArrayDeque<>(0);

    /// Counts the current row, or all that were buffered.
    private final @Nullable ResultValues values;

    private @Nullable RunningQuery query;
    private @Nullable Summary summary;
    private @Nullable Object @Nullable [] row;
    private boolean ended;
    private boolean closed;
    private boolean detached;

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
    public Stream<Row> stream() {
        requireUnread();
        return Result.super.stream();
    }

    @Override
    public Summary consume() {
        closed = true;
        return end();
    }

    @Override
    public void abort() {
        closed = true;
        transaction.resultAborted();
    }

    /// The failure that ended the transaction has been thrown once already, and must not hide behind a second one.
    @Override
    public void close() {
        closed = true;
        if (!transaction.isRolledBack()) {
            end();
        }
    }

    /// A second loop over a result would otherwise find it empty.
    void requireUnread() {
        if (ended) {
            throw new IllegalStateException(
                    "The result has been read or closed. Keep its rows in a list to use them again.");
        }
    }

    /// Runs the query to its end, and keeps its rows. The caller holds the transaction's lock.
    void buffer() {
        buffer(Integer.MAX_VALUE, Long.MAX_VALUE);
    }

    /// Like [#buffer()] for the first rows only. Returns whether there are no others.
    boolean readAhead() {
        buffer(ROWS_AHEAD, BYTES_AHEAD);
        return query == null;
    }

    /// The transaction has committed and all rows are buffered, so no other thread can touch them: they need no lock.
    void detach() {
        detached = true;
    }

    /// Frees the query, whose transaction is rolling back.
    void discard() {
        if (query != null) {
            query.close();
        }
    }

    private void buffer(int mostRows, long mostBytes) {
        while (query != null && buffered.size() <= mostRows && query.values.bytes() <= mostBytes) {
            @Nullable Object[] next = query.nextRow();
            if (next == null) {
                stop();
            } else {
                buffered.add(next);
            }
        }
    }

    private boolean advance(@Nullable RowSink sink) {
        if (closed) {
            throw new IllegalStateException("The result has been closed. Read its rows before closing it.");
        }
        if (detached) {
            ended = !takeRow(sink);
            return !ended;
        }
        transaction.enter();
        try {
            boolean found;
            try {
                found = takeRow(sink);
            } catch (RuntimeException | Error failure) {
                throw transaction.fail(failure);
            }
            if (!found) {
                end();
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

    private Summary end() {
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

    private void stop() {
        if (query != null) {
            transaction.requireOpen();
            summary = query.finish();
            query = null;
        }
    }
}
