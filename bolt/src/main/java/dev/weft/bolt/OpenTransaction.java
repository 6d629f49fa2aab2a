package dev.weft.bolt;

import static java.util.Objects.requireNonNull;

import dev.weft.api.Client;
import dev.weft.api.Database;
import dev.weft.api.Result;
import dev.weft.api.Transaction;
import dev.weft.api.TransactionOptions;
import dev.weft.bolt.transport.Limits;
import dev.weft.bolt.transport.Outbox;
import dev.weft.bolt.transport.ProtocolVersion;
import dev.weft.bolt.transport.RequestType;
import dev.weft.engine.error.ErrorCode;
import dev.weft.engine.error.WeftException;
import dev.weft.engine.work.Cancellation;

import org.jspecify.annotations.Nullable;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;

/// A client's transaction, explicit or auto-commit, with the results that it has not finished reading.
final class OpenTransaction {
    private static final long LATEST_RESULT = -1;

    private final Database database;
    private final Limits limits;
    private final ProtocolVersion version;
    private final DatabaseName databaseName;
    private final boolean announcesDatabase;
    private final NotificationFilter filter;
    private final TransactionOptions options;
    private final Map<Long, OpenResult> results = new HashMap<>();
    private @Nullable Transaction explicit;
    private long statementCount;

    /// An auto-commit transaction, unless [#begin] follows.
    OpenTransaction(
            Database database,
            Client client,
            Limits limits,
            ProtocolVersion version,
            NotificationFilter filter,
            Options request) {
        this.database = database;
        this.limits = limits;
        this.version = version;
        this.databaseName = DatabaseName.of(request);
        this.announcesDatabase = version.namesHomeDatabase() && request.text("db") == null;
        this.filter = filter.overriddenBy(request, version);
        Bookmarks.check(request.list("bookmarks"));
        long timeout = request.integer("tx_timeout", 0);
        if (timeout < 0) {
            throw Options.invalid("tx_timeout", timeout);
        }
        this.options =
                new TransactionOptions(
                                isReadMode(request.text("mode")), true, new Cancellation(Duration.ofMillis(timeout)))
                        .withClient(client)
                        .withSystem(databaseName == DatabaseName.SYSTEM)
                        .withMetadata(request.map("tx_metadata"));
    }

    private static boolean isReadMode(@Nullable String mode) {
        return switch (mode) {
            case "r" -> true;
            case "w" -> false;
            case null -> false;
            default -> throw Options.invalid("mode", mode);
        };
    }

    Cancellation cancellation() {
        return options.cancellation();
    }

    boolean isExplicit() {
        return explicit != null;
    }

    Map<String, Object> begin() {
        explicit = database.begin(options);
        return announcesDatabase ? Map.of("db", databaseName.text()) : Map.of();
    }

    Map<String, Object> run(String statement, Map<String, @Nullable Object> parameters) {
        if (results.size() >= limits.openResults()) {
            throw new WeftException(
                    ErrorCode.ARGUMENT,
                    "The transaction has " + results.size() + " unread results. Consume each before running more.");
        }
        long startedAt = System.nanoTime();
        Result result =
                explicit != null
                        ? explicit.query(statement, parameters)
                        : database.query(statement, parameters, options);
        long id = statementCount++;
        results.put(id, new OpenResult(result));

        Map<String, Object> metadata = new HashMap<>();
        metadata.put("fields", result.columns());
        metadata.put("t_first", OpenResult.millisSince(startedAt));
        if (explicit != null) {
            metadata.put("qid", id);
        } else if (announcesDatabase) {
            metadata.put("db", databaseName.text());
        }
        return metadata;
    }

    /// Answers a PULL or a DISCARD, but for the closing SUCCESS, whose content it returns.
    Map<String, Object> stream(RequestType type, Options request, Outbox outbox) {
        long count = request.integer("n", 0);
        if (count <= 0 && count != OpenResult.ALL) {
            throw Options.invalid("n", count);
        }
        long requested = request.integer("qid", LATEST_RESULT);
        long id = requested == LATEST_RESULT ? statementCount - 1 : requested;
        OpenResult result = results.get(id);
        if (result == null) {
            throw new WeftException(ErrorCode.INVALID_REQUEST, type + " names no open result.");
        }
        if (type == RequestType.PULL ? result.pull(count, outbox, () -> drain(outbox)) : result.discard(count)) {
            return Map.of("has_more", true);
        }
        Map<String, Object> metadata = result.finish(filter, version);
        results.remove(id);
        metadata.put("db", databaseName.text());
        if (explicit == null) {
            metadata.put("bookmark", Bookmarks.latest(database));
        }
        return metadata;
    }

    /// Whether an auto-commit statement has been read to its end, and so has committed.
    boolean isFinished() {
        return explicit == null && results.isEmpty();
    }

    Map<String, Object> commit() {
        requireNonNull(explicit).commit();
        return Map.of("bookmark", Bookmarks.latest(database));
    }

    /// Rolls back whatever has not committed.
    void close() {
        if (explicit != null) {
            explicit.close();
        } else {
            results.values().forEach(OpenResult::abort);
        }
    }

    private void drain(Outbox outbox) {
        outbox.send();

        do {
            cancellation().check();
        } while (!outbox.awaitRoom(Connection.CHECK_INTERVAL_MILLIS));
    }
}
