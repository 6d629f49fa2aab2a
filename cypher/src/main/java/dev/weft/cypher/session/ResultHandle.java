package dev.weft.cypher.session;

import dev.weft.api.Result;
import dev.weft.api.Row;
import dev.weft.api.Summary;
import dev.weft.api.wire.RowSink;
import dev.weft.api.wire.RowSource;

import org.jspecify.annotations.Nullable;

import java.lang.ref.Reference;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/// What a program holds of a long result. Nothing else refers to it strongly, so the garbage collector shows when the
/// program has forgotten the result, whose transaction can then end.
final class ResultHandle implements Result, RowSource {
    private final StreamingResult result;

    ResultHandle(StreamingResult result) {
        this.result = result;
    }

    @Override
    public List<String> columns() {
        return result.columns();
    }

    @Override
    public boolean next() {
        return keptDuring(StreamingResult::next);
    }

    @Override
    public boolean next(RowSink sink) {
        return keptDuring(rows -> rows.next(sink));
    }

    @Override
    public @Nullable Object get(int column) {
        return result.get(column);
    }

    @Override
    public Stream<Row> stream() {
        result.requireUnread();
        return Result.super.stream();
    }

    @Override
    public Summary consume() {
        return keptDuring(StreamingResult::consume);
    }

    @Override
    public void abort() {
        result.abort();
    }

    @Override
    public void close() {
        try {
            result.close();
        } finally {
            Reference.reachabilityFence(this);
        }
    }

    /// The handle must outlast the program's last call through it.
    private <T> T keptDuring(Function<StreamingResult, T> call) {
        try {
            return call.apply(result);
        } finally {
            Reference.reachabilityFence(this);
        }
    }
}
