package dev.weft.cypher.read;

import static java.util.Objects.requireNonNull;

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
import dev.weft.engine.column.Column;
import dev.weft.engine.error.WeftException;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/// Calls a procedure for each row, and joins the row to what it returns.
public final class ProcedureCall extends Stage {
    private final Step.CallProcedure step;
    private final Procedure procedure;
    private final ProcedureContext procedureContext;
    private final EvalContext context;
    private final List<Evaluator> evaluators;
    private final List<Column> arguments = new ArrayList<>();
    private final List<Column> outputs = new ArrayList<>();
    private final Batch out;
    private int[] owners = RowNumbers.none();
    private @Nullable Batch rows;
    private int nextRow;

    /// What is left of the call for the row before `nextRow`.
    private Iterator<? extends List<?>> results = Collections.emptyIterator();

    private @Nullable Stream<?> open;

    /// For each of the `rows`, if the procedure takes them all at once.
    private List<? extends List<? extends List<?>>> resultsByRow = List.of();

    public ProcedureCall(
            Operator input, Step.CallProcedure step, ProcedureContext procedureContext, EvalContext context) {
        super(input);
        this.step = step;
        this.procedure = step.procedure();
        this.procedureContext = procedureContext;
        this.context = context;
        this.evaluators = step.arguments().stream().map(new ExpressionCompiler(context)::compile).toList();
        this.out = new Batch(context.slots());
        step.yields().forEach(_ -> outputs.add(new Column(context.memory())));
    }

    @Override
    public @Nullable Batch next() {
        while (true) {
            context.cancellation().check();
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
            start(rows);
        }
    }

    @Override
    protected void reset() {
        rows = null;
        nextRow = 0;
        arguments.clear();
        resultsByRow = List.of();
        endCall();
    }

    private void start(Batch batch) {
        for (Evaluator evaluator : evaluators) {
            arguments.add(evaluator.evaluate(batch));
        }
        if (procedure.implementation() instanceof Procedure.InBatches body) {
            resultsByRow = body.rows(procedureContext, new BatchOfCalls(batch));
        }
    }

    private int fill(int inputRows) {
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
                Iterator<? extends List<?>> returned = call(nextRow++);
                results = procedure.outputs().isEmpty() ? List.of(List.of()).iterator() : returned;
            }
        }
        return count;
    }

    private Iterator<? extends List<?>> call(int row) {
        if (!(procedure.implementation() instanceof Procedure.Streaming body)) {
            return resultsByRow.get(row).iterator();
        }
        endCall();
        Stream<? extends List<?>> returned = withArguments(row, given -> body.rows(procedureContext, given));
        open = returned;
        return returned.iterator();
    }

    private <T> T withArguments(int row, Function<List<@Nullable Object>, T> use) {
        context.cancellation().check();
        List<@Nullable Object> values = new ArrayList<>(arguments.size());
        arguments.forEach(column -> values.add(column.get(row)));
        try {
            return use.apply(procedure.check(values));
        } catch (WeftException failure) {
            throw context.reports().blame(failure, requireNonNull(rows), row);
        }
    }

    private void endCall() {
        results = Collections.emptyIterator();
        if (open != null) {
            open.close();
            open = null;
        }
        procedureContext.holding().dropValues();
    }

    private final class BatchOfCalls implements Procedure.Calls {
        private final int size;

        BatchOfCalls(Batch batch) {
            size = batch.size();
        }

        @Override
        public <T> List<T> read(Function<List<@Nullable Object>, T> reader) {
            List<T> calls = new ArrayList<>(size);
            for (int row = 0; row < size; row++) {
                calls.add(withArguments(row, reader));
            }
            return calls;
        }
    }
}
