package dev.weft.cypher.read;

import dev.weft.cypher.batch.Batch;
import dev.weft.cypher.batch.Evaluator;
import dev.weft.cypher.batch.Operator;
import dev.weft.cypher.batch.RowNumbers;
import dev.weft.cypher.batch.Stage;
import dev.weft.cypher.bound.Step;
import dev.weft.cypher.eval.EvalContext;
import dev.weft.cypher.eval.ExpressionCompiler;
import dev.weft.cypher.procedure.Procedure;
import dev.weft.cypher.procedure.ProcedureContext;
import dev.weft.cypher.security.Access;
import dev.weft.engine.column.Column;
import dev.weft.engine.graph.GraphTransaction;
import dev.weft.engine.graph.GraphView;
import dev.weft.engine.heap.Holding;
import dev.weft.engine.work.Cancellation;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;

/// Calls a procedure for each row, and joins the row to what it returns.
public final class ProcedureCall extends Stage {
    private final Step.CallProcedure step;
    private final ProcedureContext procedureContext;
    private final Cancellation cancellation;
    private final List<Evaluator> evaluators;
    private final List<Column> arguments = new ArrayList<>();
    private final List<Column> outputs = new ArrayList<>();
    private final Batch out;
    private int[] owners = RowNumbers.none();
    private @Nullable Batch rows;
    private int nextRow;

    /// What is left of the call for the row before `nextRow`.
    private Iterator<? extends List<?>> results = Collections.emptyIterator();

    private Stream<?> open = Stream.empty();

    public ProcedureCall(
            Operator input,
            Step.CallProcedure step,
            GraphView graph,
            GraphTransaction transaction,
            Access access,
            EvalContext context) {
        super(input);
        this.step = step;
        this.procedureContext = new ProcedureContext(graph, transaction, new Holding(context.memory()), access);
        this.cancellation = context.cancellation();
        this.evaluators = step.arguments().stream().map(new ExpressionCompiler(context)::compile).toList();
        this.out = new Batch(context.slots());
        step.yields().forEach(_ -> outputs.add(new Column(context.memory())));
    }

    @Override
    public @Nullable Batch next() {
        while (true) {
            int count = rows == null ? 0 : fill(rows.size());
            if (rows != null && count > 0) {
                out.select(rows, owners, count);
                for (int i = 0; i < outputs.size(); i++) {
                    out.put(step.yields().get(i).target().slot(), outputs.get(i));
                }
                return out;
            }
            reset();
            rows = input.next();
            if (rows == null) {
                return null;
            }
            for (Evaluator evaluator : evaluators) {
                arguments.add(evaluator.evaluate(rows));
            }
        }
    }

    @Override
    protected void reset() {
        rows = null;
        nextRow = 0;
        arguments.clear();
        endCall();
    }

    private int fill(int inputRows) {
        cancellation.check();
        outputs.forEach(Column::clear);
        int count = 0;
        while (count < Column.BATCH_ROWS && (results.hasNext() || nextRow < inputRows)) {
            if (results.hasNext()) {
                List<?> result = results.next();
                for (int i = 0; i < outputs.size(); i++) {
                    outputs.get(i).append(result.get(step.yields().get(i).output()));
                }
                owners = RowNumbers.reserve(owners, count + 1);
                owners[count++] = nextRow - 1;
            } else {
                call(nextRow++);
            }
        }
        return count;
    }

    private void call(int row) {
        cancellation.check();
        List<@Nullable Object> values = new ArrayList<>(arguments.size());
        arguments.forEach(column -> values.add(column.get(row)));
        endCall();
        Procedure procedure = step.procedure();
        Stream<? extends List<?>> returned =
                ((Procedure.Streaming) procedure.implementation()).rows(procedureContext, procedure.check(values));
        open = returned;
        results = procedure.outputs().isEmpty() ? List.of(List.of()).iterator() : returned.iterator();
    }

    private void endCall() {
        results = Collections.emptyIterator();
        open.close();
        procedureContext.holding().dropValues();
    }
}
