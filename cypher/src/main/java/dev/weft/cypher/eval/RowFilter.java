package dev.weft.cypher.eval;

import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.batch.Evaluator;

/// Finds the rows on which some predicates are all true. Each is evaluated only on the rows that have passed so far.
public final class RowFilter {
    private final Evaluator[] conjuncts;
    private final Selection passing;

    RowFilter(Evaluator[] conjuncts, EvalContext context) {
        this.conjuncts = conjuncts;
        passing = new Selection(context);
    }

    /// Returns how many rows pass.
    public int apply(Batch rows) {
        passing.selectAll(rows.size());
        for (int i = 0; i < conjuncts.length && !passing.isEmpty(); i++) {
            Batch candidates = passing.size() == rows.size() ? rows : passing.of(rows);
            passing.narrowTo(Truths.of(conjuncts[i].evaluate(candidates)).words());
        }
        return passing.size();
    }

    /// The numbers of the rows that last passed, ascending.
    public int[] rows() {
        return passing.rows();
    }
}
