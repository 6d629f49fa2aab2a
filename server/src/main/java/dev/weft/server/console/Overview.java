package dev.weft.server.console;

import dev.weft.api.Client;
import dev.weft.api.Database;
import dev.weft.api.Status;

import org.jspecify.annotations.Nullable;

import java.util.List;

/// The part of a database's [Status] that the page asks for every second.
///
/// @param commits changes whenever the graph has
record Overview(long commits, Status.Memory memory, List<Running> transactions) {
    private static final int MOST_TRANSACTIONS = 100;
    private static final int LONGEST_STATEMENT = 1000;

    record Running(
            String id,
            String user,
            @Nullable String statement,
            long milliseconds,
            boolean terminated,
            Status.@Nullable ImportProgress progress) {}

    /// Only an administrator sees other users' transactions.
    static Overview of(Database database, Client client) {
        Status status = database.status();
        return new Overview(
                database.commitCount(),
                status.memory(),
                status.transactions().stream()
                        .filter(each -> client.mayAdminister() || each.user().equals(client.userName()))
                        .limit(MOST_TRANSACTIONS)
                        .map(Overview::describe)
                        .toList());
    }

    private static Running describe(Status.RunningTransaction transaction) {
        String statement = transaction.statement();
        return new Running(
                transaction.id(),
                transaction.user(),
                statement == null ? null : Cell.shorten(statement, LONGEST_STATEMENT),
                transaction.elapsed().toMillis(),
                transaction.terminated(),
                transaction.progress());
    }
}
