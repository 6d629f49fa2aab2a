package dev.weft.cypher.eval;

import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.batch.Evaluator;
import dev.weft.cypher.batch.RowNumbers;
import dev.weft.cypher.bound.Expr;
import dev.weft.engine.column.Column;
import dev.weft.engine.column.Copying;

import java.util.Arrays;
import java.util.List;

/// `[element IN list WHERE filter | result]`.
final class Comprehension implements Evaluator {
    private final Elements elements;
    private final RowFilter filter;
    private final Evaluator result;
    private final Batch passing;
    private final Column out;
    private int[] lengths = RowNumbers.none();

    Comprehension(Expr.Comprehension expr, ExpressionCompiler compiler, EvalContext context) {
        elements = new Elements(compiler.compile(expr.list()), expr.element(), context);
        Expr predicate = expr.filter();
        filter = compiler.compileFilter(predicate == null ? List.of() : List.of(predicate));
        result = compiler.compile(expr.result());
        passing = new Batch(context.slots());
        out = new Column(context.memory());
    }

    @Override
    public Column evaluate(Batch rows) {
        Column lists = elements.open(rows);
        out.clear();
        lengths = RowNumbers.reserve(lengths, rows.size());
        Arrays.fill(lengths, 0, rows.size(), 0);
        for (Batch batch = elements.next(); batch != null; batch = elements.next()) {
            collect(batch);
        }
        int start = 0;
        for (int row = 0; row < rows.size(); row++) {
            out.appendList(start, lengths[row]);
            start += lengths[row];
        }
        out.setNullsOf(lists);
        return out;
    }

    private void collect(Batch batch) {
        int count = filter.apply(batch);
        if (count == 0) {
            return;
        }
        int[] passed = filter.rows();
        Column values = result.evaluate(passing.select(batch, passed, count));
        Copying.appendAll(values, out.ownElements());
        for (int i = 0; i < count; i++) {
            lengths[elements.owner(passed[i])]++;
        }
    }
}
