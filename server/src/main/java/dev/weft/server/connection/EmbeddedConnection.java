package dev.weft.server.connection;

import static java.util.Objects.requireNonNull;

import dev.weft.api.Database;
import dev.weft.api.Result;
import dev.weft.api.Transaction;
import dev.weft.api.TransactionOptions;
import dev.weft.engine.work.Cancellation;

import org.jspecify.annotations.Nullable;

import java.util.List;
import java.util.Map;

/// A database in this process, which it closes.
public final class EmbeddedConnection implements Connection {
    private final Database database;
    private final String description;
    private volatile Cancellation cancellation = new Cancellation();
    private @Nullable Transaction transaction;

    public EmbeddedConnection(Database database, String description) {
        this.database = database;
        this.description = description;
    }

    @Override
    public Result run(String statement, Map<String, @Nullable Object> parameters) {
        return transaction == null
                ? database.query(statement, parameters, nextOptions())
                : transaction.query(statement, parameters);
    }

    @Override
    public void begin() {
        transaction = database.begin(nextOptions());
    }

    @Override
    public void commit() {
        requireNonNull(transaction).commit();
        transaction = null;
    }

    @Override
    public void rollback() {
        if (transaction != null) {
            transaction.close();
            transaction = null;
        }
    }

    @Override
    public void cancel() {
        cancellation.cancel();
    }

    @Override
    public List<List<@Nullable Object>> ask(String query, Map<String, @Nullable Object> parameters) {
        return database.query(query, parameters, new TransactionOptions(true, false, new Cancellation(PATIENCE)))
                .rows();
    }

    /// There are no others.
    @Override
    public Map<String, Object> mark() {
        return Map.of();
    }

    @Override
    public String describe() {
        return description;
    }

    @Override
    public void close() {
        database.close();
    }

    private TransactionOptions nextOptions() {
        cancellation = new Cancellation();
        return new TransactionOptions(false, false, cancellation);
    }
}
