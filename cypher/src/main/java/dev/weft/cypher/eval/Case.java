package dev.weft.cypher.eval;

import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.batch.Evaluator;
import dev.weft.engine.column.Column;

import java.util.List;

/// The result of the first branch whose condition is true.
final class Case implements Evaluator {
    record Branch(Evaluator condition, Evaluator result) {}

    private final List<Branch> branches;
    private final Evaluator otherwise;
    private final Selection undecided;
    private final Selection taken;
    private final Patchwork results = new Patchwork();

    Case(List<Branch> branches, Evaluator otherwise, EvalContext context) {
        this.branches = branches;
        this.otherwise = otherwise;
        undecided = new Selection(context);
        taken = new Selection(context);
    }

    @Override
    public Column evaluate(Batch rows) {
        undecided.selectAll(rows.size());
        taken.selectAll(rows.size());
        results.start(rows.size());
        for (int i = 0; i < branches.size() && !undecided.isEmpty(); i++) {
            Branch branch = branches.get(i);
            split(Truths.of(branch.condition().evaluate(undecided.of(rows))).words());
            if (taken.size() == rows.size()) {
                return branch.result().evaluate(rows);
            }
            evaluateOn(taken, branch.result(), rows);
        }
        if (undecided.size() == rows.size()) {
            return otherwise.evaluate(rows);
        }
        evaluateOn(undecided, otherwise, rows);
        return results.finish();
    }

    private void split(long[] truths) {
        for (int position = 0; position < undecided.size(); position++) {
            (truths[position] != 0 ? taken : undecided).keep(undecided.row(position));
        }
        taken.narrow();
        undecided.narrow();
    }

    private void evaluateOn(Selection selection, Evaluator result, Batch rows) {
        if (!selection.isEmpty()) {
            results.setAll(selection, result.evaluate(selection.of(rows)));
        }
    }
}
