package dev.weft.cypher.read;

import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.batch.Evaluator;
import dev.weft.cypher.batch.Operator;
import dev.weft.cypher.bound.Variable;
import dev.weft.cypher.eval.EvalContext;
import dev.weft.cypher.plan.Op;
import dev.weft.engine.adjacency.Expansion;
import dev.weft.engine.column.Column;

import java.util.List;

/// Follows one relationship from a node of each row.
public final class Expand extends Joining {
    private final Op.Expand op;
    private final Expansion expansion;
    private final Evaluator relationships;
    private final Column[] taken;

    public Expand(Operator input, Op.Expand op, Expansion expansion, EvalContext context) {
        super(input, expansion, op.to(), context);
        this.op = op;
        this.expansion = expansion;
        relationships = _ -> expansion.relationships();
        taken = new Column[op.taken().size()];
    }

    /// Fills `columns` with those of some variables, and returns it.
    static Column[] columnsOf(Batch batch, List<Variable> variables, Column[] columns) {
        for (int i = 0; i < columns.length; i++) {
            columns[i] = batch.column(variables.get(i).slot());
        }
        return columns;
    }

    @Override
    void open(Batch batch) {
        expansion.open(
                batch.column(op.from().slot()),
                op.into() ? batch.column(op.to().slot()) : null,
                columnsOf(batch, op.taken(), taken));
    }

    @Override
    void complete(Batch joined) {
        joined.defer(op.relationship().slot(), relationships);
    }
}
