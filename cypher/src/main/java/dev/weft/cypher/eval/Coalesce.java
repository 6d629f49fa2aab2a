package dev.weft.cypher.eval;

import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.batch.Evaluator;
import dev.weft.engine.column.Column;

/// The first operand that is not null.
final class Coalesce implements Evaluator {
    private final Evaluator[] operands;
    private final Selection missing;
    private final Patchwork results = new Patchwork();

    Coalesce(Evaluator[] operands, EvalContext context) {
        this.operands = operands;
        missing = new Selection(context);
    }

    @Override
    public Column evaluate(Batch rows) {
        Column first = operands[0].evaluate(rows);
        if (!first.hasNulls()) {
            return first;
        }
        missing.selectAll(rows.size());
        results.start(rows.size());
        take(first);
        for (int i = 1; i < operands.length && !missing.isEmpty(); i++) {
            take(operands[i].evaluate(missing.of(rows)));
        }
        return results.finish();
    }

    private void take(Column values) {
        for (int position = 0; position < missing.size(); position++) {
            int row = missing.row(position);
            if (values.isNull(position)) {
                missing.keep(row);
            } else {
                results.set(row, values, position);
            }
        }
        missing.narrow();
    }
}
