package dev.weft.cypher.ast;

import dev.weft.cypher.security.UserEdit;

import org.jspecify.annotations.Nullable;

import java.util.List;

/// A whole statement.
public sealed interface Command {
    /// EXPLAIN, or PROFILE.
    record Explain(Command command, boolean profile) implements Command {}

    record Run(Query query) implements Command {}

    /// A query after USING PERIODIC COMMIT.
    record RunPeriodically(Query query, @Nullable Expression rows, Span span) implements Command {}

    /// STORAGE MODE, FREE MEMORY or CREATE SNAPSHOT. `task` is the mode's name, or else the two words joined by `_`.
    record Maintain(String task) implements Command {}

    /// CREATE or DROP of an index or a constraint.
    record EditSchema(dev.weft.engine.schema.Edit edit, @Nullable Expression name, @Nullable Expression options)
            implements Command {}

    /// A command that changes users.
    record EditUsers(UserEdit edit, List<Expression> arguments) implements Command {}

    /// CREATE or DROP of Memgraph's index of a label or a type by itself, which the store always has.
    record DoNothing() implements Command {}

    /// SHOW, or TERMINATE TRANSACTIONS, which lists what it did.
    ///
    /// @param listing such as `INDEXES` or `TERMINATIONS`
    /// @param ids pick rows: transactions by a string or a list of them, databases by name, functions by `isBuiltIn`
    /// @param types keeps only the rows with one of these in their `type` column
    /// @param yielded YIELD and WHERE; `YIELD *` if there was no YIELD
    /// @param brief there was no YIELD
    record Show(
            String listing,
            @Nullable List<String> types,
            List<Expression> ids,
            Clause.With yielded,
            boolean brief,
            Clause.@Nullable Return returned)
            implements Command {}
}
