package dev.weft.cypher.bound;

import dev.weft.cypher.security.UserEdit;
import dev.weft.engine.schema.Edit;

import java.util.List;
import java.util.Set;

public sealed interface Statement {
    /// A statement that reads or writes the graph.
    ///
    /// @param columns empty if there is no RETURN
    /// @param slots how many variables there are, at any depth
    /// @param parameters the names of those that must be supplied
    record Query(List<Step> steps, List<Output> columns, int slots, Set<String> parameters) implements Statement {}

    record Output(String name, Variable variable) {}

    /// CREATE or DROP of an index or a constraint.
    ///
    /// @param arguments gives one row, with the columns `name` and `options` if the statement has them
    record EditSchema(Edit edit, Query arguments) implements Statement {}

    /// A command that changes users.
    ///
    /// @param arguments literals and parameters
    record EditUsers(UserEdit edit, List<Expr> arguments, Set<String> parameters) implements Statement {}

    /// The statements that act on the store as a whole, outside any transaction.
    enum Maintenance implements Statement {
        IN_MEMORY_ANALYTICAL,
        IN_MEMORY_TRANSACTIONAL,
        FREE_MEMORY,
        CREATE_SNAPSHOT
    }
}
