package dev.weft.cypher.session;

import dev.weft.api.PlanDescription;
import dev.weft.api.Summary;
import dev.weft.api.TransactionOptions;
import dev.weft.cypher.bound.BoundStatement;
import dev.weft.cypher.bound.Listing;
import dev.weft.cypher.bound.Statement;
import dev.weft.cypher.bound.Step;
import dev.weft.cypher.plan.Plan;
import dev.weft.cypher.procedure.Procedure;
import dev.weft.cypher.security.Right;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;

import org.jspecify.annotations.Nullable;

import java.util.List;

/// A statement that is ready to run, with what decides where it may.
///
/// @param plan null for maintenance and a change to users; for a change to the schema, that of its arguments
/// @param autoCommitOnly what to call the statement when refusing it in an explicit transaction; null if it may be in
///   one
/// @param watches whether it only lists something other than the schema, and reads nothing of the graph
record Compiled(
        BoundStatement source,
        @Nullable Plan plan,
        List<String> columns,
        Summary.Effect effect,
        @Nullable String autoCommitOnly,
        boolean watches,
        UnknownNames unknownNames,
        PlanBasis basis) {
    static Compiled ofQuery(
            BoundStatement source, Statement.Query query, Plan plan, UnknownNames unknownNames, PlanBasis basis) {
        List<String> columns = query.columns().stream().map(Statement.Output::name).toList();
        Summary.Effect effect =
                !plan.chain().writes()
                        ? Summary.Effect.READ
                        : columns.isEmpty() ? Summary.Effect.WRITE : Summary.Effect.READ_WRITE;
        String autoCommitOnly = null;
        boolean watches = false;
        for (Step step : query.steps()) {
            if (step instanceof Step.InTransactions) {
                autoCommitOnly = "A query with 'CALL { ... } IN TRANSACTIONS' or 'USING PERIODIC COMMIT'";
            } else if (step instanceof Step.CallProcedure call && call.procedure().mode() == Procedure.Mode.SCHEMA) {
                effect = Summary.Effect.SCHEMA;
            } else if (step instanceof Step.Show(Listing listing, _, _)) {
                autoCommitOnly = listing == Listing.STORAGE ? "SHOW STORAGE INFO" : null;
                watches = !listing.isOfSchema() && plan.subqueries().isEmpty();
            }
        }

        return new Compiled(source, plan, columns, effect, autoCommitOnly, watches, unknownNames, basis);
    }

    static Compiled ofEdit(BoundStatement source, @Nullable Plan arguments, PlanBasis basis) {
        return new Compiled(source, arguments, List.of(), Summary.Effect.SCHEMA, null, false, UnknownNames.NONE, basis);
    }

    static Compiled ofMaintenance(BoundStatement source, Statement.Maintenance task, PlanBasis basis) {
        String name = task.name().startsWith("IN_MEMORY") ? "STORAGE MODE" : task.name().replace('_', ' ');
        return new Compiled(source, null, List.of(), Summary.Effect.WRITE, name, false, UnknownNames.NONE, basis);
    }

    PlanDescription describe() {
        return plan != null && effect != Summary.Effect.SCHEMA
                ? plan.describe()
                : new PlanDescription(source.statement().getClass().getSimpleName(), "", List.of(), 0, null, List.of());
    }

    /// What a client needs to run it.
    Right right() {
        if (source.statement() instanceof Statement.Maintenance) {
            return Right.ADMINISTER;
        }
        if (source.statement() instanceof Statement.EditUsers users) {
            return users.edit().right();
        }
        if (watches
                && source.statement() instanceof Statement.Query query
                && query.steps().getFirst() instanceof Step.Show show
                && show.listing() == Listing.CURRENT_USER) {
            return Right.OWN_ACCOUNT;
        }
        return switch (effect) {
            case READ -> Right.READ;
            case WRITE, READ_WRITE -> Right.WRITE;
            case SCHEMA -> Right.SCHEMA;
        };
    }

    /// Fails unless the statement may run in such a transaction.
    void requireAllowed(boolean autoCommit, TransactionOptions options) {
        boolean readOnly =
                options.readOnly() || (options.system() && !(source.statement() instanceof Statement.EditUsers));
        if (effect != Summary.Effect.READ && readOnly) {
            throw new WeftException(
                    ErrorCode.ACCESS_MODE, "Writing in read access mode not allowed. Use a write transaction.");
        }
        if (autoCommitOnly != null && !autoCommit) {
            throw new WeftException(
                    ErrorCode.NEEDS_AUTO_COMMIT,
                    autoCommitOnly
                            + " can only be executed in an implicit transaction, but tried to execute in an explicit transaction. Run it by itself, with auto-commit.");
        }
    }
}
