package dev.weft.cypher.bind;

import dev.weft.cypher.ast.Clause;
import dev.weft.cypher.ast.Expression;
import dev.weft.cypher.ast.Query;
import dev.weft.cypher.ast.Span;
import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.bound.Statement;
import dev.weft.cypher.bound.Step;
import dev.weft.cypher.bound.Steps;
import dev.weft.cypher.bound.Variable;
import dev.weft.cypher.procedure.Iteration;
import dev.weft.cypher.procedure.builtin.Procedures;
import dev.weft.cypher.syntax.Source;
import dev.weft.engine.column.MapRow;
import dev.weft.engine.value.ComputedList;
import dev.weft.engine.value.EntityRef;
import dev.weft.engine.value.PathRef;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/// Binds the two texts of an [Iteration] as one statement, in which the action goes on from the source's RETURN. So the
/// action reads the fields of a LOAD CSV as directly as any later clause does.
public final class IterationBinder {
    /// The two texts as one query.
    ///
    /// @param query its parameters are those that the caller must supply
    /// @param row holds each row of the source as a map; null if nothing needs that
    /// @param once whether the action starts with one row, whatever the batch has
    public record Bound(Statement.Query query, @Nullable Variable row, boolean readsBatch, boolean once) {}

    private static final Set<String> OF_EACH_BATCH = Set.of(Iteration.BATCH, Iteration.COUNT, Iteration.RETRY);
    private static final String PROCEDURE = "apoc.periodic.iterate";
    private static final Span START = new Span(0, 0);

    private final Iteration iteration;
    private final Binding source;
    private final Set<String> parameters = new LinkedHashSet<>();
    private @Nullable Variable row;
    private boolean readsBatch;
    private boolean once;

    private IterationBinder(Iteration iteration, Procedures procedures) {
        this.iteration = iteration;
        this.source = new Binding(new Source(iteration.source()), procedures, false);
        source.resolveParametersBy(this::supplied);
    }

    public static Bound bind(Iteration iteration, Procedures procedures) {
        IterationBinder binder = new IterationBinder(iteration, procedures);
        List<Step> steps =
                QueryBinder.feeding(binder.source.query(PROCEDURE), new Scope(binder.source), binder::action);
        if (steps.stream().limit(steps.size() - 1L).anyMatch(Steps::writes)) {
            throw binder.source.error(
                    START,
                    "The first statement of apoc.periodic.iterate must only read. Move its writes to the second");
        }
        return new Bound(
                new Statement.Query(steps, List.of(), binder.source.slots(), binder.parameters),
                binder.row,
                binder.readsBatch,
                binder.once);
    }

    private List<Step> action(Map<String, Symbol> columns) {
        if (columns.isEmpty()) {
            throw source.error(START, "The first statement of apoc.periodic.iterate must end with RETURN");
        }
        Binding binding = source.including(iteration.action());
        Query query = binding.query(PROCEDURE);
        boolean single = iteration.mode() == Iteration.Mode.SINGLE;
        once = iteration.mode() == Iteration.Mode.BATCH_SINGLE || (!single && unwindsBatch(query));
        binding.resolveParametersBy(
                name -> single && columns.containsKey(name) ? columns.get(name).read().expr() : inAction(name));
        Scope scope = new Scope(binding);
        scope.own().putAll(once ? Map.of() : columns);
        List<Step> body = new ArrayList<>(QueryBinder.following(query, scope).steps());
        if (single) {
            body = new ArrayList<>(List.of(new Step.Call(body, List.of(), false)));
        }

        List<Step> steps = new ArrayList<>();
        if (readsBatch || iteration.failedRows() > 0) {
            row = binding.newVariable("row");
            steps.add(new Step.Project(List.of(new Step.Assignment(row, Build.mapOf(columns)))));
            // A batch holds only what its steps mention.
            body.addFirst(
                    new Step.Project(List.of(new Step.Assignment(binding.newVariable("held"), new Expr.Ref(row)))));
        }
        steps.add(
                new Step.InTransactions(
                        new Step.Call(body, List.of(), false),
                        new Expr.Literal(iteration.batchSize()),
                        Step.OnError.CONTINUE,
                        null,
                        true));
        return steps;
    }

    /// An action that starts with `UNWIND $_batch` makes its own rows.
    private static boolean unwindsBatch(Query query) {
        return query.branches().getFirst().getFirst() instanceof Clause.Unwind unwind
                && unwind.list() instanceof Expression.Parameter parameter
                && parameter.name().equals(Iteration.BATCH);
    }

    private Expr inAction(String name) {
        boolean batch = name.equals(Iteration.BATCH);
        readsBatch |= batch;
        return OF_EACH_BATCH.contains(name) ? new Expr.Parameter(name, !batch) : supplied(name);
    }

    private Expr supplied(String name) {
        parameters.add(name);
        return new Expr.Parameter(name, isPlain(iteration.parameters().get(name)));
    }

    private static boolean isPlain(@Nullable Object value) {
        return switch (value) {
            case EntityRef _, PathRef _ -> false;
            case MapRow _, ComputedList _ -> true;
            case Map<?, ?> map -> map.values().stream().allMatch(IterationBinder::isPlain);
            case List<?> list -> list.stream().allMatch(IterationBinder::isPlain);
            case null, default -> true;
        };
    }
}
