package dev.weft.cypher.eval;

import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.batch.Evaluator;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;

import java.util.Arrays;

/// AND or OR, in three-valued logic.
final class Junction implements Evaluator {
    private final Evaluator[] operands;

    /// The truth value that settles a row: false for AND, true for OR.
    private final long decisive;

    private final Selection undecided;
    private final Column unknown = new Column();
    private final Column out = new Column();

    private Junction(Evaluator[] operands, long decisive, EvalContext context) {
        this.operands = operands;
        this.decisive = decisive;
        undecided = new Selection(context);
    }

    static Junction and(Evaluator[] operands, EvalContext context) {
        return new Junction(operands, 0, context);
    }

    static Junction or(Evaluator[] operands, EvalContext context) {
        return new Junction(operands, 1, context);
    }

    @Override
    public Column evaluate(Batch rows) {
        undecided.selectAll(rows.size());
        unknown.start(ColumnKind.BOOLEAN, rows.size());
        for (int i = 0; i < operands.length && !undecided.isEmpty(); i++) {
            decide(Truths.of(operands[i].evaluate(undecided.of(rows))));
        }
        long[] results = out.start(ColumnKind.BOOLEAN, rows.size());
        Arrays.fill(results, 0, rows.size(), decisive);
        for (int position = 0; position < undecided.size(); position++) {
            int row = undecided.row(position);
            if (unknown.isNull(row)) {
                out.setNull(row);
            } else {
                results[row] = 1 - decisive;
            }
        }
        return out;
    }

    private void decide(Column truths) {
        long[] words = truths.words();
        for (int position = 0; position < undecided.size(); position++) {
            int row = undecided.row(position);
            if (truths.isNull(position)) {
                unknown.setNull(row);
                undecided.keep(row);
            } else if (words[position] != decisive) {
                undecided.keep(row);
            }
        }
        undecided.narrow();
    }
}
