package dev.weft.cypher.session;

import dev.weft.cypher.bind.StatementCache;
import dev.weft.cypher.bound.BoundStatement;
import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.bound.Statement;
import dev.weft.cypher.bound.Step;
import dev.weft.cypher.load.FileLoad;
import dev.weft.cypher.pipeline.Execution;
import dev.weft.cypher.plan.Plan;
import dev.weft.cypher.planner.Planner;
import dev.weft.cypher.planner.RowExpansion;
import dev.weft.cypher.procedure.builtin.Procedures;
import dev.weft.engine.graph.Statistics;

import org.jspecify.annotations.Nullable;

import java.util.List;
import java.util.Set;
import java.util.function.Function;

/// Finds or makes the plan for a text. Plans are dropped when one is found to have outlived its [PlanBasis].
final class Compiler {

    private final Statistics statistics;
    private final boolean rewrites;
    private final boolean analytical;
    private final StatementCache<Compiled> cache;
    private final WholeRowPlans wholeRows = new WholeRowPlans(this::plan);

    /// Plans differ between the storage modes, so each has a compiler.
    Compiler(Statistics statistics, Procedures procedures, boolean rewrites, boolean analytical) {
        this.rewrites = rewrites;
        this.analytical = analytical;
        this.statistics = statistics;
        this.cache = new StatementCache<>(procedures, this::compile);
    }

    StatementCache.Prepared<Compiled> prepare(String text) {
        StatementCache.Prepared<Compiled> prepared = cache.get(text);
        if (prepared.plan().basis().holds()) {
            return prepared;
        }
        forgetPlans();
        return cache.get(text);
    }

    void forgetPlans() {
        cache.clear();
        wholeRows.clear();
    }

    /// A plan that knows the columns of the query's file, if it stores whole rows; otherwise `general`.
    Plan specialize(
            Statement.Query query,
            Plan general,
            Function<String, @Nullable Object> parameters,
            Execution.Environment environment) {
        Step.LoadCsv load = rewrites ? RowExpansion.candidate(query) : null;
        Object url =
                switch (load == null ? null : load.url()) {
                    case Expr.Literal literal -> literal.value();
                    case Expr.Parameter parameter -> parameters.apply(parameter.name());
                    case null, default -> null;
                };
        List<String> header =
                load != null && url instanceof String text
                        ? FileLoad.header(text, load, environment.sources(), environment.cancellation())
                        : null;
        return header == null ? general : wholeRows.forHeader(query, general, header);
    }

    Plan plan(Statement.Query query) {
        return Planner.plan(query, statistics, rewrites, analytical);
    }

    private Compiled compile(BoundStatement bound) {
        Set<NameUses.Use> names =
                bound.statement() instanceof Statement.Query query ? NameUses.in(query.steps()) : Set.of();
        PlanBasis basis = new PlanBasis(statistics, names);
        if (bound.statement() instanceof Statement.Query query) {
            Plan plan = plan(query);
            UnknownNames unknown =
                    plan.chain().writes() ? UnknownNames.NONE : UnknownNames.among(names, statistics.tokens());
            return Compiled.ofQuery(bound, query, plan, unknown, basis);
        }
        if (bound.statement() instanceof Statement.EditSchema edit) {
            return Compiled.ofEdit(bound, plan(edit.arguments()), basis);
        }
        if (bound.statement() instanceof Statement.EditUsers) {
            return Compiled.ofEdit(bound, null, basis);
        }
        return Compiled.ofMaintenance(bound, (Statement.Maintenance) bound.statement(), basis);
    }
}
