package dev.weft.cypher.relational;

import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.batch.Evaluator;
import dev.weft.cypher.batch.RowNumbers;
import dev.weft.cypher.bound.Variable;
import dev.weft.cypher.eval.EvalContext;
import dev.weft.engine.column.Column;

import java.util.Arrays;
import java.util.List;

/// Evaluates a costly expression once for each run of rows that agree on what it reads. After a hop from a hub, a
/// subquery on the hub would otherwise cost the square of its degree.
public final class OncePerRun implements Evaluator {
    private final Evaluator costly;
    private final Runs runs;
    private final Batch firsts;
    private final Column out = new Column();
    private int[] runOfRow = RowNumbers.none();

    /// `costly` must depend on nothing but the `inputs` and the graph.
    public OncePerRun(Evaluator costly, List<Variable> inputs, EvalContext context) {
        this.costly = costly;
        runs = new Runs(inputs);
        firsts = new Batch(context.slots());
    }

    @Override
    public Column evaluate(Batch rows) {
        int count = runs.find(rows);
        if (count == rows.size()) {
            return costly.evaluate(rows);
        }
        int[] firstRows = runs.firstRows();
        runOfRow = RowNumbers.reserve(runOfRow, rows.size());
        for (int run = 0; run < count; run++) {
            Arrays.fill(runOfRow, firstRows[run], firstRows[run + 1], run);
        }
        out.gather(costly.evaluate(firsts.select(rows, firstRows, count)), runOfRow, rows.size());
        return out;
    }
}
