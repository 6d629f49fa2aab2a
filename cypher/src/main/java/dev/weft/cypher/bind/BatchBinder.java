package dev.weft.cypher.bind;

import dev.weft.cypher.ast.Clause;
import dev.weft.cypher.ast.Command;
import dev.weft.cypher.ast.Expression;
import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.bound.Exprs;
import dev.weft.cypher.bound.Step;
import dev.weft.cypher.bound.Steps;
import dev.weft.cypher.bound.Variable;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/// Binds the two ways to commit in batches, IN TRANSACTIONS and USING PERIODIC COMMIT, to one step.
final class BatchBinder {
    private static final long DEFAULT_ROWS = 1000;

    private BatchBinder() {}

    /// `afterWrite` is whether an earlier clause writes in the statement's own transaction.
    static Step inTransactions(Step.Call call, Clause.Batching batching, boolean afterWrite, Scope scope) {
        if (scope.enclosed || afterWrite) {
            throw scope.binding.error(
                    batching.span(),
                    "CALL { ... } IN TRANSACTIONS %s is not supported"
                            .formatted(afterWrite ? "after a write clause" : "in a UNION or another subquery"));
        }
        Step.OnError onError = Step.OnError.valueOf(batching.onError());
        if (batching.status() != null && onError == Step.OnError.FAIL) {
            throw scope.binding.error(
                    batching.status().span(),
                    "REPORT STATUS can only be used when specifying ON ERROR CONTINUE or ON ERROR BREAK");
        }
        // Batches run one after the other, so the number is only checked.
        if (batching.concurrency() != null) {
            constant(batching.concurrency(), "CONCURRENT", scope);
        }
        Expr rows = rows(batching.rows(), scope);
        Variable status = batching.status() == null ? null : scope.declare(batching.status(), Type.MAP).use();
        return new Step.InTransactions(call, rows, onError, status, false);
    }

    /// Makes a call of the steps that write, and of those between them and the LOAD CSV that feeds them.
    static QueryBinder.Result periodic(Command.RunPeriodically run, Scope scope) {
        scope.enclosed = true;
        QueryBinder.Result query = QueryBinder.statement(run.query(), scope);
        List<Step> steps = query.steps();
        int[] writing = IntStream.range(0, steps.size()).filter(i -> Steps.writes(steps.get(i))).toArray();
        if (writing.length == 0 || run.query().branches().size() > 1) {
            throw scope.binding.error(run.span(), "USING PERIODIC COMMIT needs a query that writes, and has no UNION");
        }
        int from = startOfBatch(steps, writing[0]);
        int to = writing[writing.length - 1] + 1;
        List<Step> body = new ArrayList<>(steps.subList(from, to));
        if (body.stream().anyMatch(Steps::relatesRows)) {
            throw scope.binding.source.unsupported(
                    run.span(),
                    "USING PERIODIC COMMIT with grouping, ORDER BY or LIMIT between writes",
                    "Use CALL { ... } IN TRANSACTIONS");
        }

        List<Step> after = steps.subList(to, steps.size());
        Set<Variable> returned = new LinkedHashSet<>();
        if (!query.columns().isEmpty()) {
            body.forEach(step -> returned.addAll(Steps.mentioned(step)));
            Set<Variable> needed = new HashSet<>();
            after.forEach(step -> needed.addAll(Steps.mentioned(step)));
            query.columns().values().forEach(column -> needed.add(column.use()));
            returned.retainAll(needed);
            // Something must be returned, or the rows that the body drops or multiplies would pass on once each.
            Variable mark = scope.binding.newVariable("committed");
            body.add(new Step.Project(List.of(new Step.Assignment(mark, new Expr.Literal(true)))));
            returned.add(mark);
        }
        List<Step> batched = new ArrayList<>(steps.subList(0, from));
        batched.add(
                new Step.InTransactions(
                        new Step.Call(body, List.copyOf(returned), false),
                        rows(run.rows(), scope),
                        Step.OnError.FAIL,
                        null,
                        false));
        if (!query.columns().isEmpty()) {
            batched.addAll(after);
        }
        return new QueryBinder.Result(batched, query.columns());
    }

    private static int startOfBatch(List<Step> steps, int firstWrite) {
        for (int i = firstWrite - 1; i >= 0 && !Steps.relatesRows(steps.get(i)); i--) {
            if (steps.get(i) instanceof Step.LoadCsv) {
                return i + 1;
            }
        }
        return firstWrite;
    }

    private static Expr rows(@Nullable Expression written, Scope scope) {
        if (written == null) {
            return new Expr.Literal(DEFAULT_ROWS);
        }
        scope.binding.pin(written.span());
        Expr rows = constant(written, "OF ... ROWS", scope);
        if (rows instanceof Expr.Literal(Object value) && !(value instanceof Long count && count > 0)) {
            throw scope.binding.error(
                    written.span(), "Invalid input. '" + value + "' is not a valid value. Must be a positive integer");
        }
        return rows;
    }

    private static Expr constant(Expression written, String place, Scope scope) {
        Expr number = new ExpressionBinder(scope).expect(written, Type.Kind.INTEGER).expr();
        if (!Exprs.freeVariables(number).isEmpty()) {
            throw scope.binding.error(written.span(), "It is not allowed to refer to variables in " + place);
        }
        return number;
    }
}
