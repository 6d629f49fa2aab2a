package dev.weft.cypher.relational;

import dev.weft.cypher.aggregate.DistinctRows;
import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.batch.Operator;
import dev.weft.cypher.batch.Stage;
import dev.weft.cypher.bound.Variable;
import dev.weft.cypher.eval.EvalContext;
import dev.weft.engine.column.Column;

import org.jspecify.annotations.Nullable;

import java.util.List;

/// Passes on the first row of each group, with all its variables, as soon as it arrives.
public final class Distinct extends Stage {
    private final List<Variable> keyVariables;
    private final Column[] keys;
    private final DistinctRows seen;
    private final Batch out;

    public Distinct(Operator input, List<Variable> keys, EvalContext context) {
        this(input, keys, DistinctRows.alone(keys.size(), context), context);
    }

    public Distinct(Operator input, List<Variable> keys, DistinctRows seen, EvalContext context) {
        super(input);
        keyVariables = keys;
        this.keys = new Column[keys.size()];
        this.seen = seen;
        out = new Batch(context.slots());
    }

    @Override
    public @Nullable Batch next() {
        for (Batch rows = input.next(); rows != null; rows = input.next()) {
            for (int key = 0; key < keys.length; key++) {
                keys[key] = rows.column(keyVariables.get(key).slot());
            }
            int count = seen.add(keys, rows.size());
            if (count > 0) {
                return out.select(rows, seen.rows(), count);
            }
        }
        reset();
        return null;
    }

    @Override
    protected void reset() {
        seen.clear();
    }
}
