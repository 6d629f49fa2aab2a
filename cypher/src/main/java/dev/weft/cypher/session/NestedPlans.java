package dev.weft.cypher.session;

import static java.util.Objects.requireNonNull;

import dev.weft.cypher.bind.IterationBinder;
import dev.weft.cypher.bind.StatementCache;
import dev.weft.cypher.pipeline.Execution;
import dev.weft.cypher.pipeline.Subplans;
import dev.weft.cypher.plan.Plan;
import dev.weft.cypher.procedure.Iteration;
import dev.weft.cypher.procedure.builtin.Procedures;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;

import org.jspecify.annotations.Nullable;

import java.util.List;
import java.util.Map;

/// Plans the statements that procedures run, with the compiler of the statement that calls them.
record NestedPlans(Compiler compiler, Procedures procedures) implements Subplans {
    @Override
    public Ready plan(String query, Map<String, ? extends @Nullable Object> parameters) {
        StatementCache.Prepared<Compiled> prepared = compiler.prepare(query);
        Map<String, Object> literals = prepared.literals();
        return new Ready(
                requireNonNull(prepared.plan().plan()),
                name -> literals.containsKey(name) ? literals.get(name) : parameters.get(name));
    }

    @Override
    public Iterating plan(Iteration iteration, Execution.Environment environment) {
        IterationBinder.Bound bound = IterationBinder.bind(iteration, procedures);
        Map<String, @Nullable Object> given = iteration.parameters();
        List<String> missing = bound.query().parameters().stream().filter(name -> !given.containsKey(name)).toList();
        if (!missing.isEmpty()) {
            throw new WeftException(
                    ErrorCode.PARAMETER_MISSING,
                    "Expected parameter(s): %s. The statements of apoc.periodic.iterate see only those in its `params` setting."
                            .formatted(String.join(", ", missing)));
        }
        Plan plan = compiler.specialize(bound.query(), compiler.plan(bound.query()), given::get, environment);
        return new Iterating(new Ready(plan, given::get), bound.row(), bound.readsBatch(), bound.once());
    }
}
