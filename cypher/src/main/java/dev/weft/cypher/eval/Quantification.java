package dev.weft.cypher.eval;

import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.batch.Evaluator;
import dev.weft.cypher.batch.RowNumbers;
import dev.weft.cypher.bound.Expr;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.ColumnKind;

import java.util.Arrays;

/// `all`, `any`, `none` and `single`. A row stops at the element that settles it.
final class Quantification implements Evaluator {
    private final Expr.Quantifier quantifier;
    private final Lockstep lockstep;
    private final Evaluator predicate;

    /// For each row, the elements that were false for `all`, and otherwise those that were true.
    private int[] hits = RowNumbers.none();

    private int[] unknowns = RowNumbers.none();
    private final Column out = new Column();

    Quantification(Expr.Quantified expr, ExpressionCompiler compiler, EvalContext context) {
        quantifier = expr.quantifier();
        lockstep = new Lockstep(compiler.compile(expr.list()), expr.element(), context);
        predicate = compiler.compile(expr.predicate());
    }

    @Override
    public Column evaluate(Batch rows) {
        Column lists = lockstep.open(rows);
        hits = RowNumbers.reserve(hits, rows.size());
        unknowns = RowNumbers.reserve(unknowns, rows.size());
        Arrays.fill(hits, 0, rows.size(), 0);
        Arrays.fill(unknowns, 0, rows.size(), 0);
        while (keepUnsettled()) {
            count(Truths.of(predicate.evaluate(lockstep.step(rows))));
        }
        long[] verdicts = out.start(ColumnKind.BOOLEAN, rows.size());
        int hitsIfTrue = quantifier == Expr.Quantifier.ALL || quantifier == Expr.Quantifier.NONE ? 0 : 1;
        for (int row = 0; row < rows.size(); row++) {
            verdicts[row] = hits[row] == hitsIfTrue ? 1 : 0;
            if (unknowns[row] > 0 && !isSettled(row)) {
                out.setNull(row);
            }
        }
        out.setNullsOf(lists);
        return out;
    }

    private boolean keepUnsettled() {
        Selection walking = lockstep.walking();
        for (int position = 0; position < walking.size(); position++) {
            int row = walking.row(position);
            if (lockstep.hasNext(row) && !isSettled(row)) {
                walking.keep(row);
            }
        }
        walking.narrow();
        return !walking.isEmpty();
    }

    private void count(Column truths) {
        long hit = quantifier == Expr.Quantifier.ALL ? 0 : 1;
        Selection walking = lockstep.walking();
        for (int position = 0; position < walking.size(); position++) {
            if (truths.isNull(position)) {
                unknowns[walking.row(position)]++;
            } else if (truths.words()[position] == hit) {
                hits[walking.row(position)]++;
            }
        }
    }

    private boolean isSettled(int row) {
        return hits[row] > (quantifier == Expr.Quantifier.SINGLE ? 1 : 0);
    }
}
