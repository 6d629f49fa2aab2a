package dev.weft.cypher.eval;

import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.batch.Evaluator;
import dev.weft.cypher.function.Kernel;
import dev.weft.engine.column.Column;

/// A kernel, applied to the columns of its arguments.
final class Application implements Evaluator {
    final Kernel kernel;
    private final Evaluator[] arguments;
    private final Column[] columns;
    private final Column out;

    Application(Kernel kernel, Evaluator[] arguments, EvalContext context) {
        this.kernel = kernel;
        this.arguments = arguments;
        columns = new Column[arguments.length];
        out = context.scratch().column(context.memory());
    }

    @Override
    public Column evaluate(Batch rows) {
        evaluateArguments(rows);
        return apply(rows.size());
    }

    Column[] evaluateArguments(Batch rows) {
        for (int i = 0; i < arguments.length; i++) {
            columns[i] = arguments[i].evaluate(rows);
        }
        return columns;
    }

    /// Applies the kernel to the arguments last evaluated.
    Column apply(int rows) {
        kernel.apply(columns, rows, out);
        return out;
    }
}
