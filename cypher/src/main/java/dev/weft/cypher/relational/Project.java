package dev.weft.cypher.relational;

import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.batch.Evaluator;
import dev.weft.cypher.batch.Operator;
import dev.weft.cypher.batch.Stage;
import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.bound.Step;
import dev.weft.cypher.eval.EvalContext;
import dev.weft.cypher.eval.ExpressionCompiler;

import org.jspecify.annotations.Nullable;

import java.util.List;

/// Adds computed variables. Each may use those before it.
public final class Project extends Stage {
    private final List<Step.Assignment> assignments;
    private final Evaluator[] values;
    private final boolean readsLate;
    private final Batch out;

    public Project(Operator input, List<Step.Assignment> assignments, EvalContext context) {
        this(input, assignments, false, context);
    }

    /// With `readsLate`, a property is read only for the batches in which the next operator asks for it.
    public Project(Operator input, List<Step.Assignment> assignments, boolean readsLate, EvalContext context) {
        super(input);
        this.readsLate = readsLate;
        this.assignments = assignments;
        ExpressionCompiler compiler = new ExpressionCompiler(context);
        values = new Evaluator[assignments.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = compiler.compile(assignments.get(i).value());
        }
        out = new Batch(context.slots());
    }

    @Override
    public @Nullable Batch next() {
        Batch rows = input.next();
        if (rows == null) {
            return null;
        }
        out.extend(rows);
        for (int i = 0; i < values.length; i++) {
            Step.Assignment assignment = assignments.get(i);
            if (readsLate && assignment.value() instanceof Expr.Property(Expr.Ref _, _)) {
                out.defer(assignment.target().slot(), values[i]);
            } else {
                out.put(assignment.target().slot(), values[i].evaluate(out));
            }
        }
        return out;
    }
}
