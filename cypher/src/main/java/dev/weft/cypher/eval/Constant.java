package dev.weft.cypher.eval;

import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.batch.Evaluator;
import dev.weft.cypher.batch.Scratch;
import dev.weft.engine.column.Column;

import org.jspecify.annotations.Nullable;

/// The same value for every row. Its column is filled again only when the number of rows changes.
final class Constant implements Evaluator {
    private final Evaluator source;
    private final Scratch scratch;
    private @Nullable Column single;
    private @Nullable Batch singleRow;
    private @Nullable Batch repeated;

    private Constant(Evaluator source, Scratch scratch) {
        this.scratch = scratch;
        this.source = source;
    }

    static Constant of(@Nullable Object value, Scratch scratch) {
        return new Constant(_ -> Column.of(value), scratch);
    }

    /// Evaluates `source`, which reads no variable, when the first row needs it: a failure may lie in a dead branch.
    static Constant from(Evaluator source, Scratch scratch) {
        return new Constant(source, scratch);
    }

    @Override
    public Column evaluate(Batch rows) {
        if (single == null) {
            single = source.evaluate(rows.size() == 1 ? rows : new Batch(0).reset(1));
        }
        if (rows.size() == 1) {
            return single;
        }
        if (singleRow == null || repeated == null) {
            singleRow = new Batch(1).reset(1);
            singleRow.put(0, single);
            repeated = new Batch(1, scratch);
        }
        if (repeated.size() != rows.size()) {
            repeated.repeat(singleRow, rows.size());
        }
        return repeated.column(0);
    }
}
