package dev.weft.cypher.relational;

import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.batch.Operator;
import dev.weft.cypher.batch.Stage;
import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.eval.EvalContext;
import dev.weft.cypher.eval.ExpressionCompiler;
import dev.weft.cypher.eval.RowFilter;

import org.jspecify.annotations.Nullable;

import java.util.List;

/// Passes on the rows for which every predicate is true.
public final class Filter extends Stage {
    private final RowFilter filter;
    private final Batch out;

    public Filter(Operator input, List<Expr> predicates, EvalContext context) {
        super(input);
        filter = new ExpressionCompiler(context).compileFilter(predicates);
        out = new Batch(context.slots(), context.scratch());
    }

    @Override
    public @Nullable Batch next() {
        for (Batch rows = input.next(); rows != null; rows = input.next()) {
            int count = filter.apply(rows);
            if (count > 0) {
                return count == rows.size() ? rows : out.select(rows, filter.rows(), count);
            }
        }
        return null;
    }
}
