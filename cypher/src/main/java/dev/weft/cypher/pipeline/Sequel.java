package dev.weft.cypher.pipeline;

import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.batch.Operator;
import dev.weft.cypher.batch.Stage;

import org.jspecify.annotations.Nullable;

/// Yields the rows of its input, but first runs another operator to its end, for what that leaves behind.
final class Sequel extends Stage {
    private final Operator first;
    private boolean ran;

    Sequel(Operator first, Operator input) {
        super(input);
        this.first = first;
    }

    @Override
    public @Nullable Batch next() {
        while (!ran) {
            ran = first.next() == null;
        }
        return input.next();
    }

    @Override
    public void close() {
        super.close();
        first.close();
    }
}
