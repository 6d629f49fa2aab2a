package dev.weft.cypher.eval;

import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.batch.Evaluator;
import dev.weft.cypher.batch.RowNumbers;
import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.function.text.Accumulators;
import dev.weft.engine.column.Column;

/// `reduce(accumulator = initial, element IN list | step)`.
final class Reduction implements Evaluator {
    private final int accumulatorSlot;
    private final Evaluator initial;
    private final Lockstep lockstep;
    private final Evaluator step;
    private final Patchwork results = new Patchwork();

    private final Accumulators accumulators;
    private int[] positions = RowNumbers.none();

    Reduction(Expr.Reduce expr, ExpressionCompiler compiler, EvalContext context) {
        accumulatorSlot = expr.accumulator().slot();
        initial = compiler.compile(expr.initial());
        lockstep = new Lockstep(compiler.compile(expr.list()), expr.element(), context);
        accumulators = new Accumulators(context.memory());
        step = new ExpressionCompiler(context, accumulators).compile(expr.step());
    }

    @Override
    public Column evaluate(Batch rows) {
        Column lists = lockstep.open(rows);
        results.start(rows.size());
        carry(initial.evaluate(rows));
        while (!lockstep.walking().isEmpty()) {
            Batch scope = lockstep.step(rows);
            scope.put(accumulatorSlot, accumulators.values());
            carry(step.evaluate(scope));
        }
        Column out = results.finish();
        out.setNullsOf(lists);
        return out;
    }

    /// Makes each value the next accumulator of its row, or the row's result if its list has ended.
    private void carry(Column values) {
        Selection walking = lockstep.walking();
        positions = RowNumbers.reserve(positions, walking.size());
        int count = 0;
        for (int position = 0; position < walking.size(); position++) {
            int row = walking.row(position);
            if (lockstep.hasNext(row)) {
                positions[count++] = position;
                walking.keep(row);
            } else {
                results.set(row, values, position);
            }
        }
        walking.narrow();
        accumulators.set(values, positions, count);
    }
}
