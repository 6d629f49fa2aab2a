package dev.weft.cypher.session;

import static java.util.Objects.requireNonNull;

import dev.weft.api.Notification;
import dev.weft.api.Summary;
import dev.weft.api.TransactionOptions;
import dev.weft.cypher.bind.StatementCache;
import dev.weft.cypher.bound.BoundStatement;
import dev.weft.cypher.bound.Expr;
import dev.weft.cypher.bound.Statement;
import dev.weft.cypher.pipeline.Attempts;
import dev.weft.cypher.pipeline.Execution;
import dev.weft.cypher.pipeline.Profile;
import dev.weft.cypher.plan.Plan;
import dev.weft.cypher.security.Right;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.graph.GraphTransaction;
import dev.weft.engine.mvcc.Intent;

import org.jspecify.annotations.Nullable;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.Lock;

/// Starts the statements of an [OpenTransaction], whose lock its callers hold. The store's transaction begins with the
/// first, and begins again if that loses a write conflict.
final class StatementRunner {
    private final Instance database;
    private final OpenTransaction owner;
    private final TransactionOptions options;
    private final boolean autoCommit;

    /// Null until a statement needs it.
    private @Nullable GraphTransaction graph;

    /// Only the last statement can still be running.
    private @Nullable StreamingResult last;

    /// Whether the last statement could be run again.
    private boolean repeatable = true;

    StatementRunner(Instance database, OpenTransaction owner, TransactionOptions options, boolean autoCommit) {
        this.database = database;
        this.owner = owner;
        this.options = options;
        this.autoCommit = autoCommit;
    }

    StreamingResult start(OpenTransaction.Request asked) {
        StreamingResult result = null;
        for (Attempts attempts = new Attempts(asked.startNanos()); result == null; ) {
            result = attempt(asked, attempts);
        }
        return result;
    }

    /// Whether a statement is running whose result is not this one.
    boolean runsOtherThan(StreamingResult result) {
        return last != null && !last.equals(result);
    }

    void commit() {
        bufferLast();
        owner.access.commit();
        if (graph != null) {
            graph.commit();
        }
    }

    void undo() {
        if (last != null) {
            last.discard();
            last = null;
        }
        if (graph != null) {
            graph.rollBack();
            graph = null;
        }
    }

    void bufferLast() {
        if (last != null) {
            last.buffer();
            last = null;
        }
    }

    /// Null if the statement has left no trace, and is to be run again.
    private @Nullable StreamingResult attempt(OpenTransaction.Request asked, Attempts attempts) {
        boolean analytical = database.graph.isAnalytical();
        StatementCache.Prepared<Compiled> prepared = database.compiler(analytical).prepare(asked.text());
        Compiled compiled = prepared.plan();
        boolean explains = compiled.source().mode() == BoundStatement.Mode.EXPLAIN;
        owner.access.require(explains ? Right.READ : compiled.right());
        if (explains) {
            return new StreamingResult(
                    owner,
                    compiled.columns(),
                    new Summary(
                            compiled.effect(), Map.of(), compiled.unknownNames().notifications(), compiled.describe()));
        }
        compiled.requireAllowed(autoCommit, options);
        if (compiled.source().statement() instanceof Statement.Maintenance task) {
            return owner.finish(
                    compiled,
                    new StreamingResult(owner, List.of(), database.maintenance.run(task, owner.cancellation)));
        }
        if (compiled.source().statement() instanceof Statement.EditUsers users) {
            return owner.finish(compiled, new StreamingResult(owner, List.of(), editUsers(users, asked, prepared)));
        }
        boolean batches = compiled.plan() != null && compiled.plan().runsBatches();
        if (graph != null) {
            return batches ? runHoldingMode(prepared, asked, graph) : run(prepared, asked, graph);
        }

        Lock mode = batches ? database.maintenance.holdMode(owner.cancellation) : null;
        try {
            Intent intent = attempts.intent(compiled.effect() != Summary.Effect.READ);
            GraphTransaction begun =
                    (autoCommit && compiled.watches() ? database.emptyGraph() : database.graph)
                            .begin(owner.cancellation, intent);
            graph = begun;
            if (options.dataAfterSchema()) {
                begun.allowDataAfterSchema();
            }
            if (database.graph.isAnalytical() == analytical) {
                StreamingResult result = run(prepared, asked, begun);
                if (intent == Intent.PRIORITY || analytical) {
                    begun.letOthersIn();
                }
                return owner.finish(compiled, result);
            }
        } catch (WeftException failure) {
            if (batches || !repeatable || !attempts.retryAfter(failure)) {
                throw failure;
            }
            database.countConflict();
        } finally {
            if (mode != null) {
                mode.unlock();
            }
        }
        undo();
        owner.requireOpen();
        return null;
    }

    private Summary editUsers(
            Statement.EditUsers users, OpenTransaction.Request asked, StatementCache.Prepared<Compiled> prepared) {
        var parameters = Parameters.of(users.parameters(), asked.parameters(), prepared.literals());
        List<@Nullable Object> arguments = new ArrayList<>();
        for (Expr argument : users.arguments()) {
            arguments.add(
                    argument instanceof Expr.Parameter(String name, _)
                            ? parameters.apply(name)
                            : ((Expr.Literal) argument).value());
        }
        return owner.access.edit(users.edit(), arguments);
    }

    private StreamingResult runHoldingMode(
            StatementCache.Prepared<Compiled> prepared, OpenTransaction.Request asked, GraphTransaction transaction) {
        Lock mode = database.maintenance.holdModeAtOnce();
        try {
            return run(prepared, asked, transaction);
        } finally {
            mode.unlock();
        }
    }

    private StreamingResult run(
            StatementCache.Prepared<Compiled> prepared, OpenTransaction.Request asked, GraphTransaction transaction) {
        Compiled compiled = prepared.plan();
        Statement statement = compiled.source().statement();
        Plan plan = requireNonNull(compiled.plan());
        Statement.Query query =
                statement instanceof Statement.EditSchema edit ? edit.arguments() : (Statement.Query) statement;
        var environment =
                new Execution.Environment(
                        transaction,
                        database.graph.workers(),
                        owner.access.guard(database.sources(options)),
                        owner.cancellation,
                        owner.startTime,
                        database,
                        owner.progress,
                        owner.access,
                        owner.session);
        var parameters = Parameters.of(query.parameters(), asked.parameters(), prepared.literals());
        plan = database.compiler(database.graph.isAnalytical()).specialize(query, plan, parameters, environment);
        Profile profile = compiled.source().mode() == BoundStatement.Mode.PROFILE ? Profile.of(plan) : Profile.NONE;
        Execution execution = new Execution(plan, environment, parameters, profile);
        if (statement instanceof Statement.EditSchema edit) {
            return new StreamingResult(owner, List.of(), SchemaChanges.apply(edit, execution, transaction));
        }
        for (Notification warning : compiled.unknownNames().notifications()) {
            execution.notify(warning);
        }
        RunningQuery running = new RunningQuery(plan, compiled.effect(), execution, transaction);
        StreamingResult result = new StreamingResult(owner, compiled.columns(), running);
        last = result;
        try {
            running.start();
        } finally {
            repeatable = execution.isRepeatable();
        }
        return result;
    }
}
